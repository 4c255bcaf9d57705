"""Records and the bots' strength in Scrabble."""

from tilenook.core.language import N_
from tilenook.core.measures import Feat, Ladder, Replay
from tilenook.core.record import Record
from tilenook.games.scrabble.options import ENGLISH_LISTS
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.tiles import RACK_SIZE

FEATS = {"word": N_("Best word"), "bingos": N_("Most bingos in a game")}
_ENGLISH = Ladder(
    N_("two players, in English"),
    {},
    tuple(f"2 players, {lexicon}, english tiles" for lexicon in ENGLISH_LISTS),
    {"random": 496, "easy": 824, "medium": 1500, "greedy": 2015, "hard": 2146, "best": 2234},
    weakest=200,
    strongest_common=1800,
)


def _ladder_in(language: str, title: str, **differing: int) -> Ladder:
    """A person has a rating for each language. Most bots keep their English ones."""
    return _ENGLISH._replace(
        title=title,
        settings={"lexicon": language},
        variants=(f"2 players, {language}, {language} tiles",),
        bots=_ENGLISH.bots | differing,
    )


LADDERS = (
    _ENGLISH,
    _ladder_in("romanian", N_("Romanian"), random=200),
    _ladder_in("portuguese", N_("Portuguese"), random=240, greedy=1920),
)


def feats(position: str, replay: Replay) -> list[Feat]:
    rules: Scrabble
    view: View
    rules, view = replay()
    plays = [t for t in view.history if t.seat == view.seat and t.squares and not t.withdrawn]
    best = max(plays, key=lambda turn: turn.score, default=None)
    bingos = Feat("bingos", sum(len(turn.squares) == RACK_SIZE for turn in plays))
    if best is None:
        return [bingos]
    return [Feat("word", best.score, rules.tiles.spell(best.words[0]).upper()), bingos]


def start_for_bots(record: Record) -> Record:
    return Record(header=record.header)
