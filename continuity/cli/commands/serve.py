import dataclasses

import click

from continuity.cli import output, serving
from continuity.cli.options import repo_option


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    envvar="JARVIS_HOST",
    show_default=True,
    help="Beyond loopback it needs a key in EMR_RECALL_API_KEY.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8001,
    envvar="JARVIS_PORT",
    show_default=True,
    help="0 takes a free one.",
)
@click.option("--write", is_flag=True, help="Allow writes. Without it the server is read-only.")
@click.option(
    "--allow-host", "hosts", multiple=True, metavar="NAME", help="A name that clients reach it by."
)
@repo_option
def command(host: str, port: int, write: bool, hosts: tuple[str, ...]) -> None:
    """Offer the memory over HTTP, and MCP at /mcp.

    \b
    Example:
      continuity serve --write
      curl "http://127.0.0.1:8001/api/v1/recall?query=payments"
    """
    settings = dataclasses.replace(serving.open_settings(write), host=host, more_hosts=hosts)
    from continuity.server import app, listening

    application = app.create(settings)
    listener = listening.listen(settings, port)
    mode = "read-only"
    if settings.operator_writes or settings.tool_writes:
        mode = "writes allowed" if settings.operator_writes else "only tools may write"
    output.say(f"Serving {settings.root} at {listening.address(listener)} ({mode})")
    listening.run(application, listener)
