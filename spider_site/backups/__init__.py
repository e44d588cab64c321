"""Back-ups. Each is one SQLite file, whichever database made it, and goes back into either."""


class BackupError(Exception):
    pass
