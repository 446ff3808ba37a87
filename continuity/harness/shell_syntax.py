"""A shell script as its simple commands. It is read once, left to right, and never run."""

import re
from itertools import count

_TOKEN = re.compile(
    r"""(?P<space>[ \t\r]+|\\\n)
    |(?P<redirect><<<|<<-?|&>>?|\d?>[>&|]?|<(?!\())
    |(?P<operator>[$<]\(|[;&|()`\n])
    |'(?P<quoted>[^']*)'?
    |"(?P<double>(?:[^"\\]++|\\.)*+)"?
    |\\(?P<escaped>[^\w.])
    |(?P<plain>[^\s'"\\;&|()<>`$]+|.)""",
    re.VERBOSE | re.DOTALL,
)
MOST_TOKENS = 20_000
_MOST_NESTING = 20
_MOST_ARITHMETIC = 200  # characters


class Command:
    def __init__(self, scope: tuple[int, ...]) -> None:
        self.scope = scope  # the subshells around it, outermost first
        self.words: list[str] = []
        self.inputs: list[str] = []
        self.outputs: list[str] = []
        self.document = ""  # its here-document
        self.substitutions: list[str] = []  # scripts that stand in its double quotes


def commands(script: str) -> list[Command]:
    return _Reader(script).read()


class _Reader:
    def __init__(self, script: str) -> None:
        self._script, self._at = script, 0
        self._command = Command(())
        self._done: list[Command] = []
        self._outer: list[Command] = []
        self._subshells = count()
        self._word: str | None = None
        self._redirect = ""
        self._awaited: list[tuple[Command, str]] = []

    def read(self) -> list[Command]:
        for _ in range(MOST_TOKENS):
            if not (token := _TOKEN.match(self._script, self._at)):
                break
            self._at, kind = token.end(), token.lastgroup or ""
            if kind in ("space", "redirect", "operator"):
                self._end_word()
                if kind == "redirect":
                    self._redirect = token[0]
                elif kind == "operator" and not self._skip_arithmetic(token[0]):
                    self._operator(token[0])
            elif self._word is None and token[0].startswith("#"):
                self._at = self._line_end()
            else:
                self._add(kind, token[kind])
        self._end_word()
        return [*self._done, self._command, *reversed(self._outer)]

    def _add(self, kind: str, text: str) -> None:
        if kind == "double":
            text = text.replace('\\"', '"')
            if "$(" in text:
                self._command.substitutions.append("echo " + text[text.index("$(") :])
        self._word = (self._word or "") + text

    def _end_word(self) -> None:
        if self._word is None:
            return
        if not self._redirect:
            self._command.words.append(self._word)
        elif self._redirect in ("<<", "<<-"):
            self._awaited.append((self._command, self._word))
        elif self._redirect == "<":
            self._command.inputs.append(self._word)
        elif self._redirect.endswith((">", "|")):
            self._command.outputs.append(self._word)
        self._word, self._redirect = None, ""

    def _skip_arithmetic(self, operator: str) -> bool:
        """In `$((a > b))` and `((1 << 2))` nothing is redirected."""
        if not operator.endswith("(") or not self._script.startswith("(", self._at):
            return False
        end = self._script.find("))", self._at, self._at + _MOST_ARITHMETIC)
        if end > 0:
            self._at = end + 2
        return end > 0

    def _operator(self, operator: str) -> None:
        scope, self._redirect = self._command.scope, ""
        if operator.endswith("(") and len(scope) < _MOST_NESTING:
            self._outer.append(self._command)
            self._command = Command((*scope, next(self._subshells)))
            return
        self._done.append(self._command)
        self._command = self._outer.pop() if operator == ")" and self._outer else Command(scope)
        while operator == "\n" and self._awaited:
            command, delimiter = self._awaited.pop(0)
            command.document = self._document(delimiter)

    def _document(self, delimiter: str) -> str:
        start = self._at
        while self._at < len(self._script):
            line_start, self._at = self._at, self._line_end() + 1
            if self._script[line_start : self._at].strip() == delimiter:
                return self._script[start:line_start]
        return self._script[start:]

    def _line_end(self) -> int:
        end = self._script.find("\n", self._at)
        return len(self._script) if end < 0 else end
