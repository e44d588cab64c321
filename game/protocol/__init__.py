"""Everything that a client sends or receives, as typed structs.

docs/developers/public/protocol.md describes the sockets.
"""

PROTOCOL_VERSION = 1
