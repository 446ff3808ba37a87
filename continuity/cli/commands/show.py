import click

from continuity.cli import ledger_reading, output
from continuity.cli.options import json_option, open_project
from continuity.cli.workspace import ledger_options
from continuity.memory import describing, lookup


@click.command("show")
@click.argument("record", nargs=-1, required=True)
@ledger_options
@json_option
def command(record: tuple[str, ...], as_json: bool) -> None:
    """Print one record, by its id, its file or words of its title.

    The id of a statement or an event (stmt_..., evt_...) prints its source in the ledger.

    \b
    Example:
      continuity show "card payments"
    """
    if len(record) == 1 and ledger_reading.is_ledger_id(record[0]):
        ledger_reading.show(record[0], as_json)
        return
    project = open_project()
    found = lookup.find(project, " ".join(record))
    output.report(
        as_json, {"records": [describing.as_json(project, found)]}, describing.whole(project, found)
    )
