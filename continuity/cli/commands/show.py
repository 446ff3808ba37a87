import click

from continuity.cli import output
from continuity.cli.options import json_option, open_project, repo_option
from continuity.memory import describing, lookup


@click.command("show")
@click.argument("record", nargs=-1, required=True)
@repo_option
@json_option
def command(record: tuple[str, ...], as_json: bool) -> None:
    """Print one record, by its id, its file or words of its title.

    \b
    Example:
      continuity show "card payments"
    """
    project = open_project()
    found = lookup.find(project, " ".join(record))
    output.report(
        as_json, {"records": [describing.as_json(project, found)]}, describing.whole(project, found)
    )
