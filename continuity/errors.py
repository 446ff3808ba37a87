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
