"""The background of every preview's picture: felt, cobwebs, the logo and some cards."""

from functools import cache
from itertools import pairwise
from math import cos, radians, sin

from django.contrib.staticfiles import finders
from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 1200, 630
FELT, THREAD, PAPER, INK, RED = "#17684a", "#247356", "#fffefb", "#1d211e", "#c62f2a"

# Pillow does not smooth shapes, so they are drawn larger and then reduced.
_OVERSAMPLING = 2
_LOGO_SIZE = 132
# The right half of each pip, as cubic curves end to end, in a box from -50 to 50.
_SPADE = (
    -50j,
    12 - 28j,
    45 - 14j,
    45 + 11j,
    45 + 35j,
    16 + 40j,
    5 + 22j,
    6 + 36j,
    10 + 44j,
    19 + 50j,
)
_HEART = (-25j, 8 - 56j, 48 - 52j, 48 - 21j, 48 + 6j, 12 + 26j, 49j)


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so pictures are the same everywhere.
    bold = font_files_ttf["SourceSansProBold"]
    return ImageFont.truetype(bold, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def background(*, cards: bool) -> Image.Image:
    """Cached, so draw on a copy. The cards are decoration, and belong to no deal."""
    large = Image.new("RGB", (WIDTH * _OVERSAMPLING, HEIGHT * _OVERSAMPLING), FELT)
    for corner in (0, large.width):
        _web(ImageDraw.Draw(large), corner)
    if cards:
        _fan(large)
    image = large.reduce(_OVERSAMPLING)
    _logo(image)
    return image


def _web(pen: ImageDraw.ImageDraw, corner: int) -> None:
    spokes = [complex(cos(radians(angle)), sin(radians(angle))) for angle in range(0, 181, 18)]
    for one, other in pairwise(spokes):
        pen.line(_points([corner, corner + 700 * one]), THREAD, 5)
        for reach in range(160, 700, 120):
            sag = 0.46 * (one + other)
            thread = _curve(one, (one + 2 * sag) / 3, (other + 2 * sag) / 3, other)
            pen.line(_points([corner + reach * point for point in thread]), THREAD, 5)


def _fan(large: Image.Image) -> None:
    for step, rank in enumerate(range(9, 2, -1), start=-3):
        red = step >= 1
        card = _card(rank, _HEART if red else _SPADE, RED if red else INK)
        card = card.rotate(-4.5 * step, Image.Resampling.BICUBIC, expand=True)
        x, y = large.width // 2 + 225 * step, large.height - 115 + 9 * step**2
        large.paste(card, (x - card.width // 2, y - card.height // 2), card)


def _card(rank: int, half_pip: tuple[complex, ...], colour: str) -> Image.Image:
    card = Image.new("RGBA", (340, 476))
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((2, 2, 337, 473), 30, PAPER, "#9aa39c", 4)
    pen.text((96, 130), str(rank), colour, font(136), "ms")
    starts = range(0, len(half_pip) - 1, 3)
    half = [point for start in starts for point in _curve(*half_pip[start : start + 4])]
    outline = [*half, *(-point.conjugate() for point in reversed(half))]
    pen.polygon(_points([96 + 210j + 1.15 * point for point in outline]), colour)
    return card


def _logo(image: Image.Image) -> None:
    with Image.open(str(finders.find("site/icon-512.png"))) as icon:
        # The icon is white on green, so its red channel serves as a mask.
        stencil = icon.convert("RGB").getchannel("R").point(lambda red: max(0, red - 32) * 8 // 7)
    image.paste(PAPER, ((WIDTH - _LOGO_SIZE) // 2, 0), stencil.resize((_LOGO_SIZE, _LOGO_SIZE)))


def _curve(a: complex, b: complex, c: complex, d: complex) -> list[complex]:
    steps = (step / 16 for step in range(17))
    return [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in steps]


def _points(line: list[complex]) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in line]
