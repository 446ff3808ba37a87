"""Requests generated from the server's own OpenAPI, valid and not."""

import re
import subprocess
import sys

from tests.server.running import serving


def test_schemathesis_finds_no_server_error(library, tmp_path):
    with serving(library, "--write") as server:
        server.add("Holds lapse after nine days.", subject="holds")
        options = (
            "--checks not_a_server_error --seed 1 --max-examples 12 --phases fuzzing --no-color"
        )
        url = str(server.base_url.join("/openapi.json"))
        command = [sys.executable, "-m", "schemathesis.cli", "run", url, *options.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) generated", done.stdout)[1]) > 100
