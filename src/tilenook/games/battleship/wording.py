"""The rules that were chosen, in a player's words."""

from tilenook.core.text import counted, listed
from tilenook.games.battleship.options import Options

_VARIANT_WORDS = {
    "salvo:ships": "a shot for each ship",
    "again-on-hit": "a hit shoots again",
    "no-touch": "no touching",
}


def guide(options: Options) -> str:
    parts = _aim(options), _fleet(options), _turns(options), _touching(options)
    return " ".join(filter(None, parts))


def _aim(options: Options) -> str:
    sea = f"a map of {options.size} by {options.size} cells"
    if options.solo:
        return f"A fleet is hidden on {sea}. Sink it in as few shots as you can."
    hide = "Your fleet is hidden for you" if options.setup == "random" else "Hide your fleet"
    return (
        f"{hide} on {sea}, and then take turns to shoot at the other player's. "
        "Whoever first sinks every ship wins."
    )


def _fleet(options: Options) -> str:
    ships = counted(len(options.fleet), "ship")
    if options.rules == "classic":
        cells = "cell" if options.fleet == "1" else "cells"
        return (
            f"A fleet has {ships}, of {listed(options.fleet, 'and')} {cells} in a straight line. "
            "A ship sinks when all of its cells are hit, and only then are you told which it was."
        )
    shapes = listed(dict.fromkeys(options.fleet))
    return (
        f"A fleet has {ships} of five cells, shaped like the letter {shapes} and turned any way. "
        "Each hit tells you which shape it struck, but nobody says when a ship has sunk."
    )


def _turns(options: Options) -> str:
    if options.salvo == "ships" and not options.solo:
        return "Each turn you fire one shot for each of your own ships that is still afloat."
    salvo = len(options.fleet) if options.salvo == "ships" else options.salvo
    if salvo > 1:
        return f"Each turn you choose {salvo} cells, and only then learn what they hit."
    return "After a hit you shoot again." * (options.again_on_hit and not options.solo)


def _touching(options: Options) -> str:
    return "Ships may not touch, even at corners." if options.no_touch else "Ships may touch."


def name_variant(variant: str) -> str:
    """Such as "five shapes 20x20, 10 ships, 3 shots a turn"."""
    names = []
    for word in variant.replace("salvo ", "salvo:").split()[2:]:
        if word[0].isdigit() and variant.startswith("course"):
            names.append(counted(sum(map(int, word.split(","))), "ship"))
        elif word[0].isdigit():
            names.append(f"ships of {word.replace(',', ' ')}")
        elif word.startswith("salvo:") and word not in _VARIANT_WORDS:
            names.append(f"{word.removeprefix('salvo:')} shots a turn")
        else:
            names.append(_VARIANT_WORDS.get(word, word))
    return ", ".join([" ".join(variant.split()[:2]).replace("course", "five shapes"), *names])
