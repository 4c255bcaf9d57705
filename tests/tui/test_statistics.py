import re

from tests.coach.support import Scripted
from tests.players import play_randomly, start
from tests.tui.driving import in_loop, running
from tilenook.coach.review import judge
from tilenook.coach.review_cache import save_review
from tilenook.store import Store, scores


@in_loop
async def test_accuracy_is_listed_and_plotted_as_games_are_reviewed():
    store = Store()
    matches = [play_randomly(start(seed=seed)) for seed in range(3)]
    ids = [store.games.add(match, [0]).id for match in matches]
    async with running() as ui:
        await ui.click("Progress")
        await ui.press("s")
        assert "Games 3" in ui.text
        assert "Review a game, and its accuracy" in ui.text
        for at, cost in (0, 12), (2, 0):
            save_review(store, ids[at], matches[at], judge(matches[at], Scripted(*[cost] * 999)))
        await ui.press("enter", "escape")
        assert "Accuracy 68.4" in ui.text
        assert ui.text.index(" 100.0 ") < ui.text.index(" 36.8 ")


@in_loop
async def test_only_the_scores_in_sight_are_read(monkeypatch):
    store, read = Store(), []
    store.scores.add_file("2048", "course 4x4", list(range(1, 5001)))
    decode = scores.read_score
    monkeypatch.setattr(scores, "read_score", lambda entry: read.append(entry) or decode(entry))
    async with running() as ui:
        await ui.click("Progress")
        await ui.press("s")
        assert "Games 5,000  ·  Won 0  ·  Record 5,000  ·  Mean 2,500" in ui.text
        await ui.press("end")
        assert "▸ 1 " in ui.text
    assert 0 < len(read) <= 400


@in_loop
async def test_only_fleets_sunk_without_help_count_in_the_mean_of_shots():
    store = Store()
    resigned, played = (start("battleship", seed, rules="classic") for seed in (3, 1))
    play_randomly(resigned, 20).resign(0)
    store.games.add(resigned, [0, 1])
    async with running() as ui:
        await ui.click("Progress")
        await ui.press("s")
        assert "Games 2  ·  Won 1" in ui.text and "·  Mean" not in ui.text
        assert re.search("Shots +Accuracy +Played +Result +Player", ui.text)
        assert re.search("lost +Player 1", ui.text)
    store.games.add(play_randomly(played), [0, 1])
    helped = play_randomly(start("battleship", seed=2, rules="classic"))
    helped.help.add("hint")
    store.games.add(helped, [0, 1])
    shots, (totals,) = played.outcome.metric[played.outcome.winners[0]], store.scores.totals()
    assert (totals.count, totals.mean, store.scores.trend(totals, 9)) == (6, shots, [shots])
