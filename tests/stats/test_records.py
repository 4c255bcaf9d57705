import json
import shutil
from datetime import timedelta

from tests.players import local_session
from tests.stats.support import duel, keep, slid, worded
from tests.support import ROOT, tilenook
from tilenook.session.plan import Plan, new_match
from tilenook.stats.end_card import standing_rows
from tilenook.stats.overview import overview
from tilenook.store import Store
from tilenook.store.dates import today
from tilenook.store.history import History
from tilenook.store.puzzles import Work


def records(store, game):
    return {best.code: (best.value, best.detail) for best in overview(store, game).records}


def card(store, game, game_id, seats=(0,)):
    return [f"{row.label}: {row.value}" for row in standing_rows(store, game, game_id, seats)]


def test_words_and_bingos_are_records_unless_the_game_had_help():
    store = Store()
    first = keep(store, worded("AEINRST", "8H RAT"))
    assert records(store, "scrabble") == {"score": (6, ""), "word": (6, "RAT")}
    assert not any("record" in line for line in card(store, "scrabble", first))
    helped = keep(store, worded("AEQRTUZ", "8D QUARTZ"), "hint", "undo")
    assert card(store, "scrabble", helped) == [
        "Not counted: This game had a hint. This game had an undo. So it sets no record."
    ]
    bingo = keep(store, worded("AEINRST", "8H RETAINS"))
    assert card(store, "scrabble", bingo)[:3] == [
        "New record: Best score: 66, beating 6.",
        "New record: Best word: RETAINS for 66, beating RAT for 6.",
        "New record: Most bingos in a game: 1, beating 0.",
    ]
    equal = keep(store, worded("AEINRST", "8H RETINAS"))
    assert not any("record" in line for line in card(store, "scrabble", equal))
    store.games.delete(bingo)
    assert records(store, "scrabble")["word"] == (66, "RETAINS")
    assert (overview(store, "scrabble").games, overview(store, "scrabble").helped) == (3, 1)


def test_fewest_shots_needs_a_sunk_fleet():
    store = Store()
    keep(store, duel(won=True, misses=9))
    lost = keep(store, duel(won=False))
    assert not any("record" in line for line in card(store, "battleship", lost))
    assert records(store, "battleship") == {"score": (26, "")}
    quick = keep(store, duel("human", won=False, misses=2, names=("Ana", "Bo")))
    assert card(store, "battleship", quick, (0, 1)) == [
        "New record: Bo: Fewest shots: 19, beating 26."
    ]


def test_help_after_the_end_neither_spoils_a_record_nor_raises_it():
    store, match = Store(), slid(1, 20)
    session = local_session(store, match)
    before = records(store, "2048")
    session.undo()
    while not session.outcome.finished:
        session.play(session.view(0).legal_moves[0])
    assert session.outcome.max_tile > before["tile"][0]
    assert records(store, "2048") == before


def test_a_deleted_games_record_comes_back_from_a_backup(tmp_path, monkeypatch):
    store = Store()
    store.games.delete(keep(store, worded("AEINRST", "8H RETAINS")))
    store.back_up(tmp_path / "backup.db")
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "other"))
    keep(other := Store(), worded("AEINRST", "8H RAT"))
    other.recover(tmp_path / "backup.db")
    assert records(other, "scrabble")["word"] == (66, "RETAINS")


def test_the_command_counts_the_games_of_release_1(home):
    home.mkdir()
    shutil.copy(ROOT / "tests/released/1/tilenook.db", home)
    stats, store = json.loads(tilenook("stats", "--json").stdout), Store()
    assert list(stats) == ["2048", "scrabble", "battleship"]
    held = {(each["code"], each["value"]) for found in stats.values() for each in found["records"]}
    assert held >= {("tile", 64), ("word", 16), ("score", 96)}
    for game, found in stats.items():
        assert found["games"] == sum(not score.help for score in store.scores.history(game))
    assert "Largest tile" in tilenook("stats", "2048").stdout


def test_stats_tell_each_games_streak():
    store, solved = Store(), Work(results=("solved",), is_over=True, on_its_day=True)
    for ago, game in (0, "2048"), (1, "2048"), (2, "scrabble"):
        store.puzzles.save(today() - timedelta(ago), game, solved)
    told = json.loads(tilenook("stats", "--json").stdout)
    assert told["2048"]["streaks"] == {"current": 2, "longest": 2}
    assert told["scrabble"]["streaks"] == {"current": 0, "longest": 1}
    assert "2 days" in tilenook("stats", "2048").stdout
    assert store.puzzles.streaks() == (3, 3)


def test_a_draw_stays_half_a_win_when_its_game_is_deleted():
    store, match = Store(), new_match(Plan("scrabble", opponents=("best",)), 0)
    for _ in range(6):
        match.play("-")
    store.games.delete(store.games.add(match, [0]).id)
    assert [score.result for score in store.scores.history()] == ["drawn"]
    assert [(each.count, each.won) for each in store.scores.totals()] == [(1, 0)]
    assert History(store, "scrabble").duels([match.rules.variant], 1)[0][1] == ("best", 0.5)
