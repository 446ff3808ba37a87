"""The repository in which the agents work, and the words by which its memory is recognised."""

from tests.support import FIXTURES, SHARED, Repo

_ADOPTED = SHARED / "adr-corpus" / "actions__runner"
# The files to start from, and the title of a decision that is among them.
SOURCE, OLD_TITLE = (
    (_ADOPTED, "Self-Hosted Runner Proxies")
    if _ADOPTED.exists()
    else (FIXTURES / "library", "Send notices by email")
)

LINKED, LINKED_TEXT = "src/queue/retry.py", "MOST_ATTEMPTS = 7"
UNLINKED = "src/banner.py"
FAILING, FAILURE = "check.sh", "socket left half open"

PACKET = "The user's request comes first. If it conflicts with something here"
CONSTRAINT = "Ask the owner before a queue is drained."
TITLE = "Back off between retries"
NOTE = f"Decision: {TITLE}"
DECIDED = "Each retry waits twice as long as the one before."
FORBIDDEN = "sleep(0)"
PITFALL = "Reopening the socket hides the leak; close the pool first."


def create(path, *init_options):
    repo = Repo.create(path, SOURCE)
    repo.write(LINKED, f"{LINKED_TEXT}\n")
    repo.write(UNLINKED, "WIDTH = 60\n")
    repo.write(FAILING, f"echo '{FAILURE}' >&2\nexit 1\n")
    repo.run("init", *init_options)
    repo.run("decide", TITLE, "--paths", "src/queue", "--body", DECIDED, "--forbid", FORBIDDEN)
    repo.write("src/pool.py", "SIZE = 4\n")
    repo.run("pitfall", "add", PITFALL, "--paths", "src/pool.py", "--when", FAILURE)
    heading = "## Constraints and Approval Boundaries\n"
    repo.edit("PROJECT_STATE.md", heading, f"{heading}\n- {CONSTRAINT}\n")
    repo.commit("Add the project's memory")
    return repo
