"""The entry point. Hooks skip the command-line library, which costs more than they do."""

import sys


def main() -> None:
    if sys.argv[1:2] == ["hook"]:
        from continuity.harness.hook import run

        run(sys.argv[2:])
    else:
        import atexit
        import gc

        # Most commands are too short to gain from collecting, at their start or at their end.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        from continuity.cli.main import main as command_line

        command_line(prog_name="continuity")


if __name__ == "__main__":
    main()
