import re
from dataclasses import replace
from typing import get_args, get_type_hints

import pytest

from game.leaderboards import upkeep
from game.leaderboards.models import Standing
from game.play import modes
from game.play.models import Game
from game.protocol.errors import Refused
from game.protocol.play import GameInfo
from tools.catalogues import ROOT
from tools.harness import winning
from tools.harness.players import account, play, solo_game

NAMES_A_MODE = re.compile(r"\bMode\.[A-Z]|\.mode (==|!=|in|is) ")
# Besides the table, each of these starts the games of one mode.
MAY_NAME_A_MODE = {
    "game/play/modes.py",
    "game/play/models.py",
    "game/play/starting.py",
    "game/play/importing.py",
    "game/dailies/attempts.py",
    "game/dailies/par.py",
    "game/races/formats/anytime.py",
    "game/races/formats/live.py",
    "game/play/bot_games.py",
}


def test_every_mode_has_a_row_and_is_known_to_the_protocol():
    on_sockets = get_args(get_type_hints(GameInfo)["mode"])
    assert set(Game.Mode) == set(modes.RULES) == set(on_sockets)


def test_only_the_code_that_starts_a_modes_games_names_it():
    naming = {
        source.relative_to(ROOT).as_posix()
        for pattern in ("game/**/*.py", "game/**/*.html", "spider_site/**/*.py")
        for source in ROOT.glob(pattern)
        if NAMES_A_MODE.search(source.read_text(encoding="utf-8"))
    }
    assert naming == MAY_NAME_A_MODE


@pytest.mark.django_db
def test_a_new_mode_is_one_row(client, monkeypatch):
    row = replace(modes.RULES["solo"], pauses=False, open_to_all=False, tables=None, label="Odd")
    monkeypatch.setitem(modes.RULES, "a_longer_name", row)
    game = solo_game(account())
    Game.objects.filter(pk=game.pk).update(mode="a_longer_name")
    assert client.get(game.get_absolute_url()).status_code == 403
    with pytest.raises(Refused):
        play(game, [["pause"]])

    play(game, winning.ACTIONS)
    upkeep.catch_up()
    assert not Standing.objects.exists()
    assert "· Odd\n" in client.get(f"{game.get_absolute_url()}result/").text
    assert client.get(f"{game.get_absolute_url()}record.json").status_code == 200
