"""Run one of Django's management commands."""

import argparse
import os


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("arguments", nargs=argparse.REMAINDER)


def run(arguments: list[str]) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(["spider manage", *arguments])
    return 0
