"""The secret key of a site that was given none."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def stored_secret_key(data_dir: Path) -> str:
    """Made on first use. Of several processes that start together, all get the same one."""
    path = data_dir / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft:  # readable by its owner only
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
