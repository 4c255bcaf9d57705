"""Finding what, on the board or the rack, tells two moves apart."""

from collections.abc import Iterator, Sequence

from tilenook.core.remarks import Phrase
from tilenook.games.scrabble.board import Exchange, Layout, Play, score_play
from tilenook.games.scrabble.coach import reasons
from tilenook.games.scrabble.coach.choices import Choice
from tilenook.games.scrabble.coach.features import (
    TRIPLE_WORD,
    Premium,
    is_lopsided,
    laid,
    mix,
    open_triples,
    premiums_used,
    twins,
)
from tilenook.games.scrabble.coach.habits import joins_words
from tilenook.games.scrabble.coach.reasons import MoveDifference
from tilenook.games.scrabble.coach.remarks import Account
from tilenook.games.scrabble.engine.scoreless import can_end, is_last
from tilenook.games.scrabble.engine.winning import is_late
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.tiles import BLANK, RACK_SIZE

_NOTICEABLE = 2
"""Points of score, leave or reply that can explain a difference."""
_SHARE = 1 / 3
"""How much of a loss a part must account for."""
_WORTH_AN_ESS, _A_FAIR_SCORE, _NO_ACCIDENT = 13, 15, 5
_SELDOM = 0.25
"""The share of a player's plays that may make several words, if they do so only by chance."""
_OF_THE_SCORE = reasons.Outscored, reasons.MissedBingo, reasons.GaveUpTurn
_OF_THE_TILES = (
    *(reasons.SpentBlank, reasons.SpentEss, reasons.MissedExchange),
    *(reasons.KeptUnbalanced, reasons.KeptTwins, reasons.WorseLeave),
)


def differences(
    view: View, played: Choice, better: Choice, loss: float, *, endgame: bool
) -> Iterator[MoveDifference]:
    """Each reason that holds, the plainest first. The last may have no habit."""
    pair, least = (played.outline, better.outline), max(_NOTICEABLE, _SHARE * loss)
    if not endgame and turns_on_ending(view, played, better):
        ending = reasons.EndedBadly if laid(better.move) else reasons.MissedEnding
        yield (ending if is_last(view) else reasons.OfferedEnding)(*pair)
        return
    # Where only the search prefers a move, its score and leave are not what makes it better.
    is_plain = better.worth - played.worth >= least
    is_lost_turn = better.score and not isinstance(played.move, Play)
    if endgame and is_lost_turn:
        yield reasons.PassedAtTheEnd(*pair)
        return
    if endgame:
        yield from _about_a_triple(view, played, better)
        goes_out = isinstance(better.move, Play) and not better.leave and bool(played.leave)
        yield (reasons.MissedGoingOut if goes_out else reasons.WorseEnding)(*pair)
        yield from _about_the_score(view, played, better, least) if is_plain else ()
        return
    if is_lost_turn:
        yield from _about_a_lost_turn(played, better, is_plain)
    spends_blank = better.leave.count(BLANK) > played.leave.count(BLANK)
    if better.worth > played.worth and not spends_blank and _seldom_joins_words(view):
        yield from _about_cross_words(played, better, even_for_a_bingo=True)
    if is_plain:
        yield from _plain_differences(view, played, better, least)
    if better.worth > played.worth:
        yield from _about_a_triple(view, played, better)
        yield from _about_an_exchange(played, better)
        yield from _about_cross_words(played, better) if is_plain else ()
    if played.reply >= least:
        moves = played.move, better.move, None
        mine, other, already = (open_triples(view.board, move, played.premiums) for move in moves)
        yield from (reasons.OpenedTriple(*pair, at) for at in sorted(mine - other - already)[:1])
    if not is_plain and laid(played.move) >= view.bag > laid(better.move) and not view.scores[2:]:
        yield reasons.EmptiedBag(*pair)
    yield reasons.TwoProspects(*pair)


