"""Static files, served straight from the installed packages with no `collectstatic` step."""

from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from servestatic import ServeStaticASGI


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
    return server
