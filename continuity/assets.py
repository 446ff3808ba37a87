"""The files that `init` copies: `hooks/` and `templates/`."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def path(name: str) -> Path:
    """Locate `hooks/...` or `templates/...`: inside a wheel, or beside an editable install."""
    packaged = _PACKAGE / "_assets"
    return (packaged if packaged.is_dir() else _PACKAGE.parent) / name


def text(name: str) -> str:
    return path(name).read_text(encoding="utf-8")
