"""Static files, served straight from the installed packages with no `collectstatic` step."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI

_PATHSEND = "http.response.pathsend"


class CachedUrlStorage(StaticFilesStorage):
    """Works out each file's URL once, since a page may link to icons.svg fifty times."""

    def __init__(self) -> None:
        super().__init__()
        self.url = lru_cache(super().url)  # type: ignore[method-assign]


def with_static_files(pages: Any) -> Any:
    server = ServeStaticASGI(
        pages,
        autorefresh=settings.DEBUG,
        max_age=3600,
        immutable_file_test=rf"^{settings.STATIC_URL}built/(?!manifest)",
    )
    for app in apps.get_app_configs():
        if (folder := Path(app.path, "static")).is_dir():
            server.add_files(folder, settings.STATIC_URL)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        """Offers ASGI's pathsend extension, without which ServeStatic starts a thread per file."""

        async def send_whole(message: Any) -> None:
            if message["type"] == _PATHSEND:
                content = Path(message["path"]).read_bytes()  # noqa: ASYNC240
                message = {"type": "http.response.body", "body": content}
            await send(message)

        await server(scope | {"extensions": {_PATHSEND: {}}}, receive, send_whole)

    return application
