from statistics import correlation

import pytest
from msgspec.structs import replace

from tests.games.scrabble.engine.support import (
    EVERY_PLAY,
    QUICK,
    played,
    rules_and_engine,
    small_set,
    view_of,
)
from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.engine import Budget
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.remarks import read_phrase
from tilenook.games.scrabble.board import Exchange, Pass
from tilenook.games.scrabble.engine import casual

BOTS = catalog.spec("scrabble").bots


@pytest.mark.parametrize(
    ("bots", "tiles"),
    [("hard greedy", "english"), ("greedy hard hard", "romanian"), ("hard " * 4, "portuguese")],
)
def test_a_game_in_kernels_is_the_game_through_the_rules(bots, tiles):
    bots = bots.split()
    settings = {"players": len(bots), "tiles": tiles}
    for seed in range(6):
        match, playout = (
            played(bots, seed, **settings),
            rules_and_engine(**settings)[1].play_game(seed, bots),
        )
        seats = [step.seat for step in match.steps()]
        assert playout.outcome == match.outcome
        assert playout.moves == tuple(map(seats.count, range(len(bots))))


def test_games_of_exchanges_and_passes_agree_too(tmp_path):
    settings = small_set(tmp_path, "QAT TAX", "AAAQQTTTXXVVVVVVWWWWWWCCCCCC")
    matches = [played(["hard", "greedy"], seed, **settings) for seed in range(8)]
    playouts = [
        rules_and_engine(**settings)[1].play_game(seed, ["hard", "greedy"]) for seed in range(8)
    ]
    assert [playout.outcome for playout in playouts] == [match.outcome for match in matches]
    assert any(turn.exchanged for match in matches for turn in match.view().history)


def test_other_bots_have_no_short_cut():
    assert rules_and_engine()[1].play_game(1, ["hard", "medium"]) is None


@pytest.mark.parametrize("bots", [["random", "best"], ["easy", "best", "medium", "best"]])
def test_bots_finish_a_game_and_play_it_alike_twice(bots):
    first, second = (played(bots, 3, players=len(bots)) for _ in range(2))
    assert first.events == second.events
    assert bots[first.outcome.winners[0]] == "best"


def test_casual_bots_play_in_other_languages(tmp_path):
    settings = small_set(tmp_path, "ZOT OZT TZO", "OOOOOOTTTTTTZZZZZZ")
    view = view_of("OTZ/", **settings)
    assert rules_and_engine(**settings)[1].choose(view, "easy", Dice(1)).tiles in (
        "ZOT",
        "OZT",
        "TZO",
    )


@pytest.mark.parametrize("bot", BOTS)
def test_a_polite_bot_makes_no_slur_even_as_a_cross_word(bot, monkeypatch):
    rules, engine = rules_and_engine()
    view = view_of("AEHORST/", "6CAT6")
    for _ in range(4):
        words = rules.preview(
            view, engine.choose(view, bot, Dice(2), QUICK, avoid_slurs=True)
        ).words
        assert casual.offensive_words(rules.lexicon).isdisjoint(words)
        banned = casual.offensive_words(rules.lexicon) | {words[-1]}
        monkeypatch.setattr(casual, "offensive_words", lambda _, banned=banned: banned)


def test_a_slur_is_analysed_but_never_hinted_or_called_the_best_move(monkeypatch):
    rules, engine = rules_and_engine()
    view = view_of("ABEJOUX/")
    monkeypatch.setattr(
        casual, "offensive_words", lambda _: frozenset({"JUBE", "BEAUX", "JEUX", "JEU"})
    )
    hinted = engine.hint(view).move
    assert engine.rank(view, QUICK).moves[0].move.split()[1] in casual.offensive_words(
        rules.lexicon
    )
    assert hinted.split()[1] not in casual.offensive_words(rules.lexicon)
    assert engine.appraise(view, rules.read_move(hinted)).cost == 0


@pytest.mark.parametrize("bot", BOTS)
def test_with_no_play_a_bot_exchanges_and_with_no_tiles_it_passes(bot):
    engine = rules_and_engine()[1]
    assert isinstance(engine.choose(view_of("BCDFJQV/"), bot, Dice(0), QUICK), Exchange)
    assert engine.choose(view_of("/"), bot, Dice(0), QUICK) == Pass()


