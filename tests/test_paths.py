import pytest

from continuity import paths


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        (".", "a/b.py", True),
        ("src/auth", "src/auth/a.py", True),
        ("src/auth", "src/authors/a.py", False),
        ("src/*.py", "src/a.py", True),
        ("src/*.py", "src/deep/a.py", False),
        ("src/**/*_hook.py", "src/a_hook.py", True),
        ("src/**/*_hook.py", "src/x/y/a_hook.py", True),
        ("packages/*/src", "packages/web/src/a.ts", True),
        ("**/*.{ts,tsx}", "a/b.tsx", True),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", True),
        ("a.py#Cart.total", "a.py", True),
        ("docs/c#-notes.md", "docs/c#-notes.md", True),
        ("**/" * 40 + "x", "a/" * 40 + "y", False),
    ],
)
def test_a_pattern_covers_whole_components(pattern, path, expected):
    assert paths.covers(pattern, path) is expected


def test_a_list_is_read_however_it_is_spelled():
    listed = "`./src/a/`, src\\b , **/*.{c,h},, src/a"
    assert paths.split(listed) == ("src/a", "src/b", "**/*.{c,h}")


@pytest.mark.parametrize("pattern", ["../x", "a/../../x", "C:\\x"])
def test_a_pattern_cannot_leave_the_repository(pattern):
    with pytest.raises(ValueError, match="outside"):
        paths.clean(pattern)
