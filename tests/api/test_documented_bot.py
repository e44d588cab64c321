import os
import re
import subprocess
import sys

from game.accounts import tokens
from tests.api.programs import bot_account
from tools.catalogues import ROOT


def test_the_bot_in_the_manual_is_short_and_plays_a_game_to_its_end(site):
    manual = (ROOT / "docs/developers/public/api.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    assert len(example.splitlines()) < 50
    bot = bot_account()
    done = subprocess.run(
        [sys.executable, "-c", example.replace("http://127.0.0.1:8000", site.url)],
        env=os.environ | {"TOKEN": tokens.issue(bot, "manual")},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    game = bot.games.get()
    assert done.stdout == f"{site.url}/games/{game}/ {game.outcome} {game.result.score}\n"
    assert game.result.moves > 5  # more than its deals
