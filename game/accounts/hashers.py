"""Hashing a password keeps a core busy for a good part of a second, so hashes take turns."""

import os
from threading import BoundedSemaphore

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import close_old_connections, connection

# Half of the cores, which leaves the others to players' moves.
AT_ONCE = max(1, (os.cpu_count() or 1) // 2)

_turns = BoundedSemaphore(AT_ONCE)


class QueuedHasher(PBKDF2PasswordHasher):
    """Django's default hasher, with the same hashes."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        if connection.in_atomic_block:  # on SQLite, every move would wait in the queue too
            return super().encode(password, salt, iterations)
        close_old_connections()  # PostgreSQL's pool is smaller than the queue
        with _turns:
            return super().encode(password, salt, iterations)
