"""Which games count, for whom, and that none counts twice."""

import json
import shutil

import pytest

from tests.players import daily_session, local_session, play_randomly, resumed, start
from tests.stats.support import duel, keep, slid
from tests.support import tilenook
from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.games.scrabble.gcg import write_gcg
from tilenook.stats.overview import overview
from tilenook.store import Store
from tilenook.store.files import add_to, export, read_game


@pytest.fixture
def store():
    return Store()


def bring(store, text, *seats):
    return add_to(store, read_game(text.encode(), "file", {}), seats)


def scores(store):
    return [(score.player, score.score, score.help) for score in store.scores.history()]


def won_and_playing_on(store):
    """A game of 2048 that has just been won, and that counts."""
    match = start(position="1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0")
    match.help.clear()
    (session := local_session(store, match)).play("left")
    return session


def test_an_import_counts_for_nobody_until_a_seat_is_claimed(store):
    record = catalog.export(duel("human", won=True, names=("Ana", "Bo")))
    game_id, _ = bring(store, record)
    resumed(store, game_id).close()
    assert (scores(store), store.imports.unclaimed([game_id])) == ([], {game_id})
    assert bring(store, record, "bo")[1].endswith("which counts for Bo")
    assert (scores(store), store.imports.unclaimed([game_id])) == ([("Bo", 16, ())], set())
    with pytest.raises(BadInput, match="already counts for Bo"):
        bring(store, record, "1")


def test_an_import_that_is_played_to_its_end_here_is_still_nobodys(store):
    session = resumed(store, bring(store, catalog.export(play_randomly(start(), 5)))[0])
    session.resign(0)
    assert scores(store) == []


@pytest.mark.parametrize(("seat", "why"), [("2", "No person played"), ("Cy", 'be 1 for "Ana"')])
def test_only_a_persons_seat_can_be_claimed(store, seat, why):
    with pytest.raises(BadInput, match=why):
        bring(store, catalog.export(duel(won=False)), seat)
    assert store.games.all() == []


def test_a_wrong_score_is_removed_with_its_rating_and_its_seat_can_be_claimed_again(store):
    record = catalog.export(duel("human", won=True, names=("Ana", "Bo")))
    bring(store, record, "Bo")
    keep(store, duel("hard", won=False))
    wrong, rated = (row["id"] for row in json.loads(tilenook("scores", "--json").stdout)["scores"])
    for score_id in wrong, rated:
        tilenook("scores", "--remove", score_id)
    assert (overview(store, "battleship").ratings, store.scores.totals()) == ([], [])
    bring(store, record, "Ana")
    assert scores(store) == [("Ana", 17, ())]
    assert tilenook("scores", "--remove", 99, check=False).returncode == 2


@pytest.mark.parametrize("is_deleted", [False, True])
def test_ones_own_game_counts_once_however_often_it_is_imported(store, is_deleted):
    game_id = keep(store, slid(1))
    record, before = export(store, "last", "record"), scores(store)
    if is_deleted:
        store.games.delete(game_id)
    assert {bring(store, record, *seats)[0] for seats in ([], ["1"], ["1"])} == {game_id}
    assert (len(store.games.all()), scores(store)) == (1, before)


@pytest.mark.parametrize("is_deleted", [False, True])
def test_ones_own_game_does_not_count_again_in_another_format(store, is_deleted):
    game_id = keep(store, match := play_randomly(start("scrabble")))
    if is_deleted:
        store.games.delete(game_id)
    with pytest.raises(BadInput, match=f"already counts, as game {game_id}"):
        bring(store, write_gcg(match.record()), "1")


def test_a_file_is_added_once_and_a_longer_one_gives_its_later_moves(store):
    early = catalog.export(match := play_randomly(start(), 3))
    resume = "2 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 4\n0"
    told = [bring(store, text) for text in (early, early, catalog.export(play_randomly(match, 4)))]
    assert [(game_id, text.split()[0]) for game_id, text in told] == [
        (1, "added"),
        (1, "here"),
        (1, "gave"),
    ]
    assert (store.games.summary(1).moves, {bring(store, resume)[0] for _ in range(2)}) == (7, {2})
    resumed(store, 2).play("left")
    assert bring(store, resume)[0] == store.games.resumable().id == 3


