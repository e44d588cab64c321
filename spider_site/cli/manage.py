"""Run one of Django's management commands."""

import argparse
import os
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("arguments", nargs=argparse.REMAINDER)


def run(arguments: list[str]) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    try:
        settings.INSTALLED_APPS  # noqa: B018 (Django would take a bad setting for a missing command)
        execute_from_command_line(["spider manage", *arguments])
    except ImproperlyConfigured as error:
        print(f"spider: {error}", file=sys.stderr)
        return 2
    except OperationalError as error:
        print(f"spider: cannot use the database: {error}", file=sys.stderr)
        return 2
    return 0
