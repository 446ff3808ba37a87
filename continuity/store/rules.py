"""Path rules that a team keeps for one harness, read in place so that they reach the others."""

import re
from typing import Any

from continuity import paths
from continuity.record import Problem, Reading, Record
from continuity.text import shorten

# Each harness's folder, the ending of its files, and its key for their paths.
_FORMS = {
    "cursor": ("/.cursor/rules/", (".mdc", "/rule.md"), "globs"),
    "claude": ("/.claude/rules/", (".md",), "paths"),
    "copilot": ("/.github/instructions/", (".instructions.md",), "applyto"),
}
_GIST_CHARACTERS = 2000


def owner(file: str) -> str:
    """The harness that loads a file as a rule, or ""."""
    for harness, (folder, endings, _) in _FORMS.items():
        if folder in f"/{file}" and file.lower().endswith(endings):
            return harness
    return ""


def read(file: str, text: str) -> Reading:
    harness = owner(file)
    folder, _, key = _FORMS[harness]
    base, _, name = f"/{file}".rpartition(folder)
    try:
        header, body = _split(text)
        listed = _patterns(header.get(key) or header.get("globs"), base, harness)
    except ValueError as error:
        message = f"this rule reaches no other harness: {error}"
        return Reading([], [Problem.warning("malformed", file, 1, message)])
    if not listed and _is_always_on(header, harness):
        listed = (paths.clean(base),)
    lines = [line.rstrip() for line in body.split("\n") if line.strip()]
    if not lines:
        return Reading([], [])
    heading = lines.pop(0).strip("# ") if re.match(r"#+ ", lines[0]) and lines[1:] else ""
    stem = name.partition(".")[0]
    title = shorten(heading or str(header.get("description") or stem), 160)
    record = Record(f"rule-{harness}{base}-{stem}".replace("/", "-"), "rule", title, file)
    gist, details = "\n".join(lines)[:_GIST_CHARACTERS], {"loaded_by": harness}
    return Reading([record._replace(paths=listed, gist=gist, text=body, details=details)], [])


def _split(text: str) -> tuple[dict[str, Any], str]:
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    handler, text = YAMLHandler(), text.lstrip()
    if not handler.detect(text):
        return {}, text
    try:
        header, body = handler.split(text)
        # Every value is taken as text, so a tag or a date is nothing special.
        table = handler.load(_as_yaml(header), Loader=yaml.BaseLoader) or {}
        return {key.lower(): value for key, value in table.items()}, body.strip()
    except (yaml.YAMLError, ValueError, AttributeError, RecursionError) as error:
        raise ValueError("its front matter cannot be read; mend it") from error


def _as_yaml(header: str) -> str:
    """Quote what Cursor writes bare though YAML forbids it: `globs: *.ts`, or a colon in prose."""

    def quoted(found: re.Match[str]) -> str:
        return found[1] + "'" + found[2].strip().replace("'", "''") + "'"

    one_line_value = r"(?m)^(\w+:[ \t]*+|[ \t]*+-[ \t]++)([*{@`!&].*|[^\s\"'\[|>#].*: .*)$"
    header = re.sub(one_line_value, lambda it: quoted(it).replace(":'", ": '", 1), header)
    return re.sub(r"(?m)^(\w+:[ \t]*+)(\[[^\"'\n]*\*[^\"'\n]*+)$", _without_brackets, header)


def _without_brackets(found: re.Match[str]) -> str:
    return f"{found[1]}'{found[2].strip()[1:-1]}'"


def _patterns(value: Any, base: str, harness: str) -> tuple[str, ...]:
    texts = value if isinstance(value, list) else [value]
    found = paths.split(",".join(text for text in texts if isinstance(text, str)))
    # In Cursor, as in .gitignore, a pattern without a folder holds at any depth.
    anywhere = (
        f"**/{it}" if harness == "cursor" and it[0] == "*" and "/" not in it else it for it in found
    )
    return tuple(paths.clean(f"{base}/{it}") for it in anywhere if not it.startswith("!"))


def _is_always_on(header: dict[str, Any], harness: str) -> bool:
    return harness == "claude" or str(header.get("alwaysapply")).lower() == "true"
