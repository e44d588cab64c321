import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.errors import Malformed
from game.engine.records import IllegalRecord, read_record

RUN = [f"{rank}S" for rank in "KQJT98765432A"]
POSITION = {"columns": [RUN[:-1], RUN[-1:], *[[]] * 8], "face_down": [0] * 10, "stock": []}
RECORD = {"format": 1, "suits": 2, "seed": "noël", "actions": [["deal"], ["undo"]]}


def read(**changes):
    return read_record(json.dumps(RECORD | changes).encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_record_reads_the_same_from_any_editor(encoding):
    text = json.dumps(RECORD, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert read_record(text.encode(encoding)) == read()


def test_cards_may_be_in_lower_case_and_ten_may_be_10():
    columns = [[card.lower().replace("t", "10") for card in pile] for pile in POSITION["columns"]]
    assert (
        read(position=POSITION | {"columns": columns}).opening()
        == read(position=POSITION).opening()
    )


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"actions": [["MOVE", "1", 2.0, " 3 "]]}, {"actions": [["move", 1, 2, 3]]}),
        ({"actions": [[" deal "], ["Undo\n"]]}, {}),
        ({"format": 1.0, "suits": "2"}, {}),
        ({"format": "1", "suits": 2.0}, {}),
        ({"suits": "2.0"}, {}),
        ({"seed": 2024}, {"seed": "2024"}),
        ({"position": POSITION | {"face_down": [0.0, "0"] * 5}}, {"position": POSITION}),
    ],
)
def test_words_and_numbers_are_read_as_they_were_meant(typed, clean):
    assert read(**typed) == read(**clean)


def test_a_seed_is_never_read_as_a_number():
    assert [read(seed=seed).seed for seed in ("007", "2.0")] == ["007", "2.0"]


def test_a_position_prevails_and_its_missing_cards_are_removed_runs():
    start, end = read(position=POSITION, actions=[["move", 1, 1, 0]], player="Zoé").replay()
    assert (len(start.board.runs), end.board.won, end.score) == (7, True, 1299)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"format": 2, "actions": "new"}, "format 2 is unknown"),
        ({"suits": 3}, "`suits` must be 1, 2 or 4, not 3"),
        ({"suits": True}, "suits"),
        ({"seed": None}, "needs a `seed` or a `position`"),
        ({"suits": 2.5}, "suits"),
        ({"suits": "two"}, "suits"),
        ({"seed": 1.5}, "seed"),
        ({"seed": True}, "seed"),
        ({"actions": [["move", 1, "1.5", 2]]}, r'action 1, \["move", 1, "1.5", 2\], is not'),
        ({"actions": [["fly"]]}, "action 1, "),
        ({"actions": [["deal"], ["move", 1, 2]]}, "action 2, "),
        ({"actions": [["deal", 1]]}, "action 1, "),
        ({"actions": [["deal"]] * 20_001}, "at most 20,000"),
        ({"notes": "x" * 2**20}, "1 MiB"),
        ({"position": POSITION | {"face_down": [0] * 9}}, "ten columns"),
        ({"position": POSITION | {"face_down": [0, 1] + [0] * 8}}, "column 1"),
        ({"position": POSITION | {"stock": ["AS"]}}, "rows of ten"),
        ({"position": POSITION | {"stock": ["1S"] * 10}}, '"1S" is not a card'),
        ({"position": POSITION | {"stock": ["AD"] * 10}}, "too many AD"),
        ({"position": POSITION | {"stock": RUN[3:]}}, "not whole runs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_record_says_what_is_wrong(changes, complaint):
    with pytest.raises(Malformed, match=complaint):
        read(**changes)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "not a Spider record"),
        (b"\x89PNG\r\n\x1a\n\x00\xff", "not a Spider record"),
        (b'{"name": "other"}', "not a Spider record"),
        (b'{"format": 1,\n "suits', "not valid JSON at line 2"),
        (b'{"format": 1}', "has no `suits`"),
        (b"[1]", "object"),
        (b"[" * 100_000, "not a Spider record"),
        (b'{"format": ' + b"9" * 5000 + b"}", "not a Spider record"),
        ('{"seed": "noël"}'.encode("cp1252"), "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_record_says_so(data, complaint):
    with pytest.raises(Malformed, match=complaint):
        read_record(data)


def test_an_illegal_action_is_named_with_its_number_and_reason():
    with pytest.raises(IllegalRecord, match=r'action 2, \["move", 0, 4, 1\], .*face-down'):
        list(read(actions=[["deal"], ["move", 0, 4, 1]]).replay())


_words = st.sampled_from(["move", "deal", "undo", "AS", "pysol:1", "\ud800"]) | st.text(max_size=5)
_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | _words,
    lambda inner: st.lists(inner, max_size=10) | st.dictionaries(_words, inner, max_size=3),
)


@given(st.binary(), st.sampled_from([*RECORD, "position"]), st.sampled_from(list(POSITION)), _json)
def test_arbitrary_input_is_read_or_refused_and_nothing_else(data, key, part, value):
    with pytest.raises(Malformed):
        read_record(data)
    for changes in ({key: value}, {"position": POSITION | {part: value}}):
        with suppress(Malformed, IllegalRecord):
            assert all(len(game.board.deck) == 104 for game in read(**changes).replay())
