"""Write the files that are derived from other sources, or with `--check` say which are stale."""

import sys

from tools.catalogues import ROOT
from tools.typescript import icon_names, protocol_types
from tools.vectors import deadlock_vectors, deal_vectors, game_vectors, rule_vectors

_GENERATED = {
    "frontend/src/protocol.generated.ts": protocol_types,
    "frontend/src/ui/icons.generated.ts": icon_names,
    "frontend/tests/vectors.generated.json": rule_vectors,
    "frontend/tests/offline/deals.generated.json": deal_vectors,
    "frontend/tests/offline/games.generated.json": game_vectors,
    "frontend/tests/offline/deadlocks.generated.json": deadlock_vectors,
}


def main(*, check: bool) -> int:
    stale = False
    for name, generate in _GENERATED.items():
        path, content = ROOT / name, generate()
        if not check:
            path.write_text(content, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != content:
            print(f"{name} is stale: run `python -m tools.generate`")
            stale = True
    return int(stale)


if __name__ == "__main__":
    sys.exit(main(check="--check" in sys.argv))
