"""`doctor` says what the harness itself does."""

import json

import pytest

from tests.e2e.project import LINKED, PACKET
from tests.e2e.script import counts
from tests.support import Repo


def _status(harness, check):
    harness.sandbox.run(["continuity", "doctor", "--json"], harness.root, code=None)
    checks = json.loads(harness.sandbox.output)["checks"]
    [found] = [it for it in checks if (it["check"], it["harness"]) == (check, harness.name)]
    return found["status"]


def _trust(codex):
    return {hook["trustStatus"] for hook in codex.hooks()}


@pytest.mark.parametrize("name", ["codex"])
def test_doctor_and_codex_agree_about_approval(harness, sandbox):
    assert (_trust(harness), _status(harness, "approval")) == ({"trusted"}, "ok")

    repo = Repo(sandbox.outside(harness.root))
    repo.run("init")
    assert _trust(harness) == {"trusted"}

    repo.edit(".codex/hooks.json", '"timeout": 10', '"timeout": 20')
    assert (_trust(harness), _status(harness, "approval")) == ({"modified"}, "failure")
    assert counts(PACKET, harness.run().agent) == [0]

    harness.approve(harness.hooks())
    assert (_trust(harness), _status(harness, "approval")) == ({"trusted"}, "ok")

    harness.approve([])
    assert (_trust(harness), _status(harness, "approval")) == ({"untrusted"}, "failure")


def test_doctor_sees_events_arrive(harness):
    assert _status(harness, "arrivals") == "warning"
    harness.run(harness.read(LINKED))
    assert _status(harness, "arrivals") == "ok"
