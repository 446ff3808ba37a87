import pytest

from tests.server.running import serving


@pytest.fixture
def server(repo):
    """A server that may write, on an empty repository."""
    with serving(repo, "--write") as running:
        yield running
