"""Judge each decision of a game by what its player had seen: was it them, or the cards?"""

import argparse

from game.engine.records import Record
from game.mind.coach.lessons import Lesson, lessons_from, states_of
from game.mind.coach.report import Report
from game.mind.purposes import Purpose
from game.percentages import whole_percent
from spider_site.cli.compile_notice import notice_if_compiling
from spider_site.cli.record_files import in_words, last_board, load_record, print_json

_REASONS: dict[Purpose, str] = {
    "run": "completes a run",
    "column": "leaves more columns empty",
    "turn": "turns a card",
    "suit": "builds more in one suit",
    "order": "leaves more cards in order",
    "short": "turns a card in a column that is nearer to being empty",
    "places": "leaves more places for the next card",
    "reach": "leaves cards less deeply covered",
    "ready": "is better placed for the cards that may come next",
    "fill": "fills the empty columns, and then deals",
    "deal": "deals, rather than pay so much to turn a card",
    "on": "plays on, where the game was stopped",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a game record; - is standard input")
    parser.add_argument("--json", action="store_true", help="print every decision")


def run(options: argparse.Namespace) -> int:
    record = load_record(options.file)
    last_board(record)  # raises an error that names the illegal action, if there is one

    from game.mind.coach.coaching import coach  # numba is slow to import

    with notice_if_compiling():
        report = coach(record.opening(), record.actions)
    if options.json:
        print_json(report.as_mapping())
    elif report.decisions:
        _print_for_people(report, record)
    else:
        print("There is no decision to judge.")
    return 0


def _print_for_people(report: Report, record: Record) -> None:
    print(f"Accuracy: {whole_percent(report.accuracy, 100)} out of 100.")
    print(f"Chance of winning at the start: {whole_percent(report.decisions[0].chance)}%.")
    print(f"Luck: {100 * report.luck:+z.0f} points. Skill: {100 * report.skill:+z.0f} points.")
    states = states_of(record.opening(), record.actions)
    for lesson in lessons_from(states, record.actions, report.decisions):
        _print_lesson(lesson)


def _print_lesson(lesson: Lesson) -> None:
    best, left = whole_percent(lesson.chance), whole_percent(lesson.chance - lesson.loss)
    print(f"\nFrom action {lesson.step + 1}, the chance fell from {best}% to {left}%.")
    print(f"A better line {_REASONS[lesson.reason.purpose]}:")
    for action in lesson.better:
        print(f"  {in_words(action)}")
