"""A person with something on every screen, and those screens' addresses."""

from tests.coach.support import play, played, reviewed
from tests.people.support import game_between, members
from tests.players import play_randomly, start
from tests.tui.scenes import against_a_bot
from tilenook import catalog
from tilenook.coach.levels import level_for
from tilenook.coach.review_cache import save_review
from tilenook.screens.challenges import challenge
from tilenook.session.open_games import OpenGames

DAY = "2027-01-01"


def furnished():
    """Ana's store, and the addresses."""
    ana, bo = members("Ana", "Bo")
    OpenGames(bo).session(shared := game_between(bo, ana)).play("-")
    challenge(bo, start("battleship"), ["Ana"])
    addresses = ["/", "/today", "/people", "/settings", "/games", "/scores", "/learn"]
    addresses += ["/practice", "/practice/round", "/practice/words", "/practice/cards"]
    addresses += ["/practice/words?anagram=RETAINS", "/practice/quiz?anagram=RETAINS"]
    addresses += [f"/game/{shared}", f"/game/{shared}/review", f"/daily/{DAY}"]
    addresses += ["/analysis/scrabble", "/sheet/scrabble"]
    for game, spec in catalog.GAMES.items():
        ended = played(game, "random", 6 if game == "scrabble" else 400)
        if not ended.finished:
            ended.resign(0)
        ended_id = ana.games.add(ended, [0]).id
        save_review(ana, ended_id, ended, reviewed(ended, level_for(ana, game, ended_id)))
        addresses += [f"/game/{ended_id}{page}" for page in ("", "/review", "/replay", "/retry")]
        addresses += [f"/game/{ended_id}/analysis"] if spec.analysis else []
        addresses += [f"/{page}?game={game}" for page in ("", "progress", "scores")]
        addresses += [f"/new/{game}", f"/daily/{DAY}/{game}"]
    ana.games.add(played("scrabble", "random", 400), [])  # An import, which she could claim.
    shapes = against_a_bot("battleship", salvo="3", no_touch="yes")
    at_one_screen = start("scrabble", players="4", clock="25", challenge="double")
    for match, seats in (
        (shapes, [0]),
        (play_randomly(against_a_bot("battleship"), 20), [0]),
        (at_one_screen, range(4)),
    ):
        addresses.append(f"/game/{ana.games.add(match, seats).id}")
    return ana, addresses


def lessons():
    teaching = ((game, spec.coach) for game, spec in catalog.GAMES.items() if spec.coach.teacher)
    return [f"/learn/{game}/{habit.code}" for game, coach in teaching for habit in coach.habits]


def short_game(game):
    """One that hints soon bring to its end."""
    if game == "2048":
        return start(position="1024,512,256,128/8,16,32,64/4,2,2,0/0,0,0,0")
    if game == "scrabble":
        return play(against_a_bot(game), "greedy", 16)
    return against_a_bot(game, rules="classic", size="6", ships="3,2")
