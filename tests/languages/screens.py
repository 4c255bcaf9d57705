"""A person with something on every screen, and those screens' addresses."""

from tests.coach.support import played, reviewed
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
    addresses += [
        f"/game/{shared}",
        f"/game/{shared}/review",
        f"/daily/{DAY}",
        "/analysis/scrabble",
    ]
    for game, spec in catalog.GAMES.items():
        ended = played(game, "random", 6 if game == "scrabble" else 400)
        if not ended.finished:
            ended.resign(0)
        ended_id = ana.games.add(ended, [0]).id
        save_review(ana, ended_id, ended, reviewed(ended, level_for(ana, game, ended_id)))
        live = start() if game == "2048" else against_a_bot(game)
        addresses += [f"/game/{ana.games.add(live, [0]).id}"]
        addresses += [f"/game/{ended_id}{page}" for page in ("", "/review", "/replay", "/retry")]
        addresses += [f"/{page}?game={game}" for page in ("", "progress", "scores")]
        addresses += [f"/new/{game}", f"/daily/{DAY}/{game}"]
        addresses += [f"/learn/{game}/{spec.coach.habits[0].code}"] if spec.coach.teacher else []
    shooting = play_randomly(against_a_bot("battleship", rules="classic"), 20)
    return ana, [*addresses, f"/game/{ana.games.add(shooting, [0]).id}"]
