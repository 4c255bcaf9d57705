"""The daily puzzles in line mode."""

import sys
from contextlib import suppress
from datetime import date

from tilenook.coach.daily import days
from tilenook.coach.daily.days import GAMES, Day
from tilenook.coach.daily.solving import Solving
from tilenook.core.language import N_, _, language
from tilenook.core.text import sentences
from tilenook.line.console import Console, Leave
from tilenook.store import Store
from tilenook.store.dates import format_day, today

_COMMANDS = N_(
    "board shows the puzzle again, skip leaves it for later, answer gives it up, "
    "and calendar lists this month's days. quit leaves, and every move is saved."
)


class _Skip(Exception):
    pass


def play_puzzles(console: Console, store: Store, day: date) -> None:
    """Each puzzle that is not over, in turn. With none left, the answers again."""
    told = _("Daily puzzles for {day}. Type help for the commands.")
    console.say(told.format(day=Day.read(store, day).title))
    if day != today():
        console.say(_("This day is past, so it does not count for your streak."))
    with suppress(Leave):
        for game in Day.read(store, day).left or GAMES:
            console.say(f"\n{GAMES[game].title}")
            with suppress(_Skip):
                _play(console, store, Solving(store, game, day, language()))
    streaks, squares = store.puzzles.streaks(), sys.stdout.encoding.lower() == "utf-8"
    console.say(f"\n{days.format_streaks(streaks)}")
    if text := Day.read(store, day).share_text(streaks, squares=squares):
        console.say(_("To share, with nothing given away:") + f"\n\n{text}")


def _play(console: Console, store: Store, solving: Solving) -> None:
    puzzle = solving.puzzle

    def show() -> None:
        console.say(puzzle.draw(solving.current.view))

    def understand(answer: str) -> None:
        if answer.lower() == "skip":
            raise _Skip
        if answer.lower() == "answer":
            return solving.give_up()
        return solving.play(puzzle.rules.read_move(answer, solving.current.view))

    console.commands = {
        "help": lambda: console.say(f"{puzzle.goal}\n{puzzle.typing_help}\n{_(_COMMANDS)}"),
        "board": show,
        "calendar": lambda: console.say(_calendar(store, solving.day)),
    }
    console.say(f"{puzzle.goal}\n{puzzle.typing_help}" if solving.phase != "over" else puzzle.goal)
    while solving.phase != "over":
        show()
        if solving.phase == "failed":
            console.say(" ".join(remark.text for remark in solving.remarks()[1:]))
            solving.try_again()
            continue
        told = f"{solving.heading}. {solving.current.status}".strip()
        console.ask(sentences(told, _("Your move")), understand)
        if solving.save_error:
            console.say(solving.save_error)
    if solving.current.result:
        show()
        console.say(solving.current.status)
    console.say(f"{solving.heading}. {puzzle.answer()}")
    console.say("\n".join(f"{n}. {step.text}" for n, step in enumerate(puzzle.steps(), 1)))


def _calendar(store: Store, day: date) -> str:
    month = store.puzzles.between(day.replace(day=1), today())
    lines = [
        f"{each}: {Day(each, month[each]).summary()}"
        for each in sorted(month)
        if (each.year, each.month) == (day.year, day.month)
    ]
    lines = lines or [
        _("You have played no puzzle of {month}.").format(month=format_day(day, "yMMMM"))
    ]
    return "\n".join([*lines, _("To play a past day, run tilenook daily --date YYYY-MM-DD.")])
