"""Draws a preview's picture. The text is centred, since some apps crop it to a square."""

from functools import cache, lru_cache
from io import BytesIO

from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw

from game.previews.background import INK, PAPER, WIDTH, background, font
from game.previews.preview import Place, Preview
from game.site_settings.models import DEFAULT_NAME

_GOLD, _PALE, _MUTED = "#f0c566", "#dcede3", "#5c6159"
_MEDALS = {1: _GOLD, 2: "#cfd4d6", 3: "#dfa878"}
_CENTRE, _LINE_WIDTH = WIDTH // 2, WIDTH - 120
_ROW_WIDTH, _ROW_HEIGHT, _ROW_PITCH = 900, 100, 114
_KEPT_LETTERS = 9  # at the end of a shortened name, where a guest's number is
_NO_SUCH_LETTER = "\uffff"


@lru_cache(128)
def draw(preview: Preview, site_name: str = DEFAULT_NAME) -> bytes:
    podium = preview.podium if all(_can_draw(one.name) for one in preview.podium) else ()
    image = background(cards=not podium).copy()
    _write_names(image, site_name)
    if podium:
        _write(image, preview.headline, (_CENTRE, 218), 96, PAPER)
        top = 262 + (3 - len(podium)) * _ROW_PITCH // 3
        for row, place in enumerate(podium):
            _draw_place(image, place, top + row * _ROW_PITCH)
    else:
        lift = 0 if preview.above and _can_draw(preview.above) else 30
        _write(image, preview.above, (_CENTRE, 186), 58, _GOLD)
        _write(image, preview.headline, (_CENTRE, 305 - lift), 124, PAPER)
        _write(image, preview.below, (_CENTRE, 390 - lift), 56, _PALE)
        if preview.bot:
            _draw_face(image, preview.bot, (_CENTRE, 520), 200)
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _write_names(image: Image.Image, site_name: str) -> None:
    """On each side of the logo: the site's and the game's, or else the game's alone."""
    is_named = site_name != DEFAULT_NAME and _can_draw(site_name)
    left, right = (site_name, "Spider Solitaire") if is_named else ("Spider", "Solitaire")
    _write(image, left, (_CENTRE - 58, 84), 46, PAPER, anchor="rs", width=_CENTRE - 100)
    _write(image, right, (_CENTRE + 58, 84), 46, PAPER, anchor="ls")


def _draw_place(image: Image.Image, place: Place, top: int) -> None:
    left, baseline = (WIDTH - _ROW_WIDTH) // 2, top + 70
    row = _row_background(_MEDALS.get(place.place, _PALE))
    image.paste(row, (left, top), row)
    _write(image, str(place.place), (left + _ROW_HEIGHT // 2, baseline), 60, INK)
    _write(image, place.figure, (left + _ROW_WIDTH - 40, baseline), 52, _MUTED, anchor="rs")
    room = _ROW_WIDTH - 180 - font(52).getlength(place.figure)
    indent = 96 if place.bot else 0
    if place.bot:
        _draw_face(image, place.bot, (left + 150, top + _ROW_HEIGHT // 2), 84)
    at = (left + 116 + indent, baseline)
    _write(image, place.name, at, 60, INK, anchor="ls", width=room - indent)


def _draw_face(image: Image.Image, bot: str, centre: tuple[int, int], size: int) -> None:
    with Image.open(str(finders.find(f"built/bot-{bot}.png"))) as built:
        face = built.convert("RGBA").resize((size, size), Image.Resampling.LANCZOS)
    image.paste(face, (centre[0] - size // 2, centre[1] - size // 2), face)


@cache
def _row_background(medal: str) -> Image.Image:
    width, height = 3 * _ROW_WIDTH, 3 * _ROW_HEIGHT
    row = Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(row)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), height // 2, PAPER)
    pen.circle((height / 2, height / 2), 0.4 * height, medal)
    return row.reduce(3)


def _write(
    image: Image.Image,
    text: str,
    at: tuple[int, int],
    size: int,
    colour: str,
    *,
    anchor: str = "ms",
    width: float = _LINE_WIDTH,
) -> None:
    """Write one line. To fit, it shrinks to two thirds at most, and then loses letters."""
    if not _can_draw(text):
        return
    sizes = (size * twelfths // 12 for twelfths in range(12, 8, -1))
    face = font(next((one for one in sizes if font(one).getlength(text) <= width), size * 2 // 3))
    start, end = text[:-_KEPT_LETTERS], text[-_KEPT_LETTERS:]
    while start and face.getlength(text) > width:
        start = start[:-1]
        text = f"{start}…{end}"
    ImageDraw.Draw(image).text(at, text, colour, face, anchor)


def _can_draw(text: str) -> bool:
    """The font has Latin, Greek and Cyrillic. Any other letter would come out as a box."""
    return all(_glyph(letter) != _glyph(_NO_SUCH_LETTER) for letter in text)


@lru_cache(1024)
def _glyph(letter: str) -> bytes:
    return bytes(font(24).getmask(letter))
