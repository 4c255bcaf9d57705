"""What players are called when they have no name of their own. Records hold these in English."""

import re

from tilenook.core.language import N_, _

OWNER_NAME = N_("Owner")
_LEVELS = {
    "random": N_("Random"),
    "easy": N_("Easy"),
    "medium": N_("Medium"),
    "greedy": N_("Greedy"),
    "hard": N_("Hard"),
    "best": N_("Best"),
}
_BOT = re.compile(rf"(?i:({'|'.join(_LEVELS)}|\d+(?:-common)?)) bot( \d)?")


def level_name(bot: str) -> str:
    if rating := re.fullmatch(r"(\d+)-common", bot):
        return _("{rating}-common").format(rating=rating[1])
    return _(_LEVELS[bot]) if bot in _LEVELS else bot


def bot_name(bot: str) -> str:
    return _("{level} bot").format(level=level_name(bot))


def shown_name(name: str) -> str:
    """A record's name for a player, as the reader is to see it."""
    if seat := re.fullmatch(r"Player (\d)", name):
        return _("Player {number}").format(number=seat[1])
    if (bot := _BOT.fullmatch(name)) and not name[0].islower():
        return bot_name(bot[1].lower()) + (bot[2] or "")
    return _(name) if name == OWNER_NAME else name
