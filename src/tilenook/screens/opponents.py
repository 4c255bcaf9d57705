"""The field of a form that chooses an opponent."""

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.language import N_, _, format_number
from tilenook.core.measures import Ladder
from tilenook.core.settings import Meaning, Setting
from tilenook.core.strength import Strength
from tilenook.session.plan import HUMAN, MATCH, Plan

_BOTS = (
    Meaning("random", N_("Random"), N_("A bot that moves without thinking.")),
    Meaning("easy", N_("Easy"), N_("A bot that plays like a beginner.")),
    Meaning("medium", N_("Medium"), N_("A bot that plays like a sound casual player.")),
    Meaning(
        "greedy", N_("Greedy"), N_("A bot that always takes the most points, and never plans.")
    ),
    Meaning("hard", N_("Hard"), N_("A bot that plays like an expert.")),
    Meaning("best", N_("Best"), N_("The strongest bot. It takes a moment to think ahead.")),
)
_PERSON = Meaning(
    HUMAN, N_("A person"), N_("Someone beside you. You pass the screen to each other.")
)
_LIKENESSES = {
    "easy": N_("A bot that plays like a child who is learning the game."),
    "medium": N_("A bot that plays like someone who has a game now and then."),
    "best": N_("A bot that plays like a keen player who seldom slips."),
}
"""For the ratings below each of these bots."""
_STEP = 200


def opponent_setting(field: Setting, plan: Plan, ladder: Ladder | None, matched: str) -> Setting:
    """With a ladder it offers strengths, among which the named bots stand, and takes any other."""
    own = [Meaning(bot, bot, _("Your own bot, from the command line.")) for bot in plan.own_bots]
    if ladder is None:
        told = _("A bot, from random up to best, or a human who shares this screen.")
        bots = [each for each in _BOTS if each.value in catalog.spec(plan.game).bots]
    else:
        ratings = ladder.ratings()
        told = _("A bot of any rating from {lowest:,} to {highest:,}.")
        told = told.format(lowest=ratings[0], highest=ratings[-1])
        even = _("A bot that follows your own rating, for an even game. It is now rated {n:,}.")
        bots = [
            Meaning(MATCH, _("Your match"), even.format(n=int(matched))),
            *sorted(_strengths(ladder), key=lambda each: ladder.rating_of(each.value)),
        ]
    meanings = *bots, *own, _PERSON
    choices, metavar = tuple(each.value for each in meanings), "RATING" if ladder else ""
    return replace(field, help=told, choices=choices, metavar=metavar, meanings=meanings)


def _strengths(ladder: Ladder) -> list[Meaning]:
    named = ladder.bots
    found = []
    for bot, title, sentence in (each for each in _BOTS if each.value in named):
        rated = _("{rating:,} {name}").format(rating=named[bot], name=_(title))
        found.append(Meaning(bot, rated if named[bot] in ladder.ratings() else title, sentence))
    for rating in (each for each in ladder.ratings() if each % _STEP == named["medium"] % _STEP):
        if all(abs(rating - other) >= _STEP / 2 for other in named.values()):
            like = next(told for bot, told in _LIKENESSES.items() if rating < named[bot])
            found.append(Meaning(str(rating), format_number(rating), like))
    if rating := ladder.strongest_common:
        title = _("{rating:,} Common words").format(rating=rating)
        told = _("The strongest bot that plays only everyday words and those of two letters.")
        found.append(Meaning(str(Strength(rating, is_common=True)), title, told))
    return found
