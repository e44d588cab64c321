"""All that a client sends or is sent, as typed structs. docs/protocol.md describes the sockets."""

PROTOCOL_VERSION = 1
