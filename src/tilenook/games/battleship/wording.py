"""The rules that were chosen, in a player's words."""

import re

from tilenook.core.language import N_, _, ngettext
from tilenook.core.text import listed, sentences
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.text import format_shots

_VARIANT = re.compile(
    r"(?P<rules>course|classic) (?P<map>\d+x\d+)(?: (?P<fleet>\d+(?:,\d+)*))?"
    r"(?: salvo (?:(?P<salvo>\d+)|(?P<for_each>ships)))?"
    r"(?P<again> again-on-hit)?(?P<apart> no-touch)?(?P<solo> solo)?"
)
"""The key that scores are kept by, which rules.py writes."""
_RULES = {"course": N_("five shapes {map}"), "classic": N_("classic {map}")}
_SWITCHES = {
    "for_each": N_("a shot for each ship"),
    "again": N_("a hit shoots again"),
    "apart": N_("no touching"),
    "solo": N_("solo"),
}


def guide(options: Options) -> str:
    touch = (
        _("Ships may not touch, even at corners.") if options.no_touch else _("Ships may touch.")
    )
    return sentences(
        _aim(options).format(size=options.size), _fleet(options), _turns(options), touch
    )


def name_variant(variant: str) -> str:
    """Such as "five shapes 20x20, 10 ships, 3 shots a turn"."""
    if not (facts := _VARIANT.fullmatch(variant)):
        return variant
    names = [_(_RULES[facts["rules"]]).format(map=facts["map"])]
    if facts["fleet"] and facts["rules"] == "course":
        names.append(_format_ships(sum(map(int, facts["fleet"].split(",")))))
    elif facts["fleet"]:
        names.append(_("ships of {lengths}").format(lengths=" ".join(facts["fleet"].split(","))))
    if facts["salvo"]:
        names.append(_("{shots} a turn").format(shots=format_shots(int(facts["salvo"]))))
    return ", ".join(names + [_(name) for switch, name in _SWITCHES.items() if facts[switch]])


def _aim(options: Options) -> str:
    if options.solo:
        return _(
            "A fleet is hidden on a map of {size} by {size} cells. "
            "Sink it in as few shots as you can."
        )
    if options.setup == "random":
        told = _(
            "Your fleet is hidden for you on a map of {size} by {size} cells. "
            "Take turns to shoot at the other player's."
        )
    else:
        told = _(
            "Hide your fleet on a map of {size} by {size} cells, and then take turns to shoot at "
            "the other player's."
        )
    return sentences(told, _("Whoever first sinks every ship wins."))


def _fleet(options: Options) -> str:
    ships = _format_ships(len(options.fleet))
    if options.rules == "course":
        return _(
            "A fleet has {ships} of five cells, shaped like the letter {letters} and turned any "
            "way. Each hit tells you which shape it struck, but nobody says when a ship has sunk."
        ).format(ships=ships, letters=listed(dict.fromkeys(options.fleet)))
    told = ngettext(
        "A fleet has {ships}, of {lengths} cell in a straight line.",
        "A fleet has {ships}, of {lengths} cells in a straight line.",
        options.hit_points,
    )
    return sentences(
        told.format(ships=ships, lengths=listed(options.fleet, "and")),
        _("A ship sinks when all of its cells are hit, and only then are you told which it was."),
    )


def _turns(options: Options) -> str:
    if options.salvo == "ships" and not options.solo:
        return _("Each turn you fire one shot for each of your own ships that is still afloat.")
    salvo = len(options.fleet) if options.salvo == "ships" else options.salvo
    if salvo > 1:
        return ngettext(
            "Each turn you choose {n} cell.",
            "Each turn you choose {n} cells, and only then learn what they hit.",
            salvo,
        ).format(n=salvo)
    return _("After a hit you shoot again.") if options.again_on_hit and not options.solo else ""


def _format_ships(count: int) -> str:
    return ngettext("{n} ship", "{n} ships", count).format(n=count)
