import re
import subprocess
import sys

from tools.catalogues import ROOT


def test_the_client_in_the_protocol_manual_plays(site):
    manual = (ROOT / "docs/developers/public/protocol.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    code = example.replace("http://127.0.0.1:8000", site.url)
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert done.stdout == "499\n", done.stderr