def other_reasons(
    found: Sequence[MoveDifference], played: Choice, better: Choice
) -> tuple[MoveDifference, ...]:
    """Those that may stand in for the first. If that explains most of the loss, so must they."""

    def explains_most(reason: MoveDifference) -> bool:
        gain = (better.score - played.score) * isinstance(reason, _OF_THE_SCORE)
        tiles = (better.leave_value - played.leave_value) * isinstance(reason, _OF_THE_TILES)
        return gain + tiles > (better.value - played.value) / 2

    return tuple(each for each in found[1:] if explains_most(each) or not explains_most(found[0]))


def turns_on_ending(view: View, played: Choice, better: Choice) -> bool:
    """Whether what tells the two apart is that scoreless turns are about to end the game."""
    involved = not laid(played.move) or (is_last(view) and not laid(better.move))
    return can_end(view) and involved and better.win > played.win


def account(view: View, played: Choice, better: Choice, reason: MoveDifference | None) -> Phrase:
    """How the gap in score comes to the loss, unless the reason gives the two outcomes."""
    if isinstance(reason, reasons.WorseEnding):
        return ""
    gain, tiles = better.score - played.score, better.leave_value - played.leave_value
    loss, percents = better.value - played.value, (better.outline.percent, played.outline.percent)
    rest = loss - gain
    outweighs_the_reply = not is_late(view) and abs(tiles) >= abs(played.reply)
    if rest * tiles > 0 and (abs(tiles) >= abs(rest) / 2 or outweighs_the_reply):
        return Account(gain, round(loss), "tiles").phrase
    if not (is_late(view) or can_end(view)):
        return Account(gain, round(loss), "board").phrase
    if percents[0] <= percents[1]:
        return Account(gain, round(loss), "ending").phrase
    is_told = isinstance(reason, reasons.WinsLess)
    return "" if is_told else Account(gain, round(loss), "ending", percents).phrase


def _about_a_lost_turn(played: Choice, better: Choice, is_plain: bool) -> Iterator[MoveDifference]:
    pair = played.outline, better.outline
    if laid(better.move) == RACK_SIZE:
        yield reasons.MissedBingo(*pair)
    if is_plain or not isinstance(played.move, Exchange):
        yield reasons.GaveUpTurn(*pair)


def _plain_differences(
    view: View, played: Choice, better: Choice, least: float
) -> Iterator[MoveDifference]:
    pair = played.outline, better.outline
    gain, tiles = better.score - played.score, better.leave_value - played.leave_value
    of_score = list(_about_the_score(view, played, better, least))
    of_leave = list(_about_the_leave(played, better)) if tiles >= least else []
    if _misses_a_bingo(played, better):
        yield reasons.MissedBingo(*pair)
    # A blank is the dearest thing to lose, and whoever spends it would never have exchanged.
    yield from (each for each in of_leave if isinstance(each, reasons.SpentBlank))
    # Where the play keeps good tiles, the rack was not bad, though an exchange kept better ones.
    is_flawed = "Q" in played.leave or is_lopsided(played.leave, played.tiles)
    is_bad_rack = played.leave_value < _NOTICEABLE or (is_flawed and played.score < _A_FAIR_SCORE)
    yield from _about_an_exchange(played, better) if is_bad_rack else ()
    yield from of_score + of_leave if gain >= tiles else of_leave + of_score


def _about_the_score(
    view: View, played: Choice, better: Choice, least: float
) -> Iterator[MoveDifference]:
    if (gain := better.score - played.score) < least or not played.words:
        return
    about = played.outline, better.outline, _keeps_better(played, better)
    found = list[MoveDifference]()
    is_bingo = _misses_a_bingo(played, better)
    mine, other = _premiums(view, played), _premiums(view, better)
    unused = [each for sign, each in other.items() if sign not in mine]
    # A triple word is what a person should have seen first, whatever else the play does.
    top = max(unused, key=lambda each: (each.sign == TRIPLE_WORD, each), default=None)
    is_triple = bool(top and top.sign == TRIPLE_WORD)
    if top and (is_triple or (top.points >= _SHARE * gain and not is_bingo)):
        found.append(reasons.UnusedPremium(*about, top[1:]))
    across = _cross_points(view, better) - _cross_points(view, played)
    if not (found or is_bingo) and across < _SHARE * gain:
        found.append(reasons.FewerPoints(*about, None))
    is_first = across >= max(_SHARE * gain, top.points if top else 0) and not is_triple
    crossing = _about_cross_words(played, better)
    found = crossing + found if is_first else found + crossing
    yield from found or ([] if is_bingo else [reasons.FewerPoints(*about, None)])


