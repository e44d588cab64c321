"""What an operator does: run commands and read metrics."""

import re
import subprocess

from prometheus_client.parser import text_string_to_metric_families

from tools.catalogues import ROOT
from tools.harness.site import SPIDER

TOKEN = "a-token-for-the-metrics"


def spider(env, *arguments):
    command = [*SPIDER, *map(str, arguments)]
    return subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True, timeout=180)


def metric(site, name, **labels):
    _, text = site.get("/metrics", Authorization=f"Bearer {TOKEN}")
    samples = (one for family in text_string_to_metric_families(text) for one in family.samples)
    return sum(one.value for one in samples if (one.name, one.labels) == (name, labels))


def documented_settings():
    return set(re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/hosts/deploy.md").read_text(), re.M))
