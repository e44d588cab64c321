"""Whatever a client sends is read as a message or refused, and nothing else happens."""

import json

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.protocol.common import Error, Message
from game.protocol.decoding import act_id_in, decode
from game.protocol.errors import Refused
from game.realtime.plumbing.back_pressure import frame
from game.realtime.sockets.game import GameConsumer
from game.realtime.sockets.player import PlayerConsumer
from game.realtime.sockets.race import RaceConsumer
from tools.harness.players import account, room, solo_game

DECODERS = [consumer.decoder for consumer in (GameConsumer, RaceConsumer, PlayerConsumer)]

awkward_text = st.text(max_size=8) | st.sampled_from(["\0", "a\0b", "\ud800", "é" * 200, " ", "a"])
numbers = st.integers(-2, 12) | st.sampled_from([2**31, 2**53, 2**63, -(2**63), 10**30])
anything = st.recursive(
    st.none() | st.booleans() | numbers | st.floats() | awkward_text,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(awkward_text, inner, max_size=3),
    max_leaves=6,
)


def shaped_like(kind):
    """Values with the outline of a type of the protocol, and none of its bounds."""
    match kind:
        case msgspec.inspect.UnionType():
            return st.one_of(map(shaped_like, kind.types))
        case msgspec.inspect.StructType(array_like=True):
            return st.tuples(st.just(kind.tag), *(shaped_like(field.type) for field in kind.fields))
        case msgspec.inspect.StructType():
            fields = {field.name: shaped_like(field.type) for field in kind.fields}
            return st.fixed_dictionaries({"type": st.just(kind.tag), **fields})
        case msgspec.inspect.VarTupleType():
            return st.lists(shaped_like(kind.item_type), max_size=14)
        case msgspec.inspect.IntType():
            return numbers
        case msgspec.inspect.StrType():
            return awkward_text
        case _:
            return anything


def near_misses(decoder):
    return shaped_like(msgspec.inspect.type_info(decoder.type)).map(json.dumps)


@st.composite
def damaged(draw, texts):
    text = draw(texts)
    start = draw(st.integers(0, len(text)))
    return text[:start] + draw(awkward_text) + text[start + draw(st.integers(0, 3)) :]


messages = st.one_of(map(near_misses, DECODERS))


@settings(max_examples=400)
@given(st.none() | st.text() | anything.map(json.dumps) | messages | damaged(messages))
@example("[" * 4096)
@example('{"type":"ping","echo":' + "9" * 4000 + "}")
@example('{"type":"\\ud800"}')
def test_any_text_is_a_message_or_a_refusal_that_can_be_sent(text):
    for decoder in DECODERS:
        try:
            message = decode(decoder, text)
        except Refused as refusal:
            sent = json.loads(frame(Error(refusal.code, str(refusal), act_id_in(text))).encode())
            assert sent["code"] == "malformed"
            assert len(sent["message"]) <= 200
        else:
            assert isinstance(message, Message)
            assert decode(decoder, frame(message)) == message


@pytest.mark.parametrize("consumer", [GameConsumer, RaceConsumer, PlayerConsumer])
def test_no_message_breaks_a_live_socket_or_passes_for_an_outage(site, consumer):
    player = account()
    path = {
        GameConsumer: f"/ws/games/{solo_game(player).public_id}/",
        RaceConsumer: f"/ws/races/{room(player, account()).code}/",
        PlayerConsumer: "/ws/player/",
    }[consumer]

    @settings(max_examples=20)
    @given(st.lists(near_misses(consumer.decoder), min_size=8, max_size=8))
    def check(texts):
        socket = site.socket(path, player)
        for text in texts:
            socket.connection.send(text)
        socket.send("ping", echo=1234)
        while socket.receive().get("echo") != 1234:
            pass
        socket.close()
        assert "unavailable" not in [message.get("code") for message in socket.heard]

    check()
