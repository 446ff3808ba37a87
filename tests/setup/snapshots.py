"""The bytes of a repository, for tests that hold `init` and `uninstall` to them."""

import os

MEMORY = ("PROJECT_", ".continuity-local/")


def snapshot(repo, without=()):
    """Every file but git's own data and the cache. A link is given by its target."""
    found = {}
    for place in repo.path.rglob("*"):
        file = place.relative_to(repo.path).as_posix()
        is_setup = file.startswith((".git/hooks/", ".git/info/", ".git/config"))
        if file.startswith((".git/", ".continuity_cache/", *without)) and not is_setup:
            continue
        if place.is_symlink():
            found[file] = os.readlink(place)
        elif place.is_file():
            found[file] = (place.read_bytes(), os.access(place, os.X_OK))
    return found
