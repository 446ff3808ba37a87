"""The first process in a sandbox's namespaces: it mounts, starts the model and runs a command."""

import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

from tests.e2e.model import Model

COVERED = ("/home", "/root", "/tmp")


def cover(needed):
    """Lay the working folder's own home, root and tmp over the machine's.

    The checkout, its Python or Node may lie in one of those, so they are first mounted in place.
    """
    for folder in COVERED:
        os.makedirs(f".{folder}", exist_ok=True)
    for folder in sorted(needed):
        if any(Path(folder).is_relative_to(covered) for covered in COVERED):
            os.makedirs(f".{folder}", exist_ok=True)
            _mount(folder, f".{folder}")
    for folder in filter(os.path.isdir, COVERED):
        _mount(f".{folder}", folder)


def _mount(source, target):
    # Relative paths stay so, since the working folder is itself about to be covered.
    subprocess.run(["mount", "--no-canonicalize", "--rbind", source, target], check=True)


def main():
    job = pickle.load(sys.stdin.buffer)
    os.chdir(job["folder"])
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    cover(job["needed"])
    model = Model(job["script"])
    threading.Thread(target=model.serve_forever, daemon=True).start()
    # A file and no pipe, which a server left behind by the command would hold open.
    with open("output.txt", "wb") as output:
        code = subprocess.call(
            job["command"],
            cwd=job["cwd"],
            env=job["environment"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    pickle.dump((code, model.requests), sys.stdout.buffer)


if __name__ == "__main__":
    main()