def test_hard_exchanges_a_dreadful_rack_though_it_could_play():
    view = view_of("IIIUUVW/", "6CAT6")
    assert rules_and_engine()[1].rank(view, EVERY_PLAY).moves
    assert isinstance(rules_and_engine()[1].choose(view, "hard", Dice(0)), Exchange)


def test_a_ranking_is_in_order_and_repeats():
    view, engine = view_of("ADEILOV/", "6CAT6"), rules_and_engine()[1]
    ranking = engine.rank(view, QUICK)
    engine.hint(view_of("AEINRST/"))
    assert ranking == engine.rank(view, QUICK) and not ranking.exact
    values = [rated.value for rated in ranking.moves]
    assert values == sorted(values, reverse=True) and len(values) == 50


def test_moves_that_end_the_game_at_once_use_up_the_budget(tmp_path):
    settings = small_set(tmp_path, "AT TA", "AAAATTTTVVVVVVVVVVVVVV")
    rules, _ = rules_and_engine(**settings)
    rounds = []

    def progress(activity, share):
        rounds.append(activity)
        assert rounds.count("Simulating") < 50

    view = view_of("VVVVVVV/", **settings)
    assert catalog.make_engine(rules, progress).rank(replace(view, scoreless=5), QUICK).moves


def test_a_budget_of_seconds_ends():
    assert rules_and_engine()[1].rank(view_of("ADEILOV/", "6CAT6"), Budget(seconds=0.05)).moves


def test_a_hint_names_the_play_and_the_chance_follows_the_score():
    engine = rules_and_engine()[1]
    ahead, behind = (
        engine.hint(view_of("AEINQRU/", "6CAT6", scores)) for scores in ("400/0", "0/400")
    )
    chances = [read_phrase(hint.said).move.percent for hint in (ahead, behind)]
    assert chances[0] >= 99 and chances[1] <= 1
    assert ahead.advice.startswith(f"Play {ahead.move.split()[0]} ")


def test_a_search_can_be_cancelled_and_the_engine_used_again():
    rules, fresh = rules_and_engine()
    stop = []

    def progress(activity, share):
        if stop and activity == "Simulating":
            raise stop.pop()

    engine, view = catalog.make_engine(rules, progress), view_of("ADEILOV/", "6CAT6")
    stop.append(KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        engine.rank(view)
    assert engine.rank(view, QUICK) == fresh.rank(view, QUICK)


def test_a_finished_game_and_an_unknown_bot_are_refused():
    engine, view = rules_and_engine()[1], played(["hard"] * 2, 1).view()
    assert engine.rank(view).moves == ()
    with pytest.raises(IllegalMove, match="over"):
        engine.hint(view)
    with pytest.raises(BadInput, match="greedy"):
        engine.choose(view_of("AB/"), "clever", Dice(0))


def test_a_leader_values_emptying_the_bag_more_than_a_player_who_is_behind():
    steps = played(["hard", "hard"], 3).steps()
    view = next(step.before for step in steps if step.before.bag < 40)
    rules, engine = rules_and_engine()

    def values(scores):
        moves = engine.rank(replace(view, seat=0, turn=0, scores=scores), Budget(1)).moves
        return {each.move: each.value for each in moves}

    ahead, behind = values((300, 200)), values((200, 300))
    simulated = [move for move in ahead if ahead[move] != behind[move] and move[0] != "-"]
    tiles = [len(rules.read_move(move).tiles) for move in simulated]
    assert correlation(tiles, [ahead[move] - behind[move] for move in simulated]) > 0.3


@pytest.mark.parametrize(("scores", "chance"), [("0/6", 1), ("0/7", 0.5), ("0/8", 0)])
def test_going_out_has_its_result_as_its_chance_without_a_search(scores, chance, tmp_path):
    settings = small_set(tmp_path, "AT ATE", "ATEDAAAAAAAAAA")
    view = view_of("E/D", "7AT6", scores, **settings)
    view = replace(view, bag=0, unseen="D", rack_sizes=(1, 1))
    (ate,) = rules_and_engine(**settings)[1].rank(view, EVERY_PLAY).moves
    assert (ate.value, ate.win) == (7, chance)
