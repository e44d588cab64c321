"""However a message is framed and cut into packets, it arrives."""

import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.support.players import account, solo_game


def framed(text, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, text, fin).serialize(mask=True)


def ping(echo, length=0):
    return json.dumps({"type": "ping", "echo": echo}).ljust(length).encode()


@pytest.fixture
def socket(site):
    game = solo_game(account())
    return site.game_socket(game, game.player)


def test_any_framing_of_a_message_is_understood(site, socket):
    inner = framed(ping(99))
    packets = [
        [framed(ping(1, 125))],
        [framed(ping(2, 126))],
        [framed(ping(3)) + framed(ping(4))],
        [(cut := framed(ping(5)))[:9], cut[9:]],
        [framed(ping(6)[:5], fin=False), framed(ping(6)[5:], Opcode.CONT)],
        [framed('{"type": "ping", "echo": 7, "é": 0}'.encode())],
        # The rest of a binary frame, which on its own would look like a message.
        [bytes((0x82, 0x80 + len(inner), 0, 0, 0, 0)), inner, framed(ping(8))],
    ]
    for packet in (packet for message in packets for packet in message):
        socket.connection.socket.sendall(packet)
        # A round trip on another connection, so that the server reads each packet by itself.
        assert site.get("/healthz")[0] == 200
    answers = [socket.expect("pong error") for _ in range(9)]
    assert [answer.get("echo") for answer in answers] == [1, 2, 3, 4, 5, 6, 7, None, 8]


def test_text_that_is_not_utf_8_ends_the_connection(socket):
    socket.connection.socket.sendall(framed(b"\xff\xfe"))
    with pytest.raises(ConnectionClosed):
        socket.receive()
