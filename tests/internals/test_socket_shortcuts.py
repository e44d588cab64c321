"""Each shortcut does what the library's own way does."""

import asyncio
import socket
from contextlib import closing
from unittest.mock import Mock

import pytest
from autobahn.twisted.websocket import WebSocketServerFactory
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import asyncioreactor, protocol
from twisted.internet.testing import StringTransport
from websockets.frames import Frame, Opcode

from game.internals import socket_shortcuts
from game.internals.socket_shortcuts import ShortcutServer, ShortFrameProtocol

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def framed(text, opcode=Opcode.TEXT, fin=True, mask=True):
    return Frame(opcode, text, fin).serialize(mask=mask)


SHORT = framed(b"move")
PACKETS = {
    "short": [SHORT, SHORT],
    "empty": [framed(b"")],
    "longest short": [framed(b"x" * 125)],
    "shortest long": [framed(b"x" * 126)],
    "two in one packet": [SHORT + SHORT],
    "cut in two": [SHORT[:7], SHORT[7:]],
    "fragments": [framed(b"mo", fin=False), framed(b"ve", Opcode.CONT)],
    "a message amid fragments": [framed(b"mo", fin=False), SHORT],
    "accents": [framed("é".encode())],
    "not UTF-8": [framed(b"\xff\xfe"), SHORT],
    "unmasked": [framed(b"move", mask=False)],
    "after closing": [framed(b"\x03\xe8", Opcode.CLOSE), SHORT],
    "binary that looks like a message": [bytes((0x82, 0x80 + len(SHORT), 0, 0, 0, 0)), SHORT],
}


def opened(kind):
    """A connection past its handshake, which keeps what it receives and sends."""
    connection = kind()
    connection.factory = WebSocketServerFactory()
    connection.factory.setProtocolOptions(openHandshakeTimeout=0, closeHandshakeTimeout=0)
    connection.onConnect = connection.onOpen = lambda *_: None
    connection.onMessage, connection.client_addr = Mock(), None
    connection.makeConnection(StringTransport())
    connection.dataReceived(HANDSHAKE)
    assert connection.state == connection.STATE_OPEN
    connection.transport.clear()
    connection.registerProducer(Mock(), True)  # as the HTTP request before it does
    connection.transport.abortConnection = connection.transport.loseConnection
    return connection


@pytest.mark.parametrize("packets", PACKETS.values(), ids=PACKETS)
def test_the_quick_reader_reads_as_autobahn_does(packets):
    def outcome(kind):
        connection = opened(kind)
        for packet in packets:
            connection.dataReceived(packet)
        return connection.onMessage.mock_calls, connection.transport.value(), connection.state

    assert outcome(ShortFrameProtocol) == outcome(WebSocketProtocol)


@pytest.mark.parametrize("text", ["ack", "é" * 63, "x" * 70_000], ids=len)
def test_a_reply_is_framed_as_daphne_frames_it(text):
    def sent(kind):
        connection, server = opened(WebSocketProtocol), kind(None, ["unused"])
        server.connections = {connection: {}}
        with pytest.raises(StopIteration):  # it has nothing to wait for
            server.handle_reply(connection, {"type": "websocket.send", "text": text}).send(None)
        return connection.transport.value()

    assert sent(ShortcutServer) == sent(Server) == framed(text.encode(), mask=False)


@pytest.mark.parametrize("shortcuts", [False, True])
@pytest.mark.parametrize("size", [10, 3_000_000], ids=["fits the buffer", "overflows it"])
def test_writes_arrive_whole_and_in_order_and_then_the_close(monkeypatch, shortcuts, size):
    parts = [letter * size for letter in (b"a", b"b", b"c")]

    class Writer(protocol.Protocol):
        def connectionMade(self):  # noqa: N802
            self.transport.writeSequence(parts[:2])
            loop.call_soon(self.transport.write, parts[2])
            loop.call_soon(self.transport.loseConnection)

    async def read_to_the_end():
        received = bytearray()
        while chunk := await loop.sock_recv(theirs, 1 << 16):
            received += chunk
        return received

    logging = Mock(wraps=asyncioreactor.callWithLogger)
    monkeypatch.setattr(asyncioreactor, "callWithLogger", logging)
    ours, theirs = socket.socketpair()
    with closing(asyncio.SelectorEventLoop()) as loop, theirs:
        reactor = asyncioreactor.AsyncioSelectorReactor(loop)
        if shortcuts:
            socket_shortcuts.write_eagerly(reactor, loop)
            socket_shortcuts.skip_log_context()
        with ours:
            ours.setblocking(False)
            factory = protocol.Factory.forProtocol(Writer)
            reactor.adoptStreamConnection(ours.fileno(), socket.AF_UNIX, factory)
        theirs.setblocking(False)
        assert loop.run_until_complete(asyncio.wait_for(read_to_the_end(), 30)) == b"".join(parts)
    assert logging.called is not shortcuts


def test_a_closed_connection_does_not_refer_to_itself():
    def refers_to_itself(kind):
        connection = opened(kind)
        connection.onClose = lambda *_: None
        connection.connectionLost(protocol.connectionDone)
        return connection.is_closed.result is connection

    assert refers_to_itself(WebSocketProtocol)
    assert not refers_to_itself(ShortFrameProtocol)
