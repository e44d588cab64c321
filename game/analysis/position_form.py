"""The form in which a position is set up by hand. It reads cards as people write them."""

import re
from typing import Any

from django import forms
from django.utils.translation import get_language, gettext, gettext_lazy

from game.engine import visible
from game.engine.board import COLUMN_COUNT, OPENING_FACE_DOWN, Board
from game.engine.cards import CARD_COUNT, RANKS, SUIT_COUNTS, SUITS, Card, ace_to_king
from game.engine.errors import Malformed
from game.engine.views import BoardView, view
from game.engine.visible import VisiblePosition
from game.play.phrases import suits_text

_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_SUITS = {written: suit for suit in SUITS for written in (suit, _SYMBOLS[suit])}
_SUITS |= dict(zip("♤♡♢♧", SUITS, strict=True))
_RANKS = {rank: number for number, rank in enumerate(RANKS, start=1)}
_FRENCH_COURTS = {"J": "V", "Q": "D", "K": "R"}
_RANKS |= {"1": 1, "10": 10} | {french: _RANKS[rank] for rank, french in _FRENCH_COURTS.items()}
_GAPS = r"\s,;.\-–\ufe0e\ufe0f"  # a phone's keyboard puts a variation selector after a suit
_SUIT = f"[{''.join(_SUITS)}]"
# A space may come before a suit, but not before a D, which is also the French Queen.
_CARD = re.compile(rf"(10|[{''.join(_RANKS)}])(?:(?:\s+(?!D))?({_SUIT}))?[{_GAPS}]*")
_MOST_FACE_DOWN = 50


def spelled(card: Card) -> str:
    rank = RANKS[card.rank - 1].replace("T", "10")
    return (_FRENCH_COURTS if get_language() == "fr" else {}).get(rank, rank) + _SYMBOLS[card.suit]


def keys_for_cards() -> dict[str, list[str]]:
    """For buttons, since few keyboards have the suits."""
    ranks = [spelled(card)[:-1] for card in ace_to_king(SUITS[0])]
    return {"ranks": ranks, "suits": list(_SYMBOLS.values())}


def _suit(written: str, suits: int) -> str:
    if written == "C" and get_language() == "fr":
        raise forms.ValidationError(gettext("“C” could be several suits. Use ♠, ♥, ♦ or ♣."))
    if _SUITS[written] not in SUITS[:suits]:
        allowed = " ".join(_SYMBOLS[suit] for suit in SUITS[:suits])
        raise forms.ValidationError(gettext("This game has only %(suits)s.") % {"suits": allowed})
    return _SUITS[written]


def _cards(text: str, suits: int) -> tuple[Card, ...]:
    """With one suit, ranks alone will do."""
    cards, rest = [], re.sub(f"^[{_GAPS}]+", "", text.upper())
    while rest:
        found = _CARD.match(rest)
        if not found or not (found[2] or suits == 1):
            message = gettext("“%(text)s” is not a card. Write a rank and a suit, as in 10♥.")
            raise forms.ValidationError(message % {"text": rest.split()[0][:10]})
        cards.append(Card(_RANKS[found[1]], _suit(found[2] or SUITS[0], suits)))
        rest = rest[found.end() :]
    return tuple(cards)


def _text_field(label: object) -> forms.CharField:
    typing = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
    widget = forms.TextInput(typing)
    return forms.CharField(
        label=str(label), required=False, max_length=5 * CARD_COUNT, widget=widget
    )


class PositionForm(forms.Form):
    """`draft` has what could be read. If the form is valid, it is a position that a game allows."""

    suits = forms.TypedChoiceField(
        label=gettext_lazy("Suits"),
        coerce=int,
        choices=lambda: [(count, suits_text(count)) for count in SUIT_COUNTS],
        widget=forms.RadioSelect,
        initial=4,
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for number, hidden in enumerate(OPENING_FACE_DOWN, start=1):
            names = {"number": number}
            self.fields[f"down{number}"] = forms.IntegerField(
                label=gettext("Face-down cards in column %(number)s") % names,
                required=False,
                min_value=0,
                max_value=_MOST_FACE_DOWN,
                initial=hidden,
            )
            self.fields[f"up{number}"] = _text_field(
                gettext("Face-up cards in column %(number)s") % names
            )
        self.fields["runs"] = _text_field(gettext("Completed runs"))
        self.fields["runs"].help_text = gettext("A suit for each. The stock holds what is left.")

    @classmethod
    def showing(cls, position: VisiblePosition) -> "PositionForm":
        initial: dict[str, object] = {
            "suits": position.suits,
            "runs": " ".join(_SYMBOLS[one] for one in position.runs),
        }
        columns = zip(position.face_down, position.face_up, strict=True)
        for number, (hidden, cards) in enumerate(columns, start=1):
            initial |= {f"down{number}": hidden, f"up{number}": " ".join(map(spelled, cards))}
        return cls(initial=initial)

    def columns(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"down{n}"], self[f"up{n}"]) for n in range(1, COLUMN_COUNT + 1)]

    def draft_view(self) -> BoardView:
        """A column shows only if it fits in the pack. The stock is left out."""
        columns: list[list[Card]] = []
        for hidden, cards in zip(self.draft.face_down, self.draft.face_up, strict=True):
            column = [Card(1, SUITS[0])] * hidden + list(cards)
            columns.append(column if sum(map(len, [*columns, column])) <= CARD_COUNT else [])
        counts = zip(self.draft.face_down, columns, strict=True)
        board = Board.lay_out(columns, [min(hidden, len(one)) for hidden, one in counts], [])
        return view(board, board.face_up())

    def clean(self) -> None:
        given, numbers = self.cleaned_data, range(1, COLUMN_COUNT + 1)
        suits = given.get("suits", 4)
        self.draft = VisiblePosition(
            suits,
            self._runs(suits),
            tuple(given.get(f"down{number}") or 0 for number in numbers),
            tuple(self._column(f"up{number}", suits) for number in numbers),
        )
        if not self.errors:
            try:
                self.draft.board()
            except Malformed as fault:
                self._explain(fault)

    def _column(self, field: str, suits: int) -> tuple[Card, ...]:
        try:
            return _cards(self.cleaned_data.get(field, ""), suits)
        except forms.ValidationError as error:
            self.add_error(field, error)
            return ()

    def _runs(self, suits: int) -> str:
        written = re.sub(f"[{_GAPS}]", "", self.cleaned_data.get("runs", "").upper())
        try:
            if not set(written) <= set(_SUITS):
                raise forms.ValidationError(gettext("Write a suit for each run, as in ♠ ♠ ♥."))
            return "".join(_suit(one, suits) for one in written)
        except forms.ValidationError as error:
            self.add_error("runs", error)
            return ""

    def _explain(self, fault: Malformed) -> None:
        match fault:
            case visible.NothingFaceUp(column=column):
                text = gettext("Give this column a face-up card, or no face-down ones.")
                self.add_error(f"up{column + 1}", text)
            case visible.TooMany(card=card):
                text = gettext("There are too many %(card)s, counting the completed runs.")
                self.add_error(None, text % {"card": spelled(card)})
            case visible.WrongTotal(cards=cards):
                text = gettext(
                    "The columns and completed runs hold %(count)s cards. With rows of ten left "
                    "in the stock, they must hold 54, 64, 74, 84, 94 or 104."
                )
                self.add_error(None, text % {"count": cards})
            case _:
                text = gettext("A column ends with a whole run. Move it to the completed runs.")
                self.add_error(None, text)
