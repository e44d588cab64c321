"""The data folder, and the secret key that it holds for a site that was given none."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def data_folder(given: str) -> Path:
    folder = Path(given or platformdirs.user_data_dir("spider")).expanduser().resolve()
    with _using(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def stored_secret_key(data_dir: Path) -> str:
    """Made on first use. Of several processes that start together, all get the same one."""
    path = data_dir / "secret-key"
    with _using(data_dir):
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft:  # private to its owner
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()


@contextmanager
def _using(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        text = f"SPIDER_DATA_DIR must be a folder that this user can write: {folder}"
        raise ImproperlyConfigured(f"{text} ({error.strerror}).") from None
