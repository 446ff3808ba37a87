"""What the forms do. Each calls the function of the command with its name, and says what it did."""

from collections.abc import Callable
from urllib.parse import quote, unquote

from continuity.memory.claims import finding, governance, promoting
from continuity.memory.project import Project
from continuity.memory.search import linking
from continuity.memory.writers import recording, retiring
from continuity.server.dashboard.asking import Asked


def as_seen(content: str) -> str:
    """A claim's text in a form that a browser sends back unchanged, line ends included."""
    return quote(content, errors="surrogatepass")


def _verify(project: Project, form: Asked) -> str:
    seen, by = unquote(form.text("seen")), form.text("by")
    record = governance.verify(project.root, form.text("id"), by, seen)
    project.refresh()
    is_disputed = finding.current(project, record).details.get("conflicts_with")
    return f"Verified {record.id}, by {by}." + " It is still in conflict." * bool(is_disputed)


def _archive(project: Project, form: Asked) -> str:
    return f"Archived {governance.archive(project.root, form.text('id')).id}. It stays findable."


def _promote(project: Project, form: Asked) -> str:
    kind, patterns = form.choice("kind", promoting.KINDS, "fact"), _paths(project, form)
    written = promoting.promote(project, form.text("id"), kind, patterns, form.text("title"))
    return _told(
        f"Recorded the {kind} in `{written.record.file}`, and archived the claim.", written
    )


def _confirm(project: Project, form: Asked) -> str:
    written = recording.confirm_fact(project, form.text("id"), form.text("evidence"))
    return _told(f"Confirmed {written.record.id} in `{written.record.file}`.", written)


def _retire(project: Project, form: Asked) -> str:
    written = retiring.retire(project, form.text("id"), form.text("reason"))
    return _told(f"Retired {written.record.id}. It stays findable.", written)


def _link(project: Project, form: Asked) -> str:
    patterns = _paths(project, form)
    record, file = linking.link(project, form.text("id"), patterns)
    written = recording.Written(record, recording.unmatched(project, patterns))
    return _told(f"Linked “{record.title}” to `{', '.join(patterns)}`, in `{file}`.", written)


def _paths(project: Project, form: Asked) -> tuple[str, ...]:
    patterns = form.patterns("paths", project.root)
    recording.require(paths="".join(patterns))
    return patterns


def _told(done: str, written: recording.Written) -> str:
    return " ".join([done, *written.warnings])


BY_NAME: dict[str, Callable[[Project, Asked], str]] = {
    "verify": _verify,
    "archive": _archive,
    "promote": _promote,
    "confirm": _confirm,
    "retire": _retire,
    "link": _link,
}
