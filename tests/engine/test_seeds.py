import hashlib
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.deals import _shuffled, deal
from game.engine.seeds import BadSeed, SeedFault, fingerprint, normalise, pick_seed, probably_meant

# A seed's deal never changes. If one of these fails, mend the code, not the table.
GOLDEN = [
    ("noël", 1, "3S TS 2S 7S TS QS", "dfec6289f1df1404"),
    ("noël", 2, "9H TH 8H KH KS 5S", "6db861a3560846e0"),
    ("noël", 4, "8S 6H 7H AC JD JH", "8792d32bbf83cf4d"),
    ("0123456789abcdef0123456789abcdef", 4, "4C 6H JD TD TS TD", "251f5fe9f57c29d8"),
    ("🕷 straße", 2, "9S 3S TS 8H 9H 5S", "1fd8d4a49a88a444"),
    ("pysol:7777", 4, "8C JS 7S TC 9C 9D", "1be0994059ea6a4d"),
    ("pysol:31999", 2, "3H 5S 2H 8H 9H AS", "fc22885d6be0ffc5"),
    ("pysol:32000", 1, "KS 3S 7S 7S 5S 3S", "6ba7930a44da05b8"),
    ("pysol:98765432109876543210", 4, "TD 2C 2D 8S KH JD", "9a3a273d3ecd2978"),
]


@pytest.mark.parametrize(("seed", "suits", "first_column", "digest"), GOLDEN)
def test_a_seed_keeps_its_deal(seed, suits, first_column, digest):
    cards = " ".join(map(str, deal(seed, suits).deck))
    assert cards.startswith(first_column)
    assert hashlib.sha256(cards.encode()).hexdigest().startswith(digest)


@pytest.mark.parametrize(("suits", "letters"), [(1, "S"), (2, "HS"), (4, "CDHS")])
@pytest.mark.parametrize("seed", ["web", "pysol:5"])
def test_the_opening_layout(seed, suits, letters):
    board = deal(seed, suits)
    assert [len(column) for column in board.columns] == [6] * 4 + [5] * 6
    assert (len(board.face_up()), len(board.stock)) == (10, 50)
    assert Counter(card.suit for card in board.deck) == dict.fromkeys(letters, 104 // suits)


def test_the_shuffle_is_unbiased():
    """Every pair of bytes that settles a shuffle of three, counted."""
    outcomes = Counter(
        tuple(_shuffled([0, 1, 2], iter([first, second])))
        for first in range(255)
        for second in range(256)
    )
    assert outcomes == dict.fromkeys(permutations(range(3)), 255 * 256 // 6)
    assert _shuffled([0, 1, 2], iter([255, 1, 1])) == _shuffled([0, 1, 2], iter([1, 1]))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (" Noël ", "NOE\u0308L"),
        ("Straße", "STRASSE"),
        ("PySol:007\n", "pysol:7"),
        ("ß" * 100, "ẞ" * 100),
    ],
)
def test_spaces_case_and_composition_do_not_matter(one, other):
    assert (deal(one, 4), fingerprint(one)) == (deal(other, 4), fingerprint(other))


@pytest.mark.parametrize(
    "number",
    [" 14934", "#14934", " # 014934", "14,934", "14\u202f934", " Game No. 14934.", "１４９３４"],
)
def test_a_pysol_number_may_be_written_as_people_do(number):
    assert normalise(f"PySol:{number}") == "pysol:14934"
    assert probably_meant(f"PySol:{number}") is None


@pytest.mark.parametrize(
    "seed",
    [
        "PySol 14934",
        "pysol14934",
        "pysol : 14 934",
        "PySolFC #14934",
        "pysol-14934",
        '"pysol:14934"',
    ],
)
def test_text_that_looks_like_a_pysol_deal_keeps_its_own_cards_and_prompts_a_question(seed):
    assert normalise(seed) == seed.lower()
    assert deal(seed, 4) != deal("pysol:14934", 4)
    assert probably_meant(seed) == "pysol:14934"


@pytest.mark.parametrize("seed", ["14934", "pysol", "pysol 0", "pysol is fun 2", "parasol 5"])
def test_other_text_prompts_none(seed):
    assert probably_meant(seed) is None


def test_accents_and_inner_spaces_do_matter():
    assert len({deal(seed, 4) for seed in ("noël", "noel", "no el")}) == 3


@pytest.mark.parametrize(
    ("seed", "fault"),
    [
        (" \t", SeedFault.EMPTY),
        ("x" * 101, SeedFault.TOO_LONG),
        ("a\0b", SeedFault.NOT_TEXT),
        ("a\ud800", SeedFault.NOT_TEXT),
        ("pysol:0", SeedFault.BAD_NUMBER),
        *((f"pysol:{text}", SeedFault.BAD_NUMBER) for text in ("", "-5", "1.5", "1 2", "5x", "²")),
        (f"pysol:{10**20}", SeedFault.BAD_NUMBER),
    ],
    ids=ascii,
)
def test_a_bad_seed_is_refused_with_its_reason(seed, fault):
    with pytest.raises(BadSeed) as bad:
        normalise(seed)
    assert bad.value.fault is fault


@given(
    st.text(st.characters(exclude_categories=["Cs"], min_codepoint=0x21), min_size=1, max_size=30)
)
def test_the_stored_spelling_gives_the_same_deal(text):
    stored = normalise(f"x{text}")
    assert (normalise(stored), deal(stored, 4)) == (stored, deal(f"x{text}", 4))


def test_a_picked_seed_has_128_bits_and_anyone_can_check_its_fingerprint():
    seed = pick_seed()
    assert len(bytes.fromhex(seed)) == 16
    assert fingerprint(seed) == hashlib.sha256(seed.encode()).hexdigest()
