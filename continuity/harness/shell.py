"""The files that a shell command read or wrote. In Codex this is the only sign of a read."""

import os
from collections.abc import Iterable
from itertools import islice, takewhile

from continuity.git import repository
from continuity.harness import patches, shell_syntax
from continuity.harness.shell_syntax import Command
from continuity.memory.events import Activity

MOST_FILES = 200
# A search that hits more files than this is about none of them.
_MOST_HITS = 5
_MOST_SCRIPTS = 20

# Words that stand before the program.
_PREFIXES = {"if", "then", "elif", "else", "while", "until", "do", "!", "{", "time", "timeout"}
_PREFIXES |= {"env", "sudo", "command", "exec", "nice", "nohup", "xargs"}
_CHANGES_FOLDER = {"cd", "pushd", "set-location"}
# These name files without showing or changing what is in them.
_BLIND = {"echo", "printf", "ls", "dir", "tree", "find", "stat", "du", "test", "[", "[[", "which"}
_BLIND |= {"mkdir", "chmod", "chown", "basename", "dirname", "realpath", "export", "continuity"}
_SEARCHES = {"grep", "egrep", "fgrep", "rg", "ag", "ack"}
_WRITES = {"tee", "touch", "rm", "truncate", "set-content", "add-content", "out-file"}
_SHELLS = {"sh", "bash", "zsh", "dash", "pwsh", "powershell"}
_INTERPRETERS = ("python", "node", "ruby", "perl")
_GIT_READS = {"show", "diff", "blame", "log", "grep", "cat-file"}


def activity(script: str, folder: str, output: str = "", is_folder_final: bool = False) -> Activity:
    """`is_folder_final` if `folder` is where the script ended, after each `cd` in it."""
    commands = shell_syntax.commands(script)
    found = _Findings(output)
    found.run(commands, _first_folder(commands, folder) if is_folder_final else folder)
    for inner, its_folder in islice(found.scripts, _MOST_SCRIPTS):
        found.run(shell_syntax.commands(inner), its_folder)
    return Activity(_first_few(found.read), _first_few(found.written), output, found.commits)


class _Findings:
    def __init__(self, output: str) -> None:
        self.output = output
        self.read: list[str] = []
        self.written: list[str] = []
        self.commits = False
        self.scripts: list[tuple[str, str]] = []  # met on the way, each with its folder

    def run(self, commands: list[Command], start: str) -> None:
        folders: dict[tuple[int, ...], str] = {(): start}
        for command in commands:
            scopes = (command.scope[:end] for end in range(len(command.scope), -1, -1))
            folder = next(folders[scope] for scope in scopes if scope in folders)
            program, words = _program(command.words)
            self.read += _files(folder, command.inputs)
            self.written += _targets(folder, command.outputs)
            self.scripts += [(script, folder) for script in command.substitutions]
            if program in _CHANGES_FOLDER:
                folders[command.scope] = _place(folder, _destination(words))
            elif program == "git":
                self._git(words, command.document, folder)
            elif program not in _BLIND:
                self._other(program, words, command.document, folder)

    def _other(self, program: str, words: list[str], document: str, folder: str) -> None:
        if program in _WRITES:
            self.written += _targets(folder, _operands(words))
        elif program in ("cp", "mv"):
            self.written += _copies(folder, _operands(words), is_move=program == "mv")
        elif program in ("apply_patch", "patch"):
            self.written += _targets(folder, patches.files("\n".join([document, *words])))
        elif _is_in_place(program, words):
            self.written += _files(folder, words)
        elif program in _SEARCHES:
            self._search(words, folder)
        else:
            self.read += _files(folder, words)
            code = "\n".join([document, *_inline_code(words)])
            if program in _SHELLS:
                self.scripts.append((code, folder))
            elif program.startswith(_INTERPRETERS):
                quoted = code[:100_000].replace("'", '"').split('"')
                is_writing = "write" in code or "w" in quoted
                literals = [_place(folder, text) for text in quoted if "\n" not in text]
                (self.written if is_writing else self.read).extend(filter(os.path.isfile, literals))

    def _search(self, words: list[str], folder: str) -> None:
        named = _operands(words)[1:]  # the first is the pattern
        self.read += _files(folder, named)
        self.read += filter(os.path.isdir, (_place(folder, word) for word in named))
        lines = self.output[:100_000].removeprefix("<untrusted_context>\nOutput: ").split("\n")
        hits = dict.fromkeys(line.partition(":")[0] for line in lines if ":" in line)
        files = list(filter(os.path.isfile, (_place(folder, hit) for hit in islice(hits, 50))))
        self.read += files if len(files) <= _MOST_HITS else []

    def _git(self, words: list[str], document: str, folder: str) -> None:
        while words and words[0].startswith("-"):
            if words[0] == "-C" and words[1:]:
                folder = _place(folder, words[1])
            words = words[2 if words[0] in ("-C", "-c") else 1 :]
        action, *words = words or [""]
        if action == "commit":
            self.commits |= "--dry-run" not in words
        elif action in ("mv", "rm", "apply", "grep"):
            self._other(action.replace("apply", "patch"), words, document, folder)
        elif action in _GIT_READS:
            stored = [word.rpartition(":")[2] for word in _operands(words) if ":" in word]
            # `REV:path` and the names in a diff are from the root, and `REV:./path` is from here.
            self.read += _files(folder, words) + _targets(folder, filter(_is_dotted, stored))
            from_root = [file for file in stored if not _is_dotted(file)]
            self.read += _targets(_root(folder), from_root or patches.files(self.output))


