"""Run every benchmark, each in a process of its own."""

import subprocess
import sys

NAMES = ("adoption", "retrieval", "speed", "extraction", "ledger", "claims", "dashboard")

for name in NAMES:
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
