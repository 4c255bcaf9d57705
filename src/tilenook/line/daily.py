"""The daily puzzles in line mode."""

import sys
from contextlib import suppress
from datetime import date

from tilenook.coach.daily import days
from tilenook.coach.daily.days import GAMES, Day
from tilenook.coach.daily.sitting import Sitting
from tilenook.line.console import Console, Leave
from tilenook.store import Store
from tilenook.store.puzzles import today

_COMMANDS = (
    "board shows the puzzle again, skip leaves it for later, answer gives it up, "
    "and calendar lists this month's days. quit leaves, and every move is saved."
)


class _Skip(Exception):
    pass


def play_puzzles(console: Console, store: Store, day: date) -> None:
    """Each puzzle that is not over, in turn. With none left, the answers again."""
    console.say(f"Daily puzzles for {Day.read(store, day).title}. Type help for the commands.")
    if day != today():
        console.say("This day is past, so it does not count for your streak.")
    with suppress(Leave):
        for game in Day.read(store, day).left or GAMES:
            console.say(f"\n{GAMES[game].title}")
            with suppress(_Skip):
                _play(console, store, Sitting(store, game, day))
    streaks, squares = store.puzzles.streaks(), sys.stdout.encoding.lower() == "utf-8"
    console.say(f"\n{days.tell_streaks(streaks)}")
    if text := Day.read(store, day).share_text(streaks, squares=squares):
        console.say(f"To share, with nothing given away:\n\n{text}")


def _play(console: Console, store: Store, sitting: Sitting) -> None:
    puzzle = sitting.puzzle

    def show() -> None:
        console.say(puzzle.draw(sitting.current.view))

    def understand(answer: str) -> None:
        if answer.lower() == "skip":
            raise _Skip
        if answer.lower() == "answer":
            return sitting.give_up()
        return sitting.play(puzzle.rules.read_move(answer, sitting.current.view))

    console.commands = {
        "help": lambda: console.say(f"{puzzle.goal}\n{puzzle.typing_help}\n{_COMMANDS}"),
        "board": show,
        "calendar": lambda: console.say(_calendar(store, sitting.day)),
    }
    console.say(f"{puzzle.goal}\n{puzzle.typing_help}" if sitting.phase != "over" else puzzle.goal)
    while sitting.phase != "over":
        show()
        if sitting.phase == "failed":
            console.say(" ".join(remark.text for remark in sitting.remarks()[1:]))
            sitting.try_again()
            continue
        told = f"{sitting.heading}. {sitting.current.status}".strip()
        console.ask(f"{told} Your move", understand)
        if sitting.trouble:
            console.say(sitting.trouble)
    if sitting.current.result:
        show()
        console.say(sitting.current.status)
    console.say(f"{sitting.heading}. {puzzle.answer()}")
    console.say("\n".join(f"{n}. {step.text}" for n, step in enumerate(puzzle.steps(), 1)))


def _calendar(store: Store, day: date) -> str:
    month = store.puzzles.between(day.replace(day=1), today())
    lines = [
        f"{each}: {Day(each, month[each]).summary()}"
        for each in sorted(month)
        if (each.year, each.month) == (day.year, day.month)
    ]
    lines = lines or [f"You have played no puzzle of {day:%B %Y}."]
    return "\n".join([*lines, "To play a past day, run tilenook daily --date YYYY-MM-DD."])
