"""The `spider` command. Django is imported only by the subcommands that need it."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from game.engine.errors import Malformed
from game.engine.records import IllegalRecord
from spider_site.cli import bot, coach, deal, manage, puzzles, replay, screen, serve, solve

_SUBCOMMANDS = (serve, deal, replay, solve, bot, coach, screen, puzzles, manage)
_OWN_OPTIONS = ("-h", "--help", "--version")  # any other is `serve`'s


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_OPTIONS):
        arguments.insert(0, "serve")
    try:
        if arguments[0] == "manage":  # argparse would claim Django's own options
            return manage.run(arguments[1:])
        options = _parser().parse_args(arguments)
        status: int = options.run(options)
        sys.stdout.flush()
    except IllegalRecord as error:
        return _fail(error, 1)
    except BrokenPipeError:
        # The reader closed the pipe, as `head` does. Keep Python from flushing again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (Malformed, OSError) as error:
        return _fail(error, 2)
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="spider", description="Multiplayer Spider Solitaire.")
    parser.add_argument("--version", action="version", version=f"spider {version('spider')}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for subcommand in _SUBCOMMANDS:
        name = subcommand.__name__.rpartition(".")[2]
        summary = subcommand.__doc__
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        subcommand.add_arguments(subparser)
        subparser.set_defaults(run=subcommand.run)
    return parser


def _fail(error: Exception, status: int) -> int:
    print(f"spider: {error}", file=sys.stderr)
    return status
