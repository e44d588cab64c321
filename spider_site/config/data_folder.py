"""The data folder, and the secret key that is kept there when SPIDER_SECRET_KEY is not set."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from spider_site.backups.stored_key import key_in

DATABASE_FILE, KEY_FILE, BACKUPS_FOLDER = "spider.sqlite3", "secret-key", "backups"


def data_folder(given: str) -> Path:
    folder = Path(given or platformdirs.user_data_dir("spider")).expanduser().resolve()
    with _explaining_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def stored_secret_key(data_dir: Path) -> str:
    """Creates the key on first use. Processes that start together all get the same key.

    A lost key is recovered from a back-up, since a new one would sign every guest out.
    """
    path = data_dir / KEY_FILE
    with _explaining_errors(data_dir):
        if not path.exists():
            key = _backed_up_key(data_dir) or secrets.token_urlsafe(50)
            with _draft_key_file(data_dir, key) as draft, suppress(FileExistsError):
                os.link(draft, path)
        if not (key := path.read_text().strip()):
            raise ImproperlyConfigured(f"{path} is empty. Delete it, or put the site's key in it.")
        return key


def _backed_up_key(data_dir: Path) -> str | None:
    """Looks in the database file, which may be a copied back-up, then in back-ups, newest first."""
    dated = sorted((data_dir / BACKUPS_FOLDER).glob("[0-9]*.sqlite3"), reverse=True)
    return next(filter(None, map(key_in, [data_dir / DATABASE_FILE, *dated])), None)


def replace_secret_key(data_dir: Path, key: str) -> None:
    with _draft_key_file(data_dir, key) as draft:
        draft.replace(data_dir / KEY_FILE)


@contextmanager
def _draft_key_file(data_dir: Path, key: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=data_dir) as folder:
        draft = Path(folder, KEY_FILE)
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            file.write(key)
            file.flush()
            os.fsync(file.fileno())
        yield draft


@contextmanager
def _explaining_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        text = f"SPIDER_DATA_DIR must be a folder that this user can write: {folder}"
        raise ImproperlyConfigured(f"{text} ({error.strerror}).") from None
