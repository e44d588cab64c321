"""413 for a request body past the limit, before it is kept, however it is framed."""

import logging
from typing import Any

from daphne import http_protocol
from django.conf import settings

logger = logging.getLogger(__name__)

# A client that is still sending sees the answer only if the connection outlasts its upload.
_LINGER_SECONDS = 30


def with_body_limit(pages: Any) -> Any:
    """For servers that pass a body on as it arrives."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        received = 0

        async def refuse() -> None:
            headers, body = _refusal()
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": body})

        async def receive_within_limit() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if not _too_large(received):
                return message
            await refuse()
            return {"type": "http.disconnect"}  # at which Django drops what it has read

        declared = dict(scope["headers"]).get(b"content-length", b"")
        if declared.isdigit() and _too_large(float(declared)):  # `int` refuses very long numbers
            await refuse()
        else:
            await pages(scope, receive_within_limit, send)

    return application


def limit_daphne() -> None:
    """Daphne stores a whole body before it calls the application, and has no hook for a limit."""
    http_protocol.WebRequest = _LimitedRequest


class _LimitedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    _hang_up: Any = None

    def __init__(self, *arguments: Any) -> None:
        # Or Twisted would parse each form too, on the event loop, for nobody to read.
        super().__init__(*arguments, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        if _too_large(length or 0):
            self.requestHeaders.removeHeader(b"expect")  # or "100 Continue" would follow
            self._refuse()
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self._hang_up:
            return
        if _too_large(self.content.tell() + len(data)):
            self.content.close()
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        if self._hang_up:
            self.channel.loseConnection()
        else:
            super().requestReceived(*request_line)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        if self._hang_up and self._hang_up.active():
            self._hang_up.cancel()
        super().connectionLost(reason)

    def _refuse(self) -> None:
        headers, body = _refusal()
        headers.append((b"connection", b"close"))
        self.channel.writeHeaders(b"HTTP/1.1", b"413", b"Content Too Large", headers)
        self.channel.write(body)
        self._hang_up = self.channel.callLater(_LINGER_SECONDS, self.transport.abortConnection)


def _too_large(size: float) -> bool:
    return bool(size >= settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def _refusal() -> tuple[list[tuple[bytes, bytes]], bytes]:
    """Logs it, and gives the answer's headers and body."""
    reason = f"A request's body must be under {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."
    logger.warning("Refused with 413. %s", reason)
    body = f"{reason}\n".encode()
    return [(b"content-type", b"text/plain"), (b"content-length", b"%d" % len(body))], body
