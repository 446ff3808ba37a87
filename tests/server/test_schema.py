"""Requests generated from the server's own OpenAPI, valid and not."""

import re
import subprocess
import sys

from tests.server.running import serving

# No generated id is a claim's, so patches would otherwise never get past the 404.
CONFIG = """
[[operations]]
include-name = "PATCH /api/jarvis/memory/{{memory_id}}"
parameters = {{ "path.memory_id" = "{claim}" }}
"""


def test_schemathesis_finds_no_server_error(library, tmp_path):
    with serving(library, "--write") as server:
        claim = server.add("Holds lapse after nine days.", subject="holds")["id"]
        (tmp_path / "schemathesis.toml").write_text(CONFIG.format(claim=claim))
        options = (
            "--checks not_a_server_error --seed 1 --max-examples 12 --phases fuzzing --no-color"
        )
        url = str(server.base_url.join("/openapi.json"))
        command = [sys.executable, "-m", "schemathesis.cli", "run", url, *options.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) generated", done.stdout)[1]) > 100
    (patched,) = library.records("show", claim)
    assert patched["updated_at"] > patched["created_at"]
