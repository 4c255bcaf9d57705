"""People in a store: their names, links, games with each other, limits and backups."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from tests.coach.support import GCG
from tests.people.support import game_between, members, rows_of
from tests.players import daily_session, local_session, play_randomly, start
from tests.support import locked, tilenook
from tests.tui.driving import in_loop
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.screens.challenges import challenge, challenge_rows
from tilenook.screens.uploads import Uploads
from tilenook.session.engine_client import EngineClient, EngineShare
from tilenook.session.engine_jobs import ReviewGame
from tilenook.session.open_games import OpenGames
from tilenook.store import Store, files, limits
from tilenook.store.devices import SignIn


def people(*arguments, **options):
    return tilenook("people", *arguments, **options)


def finish(game_id, *stores):
    """Each passes in turn."""
    games = OpenGames(Store())
    sessions = [games.as_person(store).session(game_id) for store in stores]
    while (turn := sessions[0].turn) is not None:
        sessions[turn].play("-")


def test_the_commands_add_list_rename_link_and_remove():
    added = json.loads(people("add", "Ștefan  Pop", "ana", "--json").stdout)
    assert [each["name"] for each in added] == ["Ștefan Pop", "ana"]
    people("rename", "ANA", "Ana")
    assert json.loads(people("list", "--json").stdout) == [{"name": "Ana"}, {"name": "Ștefan Pop"}]
    old, new = added[1], json.loads(people("link", "Ana", "--json").stdout)
    old, new = (Store().devices.sign_in_of(each["link"].partition("=")[2]) for each in (old, new))
    assert (old, new) == (None, SignIn(Store().people.find("Ana").id))
    assert people("remove", "Ana", typed="n\n", check=False).returncode == 1
    people("remove", "Ana", typed="y\n")
    assert people("list").stdout == "Ștefan Pop\n"


def test_a_command_with_as_has_only_that_persons_things():
    members("Ana", "Bo")
    tilenook("2048", "--plain", "--as", "ana", typed="a\ns\n")
    counts = [
        len(json.loads(tilenook("games", "--json", *flags).stdout))
        for flags in ([], ["--as", "Ana"], ["--as", "Bo"])
    ]
    assert counts == [0, 1, 0]
    assert "no game 1" in tilenook("export", 1, "--as", "Bo", check=False).stderr
    unknown = tilenook("games", "--as", "Cy", check=False)
    assert unknown.returncode == 2 and "Nobody here is called" in unknown.stderr


@pytest.mark.parametrize(
    ("names", "why"),
    [
        (["Bo", "ANA"], "both be called"),
        (["Bo", "bo "], "both be called"),
        (["Bo", "owner"], "both be called"),
        (["Bo", "x" * 41], "40"),
        (["Zoë", "Zoe\u0308"], "both be called"),
    ],
)
def test_a_list_with_a_bad_name_adds_nobody(names, why):
    (ana,) = members("Ana")
    with pytest.raises(BadInput, match=why):
        ana.people.add(names)
    assert [each.name for each in ana.people.members()] == ["Ana"]


def test_no_secret_of_a_members_is_in_the_store(home):
    (ana,) = members("Ana")
    key = ana.devices.add(ana.person, ana.key, cookie := "c00c1e" * 5, "")
    assert ana.devices.sign_in_of(key).person == ana.person
    kept = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"Ana" in kept and not any(each.encode() in kept for each in (key, ana.key, cookie))
    ana.people.renew_link(ana.person)
    assert (ana.devices.sign_in_of(key), ana.devices.sign_in_of(ana.key)) == (None, None)


def test_a_game_of_three_begins_when_the_last_accepts_and_not_if_one_declines():
    ana, bo, cy = members("Ana", "Bo", "Cy")
    for answer in "declined", "accepted":
        challenge(ana, start("scrabble", players="3"), ["Bo", "Cy"])
        (offer,) = bo.challenges.open()
        assert bo.challenges.answer(offer.id, "accepted") is None
        assert challenge_rows(ana)[0].text == "Waiting for Cy to accept a game of Scrabble."
        game_id = cy.challenges.answer(offer.id, answer)
        if answer == "declined":
            assert (game_id, challenge_rows(bo)) == (None, ())
            assert challenge_rows(ana)[0].text == "Cy declined your game of Scrabble."
    assert cy.challenges.answer(offer.id, "accepted") == game_id  # A second click.
    assert [each.players for each in ana.games.all()] == [("Bo", "Cy", "Ana")]
    assert [each.turns.waiting() for each in (ana, bo, cy)] == [set(), {game_id}, set()]


def test_each_player_gets_their_own_score_and_keeps_the_game_that_the_other_deletes():
    ana, bo = members("Ana", "Bo")
    game_id = game_between(ana, bo)
    with pytest.raises(IllegalMove, match="still playing"):
        ana.games.delete(game_id)
    finish(game_id, ana, bo)
    assert [len(rows_of(each).get("scores", ())) for each in (Store(), ana, bo)] == [0, 1, 1]
    assert list(ana.scores.against_others()) == [(bo.person, "scrabble")]
    ana.games.delete(game_id)
    assert (ana.games.all(), bo.games.load(game_id)[0].finished) == ([], True)


def test_removing_a_person_leaves_nothing_of_theirs_and_the_others_their_games():
    ana, bo = members("Ana", "Bo")
    finish(ended := game_between(ana, bo), ana, bo)
    live = game_between(bo, ana)
    ana.games.add(play_randomly(start(size="3")), [0])
    challenge(bo, start("battleship"), ["Ana"])
    ana.people.remove(ana.person)
    assert rows_of(ana).keys() == {"people"} and "Ana" not in repr(rows_of(ana))
    assert (bo.games.summary(live).winners, bo.turns.waiting()) == ((1,), set())
    assert [each.id for each in bo.games.all()] == [live, ended]
    assert bo.challenges.open() == []
    assert members("Ana")[0].games.all() == []


def test_one_backup_holds_everyone(home, tmp_path):
    ana, bo = members("Ana", "Bo")
    finish(game_between(ana, bo), ana, bo)
    ana.messages.add(game_between(bo, ana), 1, "Your go!", 0)
    ana.games.add(play_randomly(start(size="3")), [0])
    daily_session(bo, "2048").play("left")
    bo.preferences.update("settings", {"zone": "Asia/Tokyo"})

    def things(name):
        store = Store().as_person(Store().people.find(name).id)
        tables = {t: len(rows) for t, rows in rows_of(store).items() if t != "challenges"}
        games = sorted((g.game, g.players, g.moves) for g in store.games.all())
        return tables, games, store.preferences.get("settings")

    before = things("Ana"), things("Bo")
    tilenook("backup", tmp_path / "all.db")
    ana.database.close()
    shutil.rmtree(home)
    members("Cy")  # Ana's number is now another's.
    for _ in range(2):
        tilenook("recover", tmp_path / "all.db")
        assert (things("Ana"), things("Bo")) == before
    assert things("Cy")[1] == [] and Store().games.all() == []
    assert Store().devices.sign_in_of(ana.key) is None


def test_the_day_turns_at_each_persons_own_midnight():
    days = []
    for store, zone in zip(members("Ana", "Bo"), ("Pacific/Kiritimati", "Etc/GMT+12"), strict=True):
        store.preferences.update("settings", {"zone": zone})
        days.append(json.loads(tilenook("daily", "--json", "--as", store.name).stdout)["date"])
    assert days[1] <= f"{datetime.now(UTC):%F}" <= days[0] != days[1]


def test_a_member_has_a_limit_of_open_games_by_every_road_and_the_owner_has_none(monkeypatch):
    monkeypatch.setattr(limits, "GAMES_UNDER_WAY", 2)
    ana, bo = members("Ana", "Bo")
    for store in Store(), Store(), Store(), ana, ana:
        OpenGames(store).begin(start())
    for begin in (
        lambda: OpenGames(ana).begin(start()),
        lambda: game_between(bo, ana),
        lambda: files.add_to(ana, files.read_game(GCG.encode(), "club.gcg", {})),
    ):
        with pytest.raises(IllegalMove, match="Ana has 2 games under way"):
            begin()
    assert (ana.games.count(), bo.games.count()) == (2, 0)


def test_a_members_uploads_are_limited_in_size_and_number():
    uploads = Uploads(limits.upload_allowance())
    with pytest.raises(IllegalMove, match=r"your share of files for now.*in 1 minute"):
        for number in range(200):
            uploads.most_megabytes("import")
            uploads.add("import", f"{number}", b"1")
    assert 75 < number < 85
    uploads = Uploads(limits.upload_allowance())
    assert [uploads.most_megabytes("lexicon") for _ in range(3)] == [8, 8, 8]
    with pytest.raises(IllegalMove, match="your share of files"):  # None of those has ended.
        uploads.most_megabytes("lexicon")


def test_slow_requests_use_up_a_members_share_of_the_server_and_quick_ones_do_not(monkeypatch):
    allowance, clock = limits.server_allowance(), iter([0, 0.05] * 2000 + [0, 61])
    monkeypatch.setattr(limits.time, "thread_time", lambda: next(clock))
    for _ in range(2001):
        with limits.charging_if_slow(allowance):
            pass
    with (
        pytest.raises(IllegalMove, match="your share of the server"),
        limits.charging_if_slow(allowance),
    ):
        pass


@in_loop
async def test_a_review_is_stopped_when_a_members_engine_time_runs_out_and_others_go_on():
    match, engine = play_randomly(start()), EngineClient()
    share = EngineShare(engine, limits.Allowance(1e-6, lambda minutes: "No more."))
    job = ReviewGame(match.record(), "")
    for _ in "while it runs", "before it begins":
        with pytest.raises(IllegalMove, match="No more"):
            await share.ask(match.rules, job)
    assert (await engine.ask(match.rules, job)).moves
    await engine.close()


def test_a_game_that_was_open_when_its_person_was_removed_does_not_come_back():
    (ana,) = members("Ana")
    session = local_session(ana, start("scrabble"))
    ana.people.remove(ana.person)
    with pytest.raises(IllegalMove, match="no longer here"):
        session.play("-")
    assert rows_of(ana).keys() == {"people"}


def test_a_game_between_members_is_never_split_in_two_and_keeps_its_players_if_it_is_lost():
    ana, bo = members("Ana", "Bo")
    here = OpenGames(ana).session(game_id := game_between(ana, bo))
    with ana.database.writing() as db:
        db.execute("DELETE FROM games")
    here.play("-")
    game_id = here.game_id
    assert [each.games.seats_here(game_id) for each in (ana, bo)] == [[0], [1]]
    there = OpenGames(Store().as_person(bo.person)).session(game_id)
    with locked(bo):
        there.play("-")
    here.resign(0)
    there.referee.catch_up()
    assert (there.game_id, there.outcome.finished, there.save_error) == (game_id, True, None)
    assert ana.games.newest_id() == game_id


def test_signing_a_device_out_ends_the_keys_that_it_made_and_nobody_has_seen():
    (ana,) = members("Ana")
    key = ana.devices.add(ana.person, ana.key, "one", "")
    ana.devices.note_use(device := ana.devices.sign_in_of(key).device)
    spare = ana.devices.add(ana.person, key, "two", "")
    ana.devices.sign_out(ana.person, device)
    assert [ana.devices.sign_in_of(each) for each in (key, spare, ana.key)] == [
        None,
        None,
        SignIn(ana.person),
    ]


def test_a_new_name_reaches_the_games_that_are_under_way_and_open():
    ana, bo = members("Ana", "Bo")
    session = OpenGames(ana).session(game_between(ana, bo))
    ana.people.rename(bo.person, "Bob")
    session.referee.catch_up()
    session.play("-")
    assert session.names == bo.games.all()[0].players == ("Ana", "Bob")


def test_a_damaged_game_does_not_stop_a_new_name():
    ana, bo = members("Ana", "Bo")
    damaged, sound = game_between(ana, bo), game_between(ana, bo)
    with bo.database.writing() as db:
        db.execute("UPDATE games SET header = x'7b' WHERE id = ?", (damaged,))
    ana.people.rename(bo.person, "Bob")
    assert OpenGames(ana).session(sound).names == ("Ana", "Bob")
