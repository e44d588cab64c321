"""Options and output that every load benchmark has."""

import argparse
import json
import os
from collections import Counter
from collections.abc import Callable, Mapping


def new_parser(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"scripts/bench {name}", description=description)
    parser.add_argument("--json", action="store_true", help="print one JSON object last")
    return parser


def up_to(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from 1 to {most}")
        return int(text)

    return count


def percentile(samples: Counter[float], share: float) -> float:
    remaining = share * samples.total()
    for value in sorted(samples):
        remaining -= samples[value]
        if remaining <= 0:
            return value
    raise ValueError("nothing was measured")


def report(options: argparse.Namespace, figures: Mapping[str, object]) -> None:
    """The load average says whether the machine was doing anything else."""
    figures = {**figures, "load_average": os.getloadavg()[0]}
    rounded = {key: round(x, 2) if isinstance(x, float) else x for key, x in figures.items()}
    if options.json:
        print(json.dumps(rounded))
    else:
        for key, value in rounded.items():
            print(f"{key:<32}{value}")
