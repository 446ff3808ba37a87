"""Expected failures. Each door turns them into a message, never a traceback."""


class ContinuityError(Exception):
    """A refusal or a fault in the input. The message names the remedy."""


class NotFoundError(ContinuityError):
    """Nothing goes by the name that was given."""


class OutOfTimeError(ContinuityError):
    """A hook's deadline has passed. The work done so far is kept for the next call."""


class FileError(ContinuityError):
    """A fault at a place in one of the user's files."""

    def __init__(self, file: str, line: int, message: str, code: str = "unreadable") -> None:
        super().__init__(f"{file}:{line}: {message}")
        self.file, self.line, self.message, self.code = file, line, message, code


def missing_extra(name: str) -> str:
    """Never by name alone, since that name on PyPI is not this program."""
    return (
        f"This needs the `{name}` extra. Install Continuity again, from its checkout or git URL:"
        f' pipx install --force "PATH[{name}]", or "continuity-memory[{name}] @ git+URL"'
    )
