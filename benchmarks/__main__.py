"""python -m benchmarks [speed] [table] [phones] [puzzles] [endurance]. Status 1 is a missed goal."""

import subprocess
import sys

PARTS = ("speed", "table", "phones", "puzzles", "people", "endurance")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"unknown: {', '.join(unknown)}. The parts are {', '.join(PARTS)}")
# Each part has a process to itself, since some patch drivers and others measure memory.
_CODE = "import sys; from benchmarks.{} import main; sys.exit(not main())"
sys.exit(max(subprocess.call([sys.executable, "-c", _CODE.format(part)]) for part in sys.argv[1:] or PARTS))