def test_undo_and_redo_leave_one_score(store):
    session = local_session(store, slid(1))
    before = scores(store)
    for _ in range(2):
        session.undo()
        session.redo()
    assert scores(store) == before and len(before) == 1


def test_a_game_that_went_on_and_was_deleted_comes_back_with_its_one_score(store, tmp_path):
    session = won_and_playing_on(store)
    store.back_up(tmp_path / "copy.db")
    while session.outcome.scores == (2048,):
        session.play(session.view(0).legal_moves[0] if session.match.moves > 1 else "continue")
    later = scores(store)
    store.games.delete(session.game_id)
    for _ in range(2):
        store.recover(tmp_path / "copy.db")
    resumed(store, session.game_id).play("continue")
    assert scores(store) == later and later[0][1] > 2048


@pytest.mark.parametrize(
    ("flags", "typed", "marks"),
    [
        ([], "a\ns\nd\nresign\n", []),
        ([], "resign\n", ["unplayed"]),
        (["--seed", 7], "a\ns\nd\nresign\n", ["seed"]),
    ],
)
def test_a_game_that_was_not_played_or_was_chosen_is_not_rated(flags, typed, marks):
    tilenook("2048", *flags, typed=typed)
    listed, stats = (json.loads(tilenook(name, "--json").stdout) for name in ("scores", "stats"))
    assert [score["help"] for score in listed["scores"]] == [marks]
    counted = listed["bests"], stats["2048"]["rating"], stats["2048"]["records"]
    assert list(map(bool, counted)) == [not marks] * 3


def test_a_deal_that_was_seen_before_makes_no_record(store, tmp_path, monkeypatch):
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "friend"))
    friends = catalog.export(play_randomly(daily_session(Store(), "2048").match))
    store.games.delete(bring(store, friends)[0])
    (session := daily_session(store, "2048")).play(session.view(0).legal_moves[0])
    session.resign(0)
    assert [marks for *_, marks in scores(store)] == [("seed",)]


@pytest.mark.parametrize("way", ["import", "recover"])
def test_an_earlier_copy_of_a_deleted_game_leaves_its_score_alone(store, tmp_path, way):
    point = store.games.add(match := play_randomly(start(size="3"), 5), [0])
    early = export(store, "1", "record")
    store.back_up(tmp_path / "early.db")
    store.games.save(play_randomly(match, 9999), point)
    before = scores(store)
    store.games.delete(1)
    bring(store, early, "1") if way == "import" else store.recover(tmp_path / "early.db")
    resumed(store, 1).resign(0)
    assert len(before) == 1 and scores(store) == before


def test_a_friends_daily_game_does_not_take_over_yours(store):
    mine = daily_session(store, "2048")
    theirs = play_randomly(mine.match.copy(), 9999)
    assert bring(store, catalog.export(theirs))[0] == 2
    assert (store.games.load(1)[0].moves, store.games.seats_here(1)) == (0, [0])


def test_a_game_that_was_deleted_before_deals_were_kept_does_not_count_again(store):
    store.games.add(match := play_randomly(start(size="3"), 9999), [0])
    store.games.delete(1)
    with store.database.writing() as db:
        db.execute("DELETE FROM deals")
    with pytest.raises(BadInput, match="already counts"):
        bring(store, catalog.export(match), "1")


def test_an_import_and_a_backup_of_a_game_with_its_own_list_are_one_game(store, home, tmp_path):
    (path := tmp_path / "mine.txt").write_text("cat")
    store.games.add(start("scrabble", lexicon=path), [0])
    record = export(store, "1", "record")
    store.back_up(tmp_path / "copy.db")
    store.database.close()
    shutil.rmtree(home)
    bring(new := Store(), record)
    assert new.recover(tmp_path / "copy.db").known_games == 1
