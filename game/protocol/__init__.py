"""All that a client sends or is sent, as typed structs.

docs/developers/public/protocol.md describes the sockets.
"""

PROTOCOL_VERSION = 1
