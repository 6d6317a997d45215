"""All benchmarks. Data files named on the command line are measured too."""

import subprocess
import sys

for name in "engine", "suggestions", "tasks", "screen", "classroom":
    print(f"\n## {name}\n", flush=True)
    files = sys.argv[1:] if name in ("engine", "suggestions", "screen") else []
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *files], check=True)
