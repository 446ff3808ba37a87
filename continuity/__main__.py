"""The entry point. Hooks skip the command-line library, which costs more than they do."""

import sys


def main() -> None:
    if sys.argv[1:2] == ["hook"]:
        from continuity.harness.hook import run

        run(sys.argv[2:])
    else:
        from continuity.cli.main import main as command_line

        command_line(prog_name="continuity")


if __name__ == "__main__":
    main()