def _program(words: list[str]) -> tuple[str, list[str]]:
    """Its name without folder or extension, and its arguments."""
    for at, word in enumerate(words):
        is_option = at > 0 and (word.startswith("-") or word[:1].isdigit())
        if word not in _PREFIXES and "=" not in word and not is_option:
            name = word.replace("\\", "/").rpartition("/")[2]
            return name.lower().removesuffix(".exe"), words[at + 1 :]
    return "", []


def _first_folder(commands: list[Command], last: str) -> str:
    """Undo a script's `cd`s. A folder that it left by `..` cannot be known, and stands as `?`."""
    programs = (_program(command.words) for command in commands if not command.scope)
    steps = [_destination(words) for program, words in programs if program in _CHANGES_FOLDER]
    way = os.path.normpath(os.path.join("", *(_place("", step) for step in steps)))
    ups = list(takewhile("..".__eq__, way.split(os.sep)))
    down = "".join(os.sep + name for name in way.split(os.sep)[len(ups) :] if name != ".")
    last = os.path.normpath(last)
    if os.path.isabs(way) or not last.endswith(down):
        return last
    return os.path.join(last.removesuffix(down), *"?" * len(ups))


def _destination(words: list[str]) -> str:
    return next(iter(_operands(words)), "~")


def _operands(words: list[str]) -> list[str]:
    return [word for word in words if word and not word.startswith("-")]


def _is_in_place(program: str, words: list[str]) -> bool:
    short = [word.partition(".")[0] for word in words if word[:1] == "-" and word[:2] != "--"]
    if program in ("sed", "gsed", "perl") and any("i" in word[:4] for word in short):
        return True
    return any(word.partition("=")[0] in ("--in-place", "--write", "--fix") for word in words)


def _inline_code(words: list[str]) -> list[str]:
    options = ("-c", "-lc", "-ec", "-e", "-command")
    return [words[at + 1] for at, word in enumerate(words[:-1]) if word.lower() in options]


def _copies(folder: str, names: list[str], is_move: bool) -> list[str]:
    sources, target = _targets(folder, names[:-1]), _targets(folder, names[-1:])
    if target and os.path.isdir(target[0]):
        inside = (os.path.join(target[0], os.path.basename(source)) for source in sources)
        target = list(filter(os.path.exists, inside)) or target
    return target + (sources if is_move else [])


def _files(folder: str, words: Iterable[str]) -> list[str]:
    """The words that name files that exist, also as `--option=FILE` or `FILE:LINE`."""
    names = [word.partition("=")[2] if word.startswith("-") else word for word in words]
    names += [name.partition(":")[0] for name in names if ":" in name]
    return list(filter(os.path.isfile, _targets(folder, names)))


def _targets(folder: str, words: Iterable[str]) -> list[str]:
    """The places that words name, whether or not anything is there now."""
    found = []
    for word in islice(filter(None, words), MOST_FILES):
        place = _place(folder, word)
        if os.path.lexists(place):
            found.append(place)
        elif "*" in word and len(word) < 200 and word.count("*") < 4:
            import glob

            matches = glob.iglob(word, root_dir=folder)
            found += sorted(_place(folder, name) for name in islice(matches, MOST_FILES))
        elif "$" not in word and "\n" not in word:
            found.append(place)
    return found


def _place(folder: str, word: str) -> str:
    name = word[:4096].replace("\0", "").replace("\\", "/").removeprefix("$PWD/")
    first, slash, rest = name.partition("/")
    if first in ("~", "$HOME"):
        name = os.path.expanduser("~") + slash + rest
    return os.path.normpath(os.path.join(folder, name))


def _is_dotted(file: str) -> bool:
    return file.startswith(("./", "../"))


def _root(folder: str) -> str:
    try:
        return repository.find_root(folder)
    except repository.NoRepositoryError:
        return folder


def _first_few(files: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(files))[:MOST_FILES]
