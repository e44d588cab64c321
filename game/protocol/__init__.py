"""Every WebSocket message, as typed structs. docs/protocol.md describes the conversations."""

PROTOCOL_VERSION = 1