def _about_cross_words(
    played: Choice, better: Choice, *, even_for_a_bingo: bool = False
) -> list[MoveDifference]:
    """Most bingos make a second word, which is seldom why they are missed."""
    if better.score <= played.score or not 0 < len(played.words) < len(better.words):
        return []
    if _misses_a_bingo(played, better) and not even_for_a_bingo:
        return []
    words = tuple(map(better.tiles.spell, better.words[1:]))
    return [
        reasons.FewerWords(played.outline, better.outline, _keeps_better(played, better), words)
    ]


def _misses_a_bingo(played: Choice, better: Choice) -> bool:
    return laid(better.move) == RACK_SIZE > laid(played.move)


def _seldom_joins_words(view: View) -> bool:
    """Whether the player has mostly made one word at a time, for too long to be an accident."""
    joins = joins_words(view)
    return len(joins) >= _NO_ACCIDENT and sum(joins) <= _SELDOM * len(joins)


def _about_an_exchange(played: Choice, better: Choice) -> Iterator[MoveDifference]:
    if isinstance(better.move, Exchange) and not isinstance(played.move, Exchange):
        yield reasons.MissedExchange(played.outline, better.outline)


def _keeps_better(played: Choice, better: Choice) -> bool:
    return bool(better.leave) and better.leave_value >= played.leave_value + 2 * _NOTICEABLE


def _about_a_triple(view: View, played: Choice, better: Choice) -> Iterator[MoveDifference]:
    """Taking one also keeps it from the other player, so it is worth more than its points."""
    if better.score > played.score and better.worth > played.worth:
        mine, other = (_premiums(view, each).get(TRIPLE_WORD) for each in (played, better))
        if other and not mine:
            yield reasons.UnusedPremium(played.outline, better.outline, False, other[1:])


def _premiums(view: View, choice: Choice) -> dict[str, Premium]:
    return premiums_used(view.board, choice.move, choice.tiles, choice.premiums)


def _cross_points(view: View, choice: Choice) -> int:
    if not isinstance(choice.move, Play):
        return 0
    return sum(
        score_play(view.board, choice.move, choice.tiles, Layout(choice.premiums)).points[1:]
    )


def _about_the_leave(played: Choice, better: Choice) -> list[MoveDifference]:
    pair, tiles = (played.outline, better.outline), played.tiles
    mine, other, found = played.leave, better.leave, list[MoveDifference]()
    if other.count(BLANK) > mine.count(BLANK):
        return [reasons.SpentBlank(*pair)]
    is_cheap = laid(played.move) and played.score - better.score < _WORTH_AN_ESS
    if is_cheap and other.count("S") > mine.count("S"):
        found.append(reasons.SpentEss(*pair))
    (vowels, consonants), balanced = mix(mine, tiles), mix(other, tiles)
    if is_lopsided(mine, tiles) and abs(vowels - consonants) > abs(balanced[0] - balanced[1]):
        found.append(reasons.KeptUnbalanced(*pair, vowels, consonants))
    for tile in [tile for tile in twins(mine) if mine.count(tile) > other.count(tile)][:1]:
        found.append(reasons.KeptTwins(*pair, tiles.spell(tile)))
    return found or [reasons.WorseLeave(*pair, round(better.leave_value - played.leave_value))]
