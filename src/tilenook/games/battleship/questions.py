"""The questions that set up a game in line mode."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from tilenook.core.chance import Dice
from tilenook.core.dialogue import Console
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.settings import Settings
from tilenook.core.text import is_number, listed, quoted
from tilenook.games.battleship.options import (
    MAX_SIZE,
    MIN_SIZE,
    Options,
    allowance,
    check_pieces,
    check_player,
    configure,
)
from tilenook.games.battleship.pieces import BITMAPS
from tilenook.games.battleship.text import format_shots

Choice = TypeVar("Choice")

YES_OR_NO = {N_("yes"): True, N_("no"): False}
_SETUPS = {N_("manual"): "manual", N_("random"): "random"}


def set_up(console: Console, settings: Settings, dice: Dice) -> Settings:
    """Ask for, or draw, whatever the flags left open, until the players agree to it."""
    course = settings.get("rules", "course").strip().lower() == "course"
    # Wrong flags are refused before any question. The largest map takes every fleet.
    flags = configure({"size": str(MAX_SIZE), **settings} if course else settings)
    wanted = ["size", "pieces"] * course + ["first"] * (not flags.solo)
    still_open = [name for name in wanted if name not in settings]
    setup: str = flags.setup
    if "setup" not in settings and (still_open or not flags.solo):
        setup = ask_option(console, _("Setup: manual or random? (m/r)"), _SETUPS)
    while True:
        if setup == "manual":
            answers = _ask(console, flags, still_open)
        else:
            answers = _draw(dice, flags, still_open)
        chosen = {**settings, "setup": setup, **answers}
        console.say(_describe(configure(chosen)))
        if not still_open or ask_option(console, _("Play with this setup? (yes/no)"), YES_OR_NO):
            return chosen


def ask_option(console: Console, question: str, options: Mapping[str, Choice]) -> Choice:
    """An option is typed in the reader's language or in English, whole or by its first letter."""
    spelled = {
        typed: choice
        for word, choice in reversed([*options.items()])
        for name in (word, _(word).lower())
        for typed in (name, name[0])
    }

    def understand(answer: str) -> Choice:
        if answer.lower() not in spelled:
            words = listed(map(_, options))
            message = _("Unknown option {answer}. Type {words}.")
            raise BadInput(message.format(answer=quoted(answer), words=words))
        return spelled[answer.lower()]

    return console.ask(question, understand)


def _ask(console: Console, flags: Options, still_open: list[str]) -> dict[str, str]:
    answers, size = {}, flags.size
    if "size" in still_open:
        smallest = _smallest_size(flags, still_open)
        size = console.ask(
            _("Map size ({smallest} to {most})").format(smallest=smallest, most=MAX_SIZE),
            partial(_read_size, smallest),
        )
        answers["size"] = str(size)
    if "pieces" in still_open:
        answers["pieces"] = ",".join(map(str, _ask_pieces(console, size)))
    if "first" in still_open:
        first = console.ask(_("First attacker (1 or 2)"), lambda text: check_player(_number(text)))
        answers["first"] = str(first)
    return answers


def _ask_pieces(console: Console, size: int) -> list[int]:
    while True:
        counts: list[int] = []
        for kind in BITMAPS:
            left = allowance(size) - sum(counts)
            question = _("How many {kind} pieces? ({left} left)").format(kind=kind, left=left)
            counts.append(console.ask(question, partial(_read_count, left)) if left else 0)
        try:
            check_pieces(tuple(counts), size)
        except BadInput as error:
            console.say(str(error))
        else:
            return counts


def _draw(dice: Dice, flags: Options, still_open: list[str]) -> dict[str, str]:
    size = flags.size
    if "size" in still_open:
        size = dice.choice(range(_smallest_size(flags, still_open), MAX_SIZE + 1))
    counts = [1] * len(BITMAPS)
    spare = allowance(size) - len(counts) if "pieces" in still_open else 0
    for __ in range(dice.below(spare + 1)):
        counts[dice.below(len(counts))] += 1
    drawn = {"size": size, "pieces": ",".join(map(str, counts)), "first": 1 + dice.below(2)}
    return {name: str(drawn[name]) for name in still_open}


def _smallest_size(flags: Options, still_open: list[str]) -> int:
    pieces = 1 if "pieces" in still_open else sum(flags.pieces)
    return next(size for size in range(MIN_SIZE, MAX_SIZE + 1) if allowance(size) >= pieces)


def _number(text: str) -> int:
    if not is_number(text):
        message = _("{text} is not a number. Type one whole number.")
        raise BadInput(message.format(text=quoted(text)))
    return int(text)


def _read_size(smallest: int, text: str) -> int:
    if not smallest <= (size := _number(text)) <= MAX_SIZE:
        message = _("The size {size} is out of range. Choose from {smallest} to {most}.")
        raise BadInput(message.format(size=size, smallest=smallest, most=MAX_SIZE))
    return size


def _read_count(left: int, text: str) -> int:
    if (count := _number(text)) < 0:
        raise BadInput(_("A count cannot be negative. Choose from 0 to {left}.").format(left=left))
    if count > left:
        raise BadInput(_("Too many pieces: there is room for {left} more.").format(left=left))
    return count


def _describe(options: Options) -> str:
    counts = zip(options.pieces, options.kinds, strict=True)
    fleet = ", ".join(f"{count} {kind}" for count, kind in counts)
    lines = [_("Map: {size}x{size}").format(size=options.size)]
    if options.rules == "course":
        lines.append(_("Pieces: {fleet}").format(fleet=fleet))
    else:
        lines.append(_("Ships: {fleet}").format(fleet=", ".join(options.fleet)))
    if not options.solo:
        lines.append(_("First attacker: player {number}").format(number=options.first))
    if options.salvo == "ships":
        lines.append(_("Salvo: a shot for each of your ships afloat"))
    elif options.salvo > 1:
        lines.append(_("Salvo: {shots} a turn").format(shots=format_shots(options.salvo)))
    if options.again_on_hit:
        lines.append(_("Whoever hits shoots again"))
    if options.no_touch:
        lines.append(_("Pieces may not touch"))
    return "\n  ".join([_("Configuration"), *lines])
