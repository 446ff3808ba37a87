import click

from continuity.cli import output
from continuity.cli.options import json_option, open_project, repo_option
from continuity.memory.gates import check
from continuity.store.config import STATE_BUDGET


@click.command("check")
@click.option(
    "--budget",
    type=click.IntRange(min=0),
    default=STATE_BUDGET,
    show_default=True,
    metavar="BYTES",
    help="The most that PROJECT_STATE.md may take.",
)
@click.option("--staged", is_flag=True, help="Judge what is staged, forbidden lines included.")
@click.option("--fresh", is_flag=True, help="Make an error of a stale index or fact.")
@repo_option
@json_option
def command(budget: int, staged: bool, fresh: bool, as_json: bool) -> None:
    """Report every problem in the memory. Exit 1 on an error.

    \b
    Example:
      continuity check --staged
    """
    judge = check.staged_problems if staged else check.problems
    project = open_project()
    all_clear = "The memory is sound." if project.memory_files else "There is no memory to check."
    output.report_problems(as_json, judge(project, budget, fresh), all_clear)
