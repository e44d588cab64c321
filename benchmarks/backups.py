"""How long a back-up and its restore take, and a bystander's move times during the back-up."""

import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks.load.bystander import beside
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import add_stack_options, running_stack

# isort: split
from benchmarks.leaderboards_population import populate
from tools.harness.site import SPIDER, site_environment


def main(argv: list[str]) -> int:
    parser = new_parser("backups", __doc__)
    add_stack_options(parser)
    parser.add_argument("--results", type=up_to(2_000_000), default=100_000)
    options = parser.parse_args(argv)
    with running_stack(options.postgres, options.server) as stack, TemporaryDirectory() as folder:
        populate(options.results)
        file, env = Path(folder, "backup"), stack.sites[0].env
        figures = beside(stack, "backup", [lambda: [_manage(env, "backup", file)]])
        began = monotonic()
        _manage(site_environment(Path(folder, "new")), "restore", file)
        figures |= {"restore_seconds": monotonic() - began, "file_mb": file.stat().st_size / 1e6}
        report(options, figures)
    return 0


def _manage(env: Mapping[str, str], command: str, file: Path) -> int:
    arguments = [*SPIDER, "manage", command, str(file)]
    return subprocess.run(arguments, env=env, stdout=subprocess.DEVNULL, check=True).returncode
