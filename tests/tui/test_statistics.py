from tests.coach.support import Scripted
from tests.players import play_randomly, start
from tests.tui.driving import in_loop, running
from tilenook.coach.review import judge
from tilenook.coach.review_cache import save_review
from tilenook.store import Store, scores


@in_loop
async def test_accuracy_is_listed_and_plotted_as_games_are_reviewed():
    store = Store()
    matches = [play_randomly(start(seed=seed, size="3")) for seed in range(3)]
    ids = [store.games.add(match, [0]).id for match in matches]
    async with running() as ui:
        await ui.click("Scores")
        assert "3 games" in ui.text
        assert "Review a game, and its accuracy" in ui.text
        for at, cost in (0, 12), (2, 0):
            save_review(store, ids[at], matches[at], judge(matches[at], Scripted(*[cost] * 999)))
        await ui.press("enter", "escape")
        assert "Accuracy in 2 reviews, mean 68.4" in ui.text
        assert ui.text.index("100.0 accuracy") < ui.text.index("36.8 accuracy")


@in_loop
async def test_only_the_scores_in_sight_are_read(monkeypatch):
    store, read = Store(), []
    store.scores.add_file("2048", "course 4x4", list(range(1, 5001)))
    decode = scores.read_score
    monkeypatch.setattr(scores, "read_score", lambda entry: read.append(entry) or decode(entry))
    async with running() as ui:
        await ui.click("Scores")
        assert "5,000 games  ·  0 won  ·  best 5,000  ·  mean 2,500 points" in ui.text
        await ui.press("end")
        assert "▸ 1 " in ui.text
    assert 0 < len(read) <= 400
