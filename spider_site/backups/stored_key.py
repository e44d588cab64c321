"""The secret key inside a back-up. Without it, the back-up's sessions would name nobody.

Its table belongs to no model, so earlier releases restore the file all the same.
"""

import sqlite3
from contextlib import closing
from pathlib import Path


def store_key(backup: Path, key: str) -> None:
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute("DROP TABLE IF EXISTS backup_secret_key")
        database.execute("CREATE TABLE backup_secret_key AS SELECT ? AS key", [key])


def key_in(backup: Path) -> str | None:
    """None for a file that is missing, is no back-up, or was made before back-ups held a key."""
    try:
        with closing(sqlite3.connect(f"{backup.absolute().as_uri()}?mode=rw", uri=True)) as file:
            return str(file.execute("SELECT key FROM backup_secret_key").fetchone()[0])
    except sqlite3.DatabaseError:
        return None
