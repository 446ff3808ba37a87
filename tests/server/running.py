"""A real `continuity serve` on a free loopback port."""

import contextlib
import os
import re
import subprocess
import tempfile

import httpx

from tests.support import PROGRAM

MEMORY = "/api/jarvis/memory"


class Calls:
    def ok(self, method, url, body=None, **params):
        answer = self.request(method, url, json=body, params=params or None)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def add(self, content, **fields):
        body = {"content": content, "source_agent": "a", "session_id": "s", "type": "fact"}
        return self.ok("POST", MEMORY, body | fields)["memory"]

    def tool(self, name, **arguments):
        return self.ok("POST", f"/api/jarvis/tools/{name}", arguments)


class Server(Calls, httpx.Client):
    pass


@contextlib.contextmanager
def serving(repo, *options, **environment):
    """Also fails if the server logged a traceback."""
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            [PROGRAM, "serve", "--port", "0", *options],
            cwd=repo.path,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
        )
        try:
            if address := re.search(r"http://[\d.]+:\d+", process.stdout.readline()):
                with Server(base_url=address[0], timeout=120, trust_env=False) as server:
                    yield server
        finally:
            process.terminate()
            process.communicate(timeout=60)
            log.seek(0)
            logged = log.read()
            assert address and "Traceback" not in logged, logged
