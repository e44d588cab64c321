import sys
from importlib import import_module

NAMES = (
    "everything",
    "evening",
    "first-start",
    "table",
    "race",
    "arena",
    "leaderboards",
    "clubs",
    "notices",
    "storage",
    "moves",
    "crowd",
    "overload",
    "imports",
    "flood",
    "backups",
    "chaos",
    "idle",
    "soak",
    "solver",
    "bots",
    "coach",
    "analysis_board",
    "ladder",
    "screening",
)

if len(sys.argv) < 2 or sys.argv[1] not in NAMES:
    print(f"usage: scripts/bench {{{','.join(NAMES)}}} [--json] [--help]", file=sys.stderr)
    sys.exit(2)
sys.exit(import_module(f"benchmarks.{sys.argv[1].replace('-', '_')}").main(sys.argv[2:]))
