from io import BytesIO

import pytest
from django.contrib.staticfiles import finders
from PIL import Image

from game.mind.levels import LEVELS
from game.play.cast import CAST, FOR_LEVEL
from game.previews.drawing import draw
from game.previews.preview import Place, Preview


@pytest.mark.parametrize("bot", CAST, ids=lambda bot: bot.slug)
def test_each_bot_has_a_face_for_pages_and_one_for_previews(bot):
    assert finders.find(bot.face.removeprefix("/static/"))
    assert finders.find(f"built/bot-{bot.slug}.png")


def test_each_level_can_be_asked_for_and_is_played_by_a_bot_of_that_level():
    assert {level: bot.level for level, bot in FOR_LEVEL.items()} == {one: one for one in LEVELS}


@pytest.mark.parametrize(
    ("preview", "face_at"),
    [
        (lambda bot: Preview("", "", "Won", bot=bot), (600, 520)),
        (lambda bot: Preview("", "", "Results", podium=(Place(1, "A", "1:00", bot),)), (300, 388)),
    ],
    ids=["game", "podium"],
)
def test_a_preview_draws_the_bots_own_face(preview, face_at):
    pictures = (Image.open(BytesIO(draw(preview(bot)))) for bot in ("pixel", "arachne", "sphinx"))
    assert len({picture.getpixel(face_at) for picture in pictures}) == 3
