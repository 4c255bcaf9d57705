"""A game that is typed in. A controller that is opened again stands for a restart."""

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.coach.support import played
from tests.games.scrabble.engine.support import small_set
from tests.screens.paper import OWN_GAME, lines_of, on_paper
from tests.screens.test_controllers import Engine, opened
from tests.support import locked, outside_data
from tilenook import catalog
from tilenook.coach.analysis import Analysis
from tilenook.coach.words import check_may_look
from tilenook.core.errors import BadInput
from tilenook.core.language import CATALOGUE
from tilenook.core.scoresheet import SHEET_TAG, SheetEntry
from tilenook.games.scrabble.gcg import write_gcg
from tilenook.games.scrabble.gcg.syntax import parse_gcg
from tilenook.reading import decode
from tilenook.screens import scoresheet as sheet
from tilenook.screens.addresses import open_screen
from tilenook.screens.uploads import Uploads
from tilenook.screens.visitor import Visitor
from tilenook.session.open_games import OpenGames
from tilenook.store import Store, files
from tilenook.store.database import StoreFailed
from tilenook.store.drills import NewDrill

NEW = "/sheet/scrabble"


def typed(*entries, names=("Ana", "Bo"), earlier=(), **details):
    """An entry may be only its move. The `earlier` ones are on the sheet already."""
    screen = opened(NEW)
    details |= {f"name {number}": name for number, name in enumerate(names, 1)}
    screen.carry_out(sheet.SetDetails(details))
    screen._keeper.set_entries(tuple(earlier))
    for entry in entries:
        screen.carry_out(
            sheet.PutEntry(SheetEntry(move=entry) if isinstance(entry, str) else entry)
        )
    return screen


def saved(screen, seat=None):
    address = screen.carry_out(sheet.SaveSheet(seat)).address
    return opened(address), files.export(Store(), address.split("/")[2], "gcg").encode()


def shown(screen):
    return [(row.move, int(row.total)) for row in screen.state().rows]


def check_round_trip(data, last=99, **details):
    """Only the `last` entries are put one by one, since each has the whole sheet read again."""
    names, entries = on_paper(data)
    earlier, later = entries[:-last], entries[-last:]
    screen, exported = saved(typed(*later, names=names, earlier=earlier, **details))
    assert lines_of(exported) == lines_of(data)
    assert on_paper(exported)[0] == names
    assert [each.note for each in on_paper(exported)[1]] == [each.note for each in entries]
    imported = files.read_game(data, "", details)
    game = Store().games.load(int(screen.state().game_address.split("/")[2]))[0]
    assert (game.outcome, game.view().board) == (imported.outcome, imported.view().board)
    assert files.read_game(exported, "", {}).outcome == imported.outcome


def test_every_kind_of_line_comes_out_as_it_went_in():
    check_round_trip(OWN_GAME.read_bytes())
    assert [row.warning for row in opened("/game/1/sheet").state().rows if row.warning] == [
        "ZEGOD is not in the word list."
    ]


def test_the_real_games_come_out_as_they_went_in():
    paths = sorted(outside_data("gcg").glob("*.gcg"))
    for path in paths:
        tiles = "polish" if "polish" in path.name else "english"
        check_round_trip(path.read_bytes(), 3, tiles=tiles, lexicon="standard")
    assert len(paths) == 30


def test_the_tiles_left_are_offered_and_a_finished_game_counts_for_its_player():
    match = played("scrabble", "greedy", 99)
    *entries, last = on_paper(write_gcg(match.record()).encode())[1]
    screen = typed(*(SheetEntry(move=each.move) for each in entries))
    assert (screen.state().draft.move, screen.state().expected.total) == (last.move, last.total)
    screen, __ = saved(screen, 1)
    (score,) = Store().scores.history()
    assert (score.player, score.score, score.help) == ("Bo", match.outcome.scores[1], ())
    assert catalog.for_review(Store().games.load(1)[0]).finished
    assert opened(NEW).state().is_new and screen.state().own_seat == 1


def test_a_game_ends_with_a_phony_a_lost_challenge_and_tiles_that_are_not_doubled(tmp_path):
    tiles = small_set(tmp_path, "AT", "ZEBRASQUITTINGS")["tiles"]
    screen = typed("8D QUITTIN", "-", "J8 NG", "-", tiles=f"{tiles}", lexicon="enable")
    screen.carry_out(sheet.ChooseEntry(3))
    screen.carry_out(sheet.PutEntry(SheetEntry(move="--")))
    assert screen.state().draft == SheetEntry() and screen.state().players[1].is_to_move
    for move in "-", "8D QUITTING", "(challenge)":
        screen.carry_out(sheet.PutEntry(SheetEntry(move=move)))
    assert screen.state().draft.move == "(ABERSSZ)"
    value = int(screen.state().expected.score) // 2
    screen.carry_out(sheet.PutEntry(SheetEntry(move="(ABERSSZ)", score=f"{value}")))
    exported = saved(screen, 0)[1]
    assert lines_of(exported)[-1] == (1, "(ABERSSZ)", -value)
    assert Store().scores.history()[0].score == lines_of(exported)[-2][2]


def test_a_saved_game_is_corrected_and_still_counts_once():
    names, entries = on_paper(OWN_GAME.read_bytes())
    screen, __ = saved(typed(*entries, names=names), 0)
    screen.carry_out(sheet.ChooseEntry(len(entries) - 1))
    screen.carry_out(sheet.PutEntry(SheetEntry(move="(time) ana pop", score="20")))
    assert not screen.state().download and Store().scores.history()[0].score == 74
    screen, exported = saved(opened("/game/1/sheet"), 0)
    assert exported.count(b"(time)") == 1 and b"(time) -20 54" in exported
    assert [each.score for each in Store().scores.history()] == [54]
    assert [row.has_sheet for row in opened("/games").state().rows] == [True]
    with pytest.raises(BadInput, match="already counts"):
        saved(typed(*entries[:-1], SheetEntry(move="(time) 1", score="20"), names=names), 0)
    assert len(opened(NEW).state().rows) == len(entries) and Store().games.count() == 1


def test_a_game_that_was_played_on_is_not_replaced():
    screen, __ = saved(typed("8D WINDY"))
    match, point = Store().games.load(1)
    match.play("-")
    Store().games.save(match, point)
    for attempt in lambda: saved(screen), lambda: opened("/game/1/sheet"):
        with pytest.raises(BadInput, match="played on"):
            attempt()


def test_a_half_entered_game_and_a_half_typed_line_outlast_a_restart_and_a_correction():
    screen = typed("8D WINDY", "7C GALE")
    screen.carry_out(sheet.DraftEntry(half := SheetEntry("aeq", "e3 ja")))
    screen.carry_out(sheet.ChooseEntry(0))
    screen.carry_out(sheet.DraftEntry(change := SheetEntry(move="8D WINDS", note="Not the Y.")))
    assert opened(NEW).state().draft == change
    (screen := opened(NEW)).carry_out(sheet.PutEntry(change))
    assert shown(opened(NEW)) == [("8D WINDS", 26), ("7C GALE", 16)]
    assert opened(NEW).state().draft == half


def test_lines_that_a_correction_breaks_wait_until_they_are_mended():
    screen = typed("8D WINDY", "7C GALE", "-")
    screen.carry_out(sheet.ChooseEntry(0))
    screen.carry_out(sheet.PutEntry(SheetEntry(move="8H WINDY")))
    state = screen.state()
    assert (state.at, state.draft.move, len(state.rows)) == (1, "7C GALE", 3)
    assert state.comment.text.startswith("Line 2 no longer fits. The word is not connected")
    with pytest.raises(BadInput, match="not connected"):
        saved(screen)
    screen.carry_out(sheet.PutEntry(SheetEntry(move="7G GALE")))
    screen.carry_out(sheet.ChooseEntry(1, inserts=True))
    screen.carry_out(sheet.PutEntry(SheetEntry(move="-2")))
    screen.carry_out(sheet.ChooseEntry(3))
    screen.carry_out(sheet.RemoveEntry())
    assert [(row.player, row.move) for row in screen.state().rows] == [
        ("Ana", "8H WINDY"),
        ("Bo", "exchange 2"),
        ("Ana", "7G GALE"),
    ]


@pytest.mark.parametrize(
    ("entry", "move", "total", "warning"),
    [
        (SheetEntry(move="7c gale"), "7C GALE", 16, ""),
        (SheetEntry(move="7C GAlE"), "7C GAlE", 14, ""),
        (SheetEntry(move="7c gaLe"), "7C GAlE", 14, ""),
        (SheetEntry("?aegxyz", "7c gale"), "7C GAlE", 14, ""),
        (SheetEntry("?oom", "g8 doom"), "G8 DOOM", 8, ""),
        (SheetEntry("?om", "g8 doom"), "G8 DOoM", 7, ""),
        (SheetEntry("?om", "g8 doom", "6"), "G8 DoOM", 6, ""),
        (SheetEntry(move="g8 dom"), "G8 DOM", 7, ""),
        (SheetEntry(move="g8 dmo"), "G8 DMO", 9, "DMO is not in the word list"),
        (
            SheetEntry(move="7C GALE", score="14"),
            "7C GALE",
            14,
            "16, not 14. If a tile was a blank",
        ),
        (SheetEntry(move="7C GALE", total="61"), "7C GALE", 61, "The total comes to 16, not 61."),
        (SheetEntry("ZZ", "7C GALE"), "7C GALE", 16, "cannot make the rack ZZ"),
        (SheetEntry(move="pass"), "pass", 0, ""),
        (SheetEntry(move="(challenge)"), "turn lost", 0, ""),
        (SheetEntry(move="(challenge)", score="10"), "challenge", 42, ""),
    ],
)
def test_an_entry_is_read_as_it_was_meant(entry, move, total, warning):
    row = typed("8D WINDY", entry).state().rows[-1]
    assert (row.move, int(row.total)) == (move, total)
    assert warning in row.warning and bool(warning) == bool(row.warning)


def test_a_word_is_placed_by_its_score_or_else_asked_about():
    screen = typed()
    with pytest.raises(BadInput, match=r"several places, such as 8D \(32\) and 8H \(32\)"):
        screen.carry_out(sheet.PutEntry(SheetEntry(move="windy", score="32")))
    screen = typed("8D WINDY", SheetEntry(move="quaky", score="31"))
    with pytest.raises(BadInput, match=r"where QUEEN makes 99 points. It fits at .*\(\d+\)"):
        screen.carry_out(sheet.PutEntry(SheetEntry(move="queen", score="99")))
    assert shown(screen) == [("8D WINDY", 32), ("H4 QUAKY", 31)]


def test_a_rack_that_has_lost_a_kept_tile_is_pointed_out():
    screen = typed(SheetEntry("DINQVWY", "8D WINDY"), "-", SheetEntry("AEGLRSV", "7C GALE"))
    assert screen.state().comment.text.startswith("Check line 3. The rack lacks Q, which")


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        (SheetEntry(), "Type the move first"),
        (SheetEntry(move="1A CAT"), "not connected"),
        (SheetEntry(move="8D WANDY"), "E8 already holds I"),
        (SheetEntry(move="Z9 CAT"), "off the board"),
        (SheetEntry(move="{name} <b>"), "is no move"),
        (SheetEntry(move="D8 WÜZZ"), "more of Z"),
        (SheetEntry("ABCDEFG", "7C GALE"), "needs L"),
        (SheetEntry("ABCDEFGH", "-"), "more than 7 tiles"),
        (SheetEntry("A1", "-"), "not one of the"),
        (SheetEntry(move="7C GALE", score="ten"), "The score must be a whole number"),
        (SheetEntry(move="-", score="5"), "scores nothing"),
        (SheetEntry(move="--", score="5"), "scored 32 points"),
        (SheetEntry(move="(time) Cy"), "Say who"),
        (SheetEntry(move="(Q)"), "before the game is over"),
        (SheetEntry(move="challenge WINDY"), "if the play came off"),
    ],
)
def test_a_line_that_cannot_be_is_refused_and_changes_nothing(entry, told):
    screen = typed("8D WINDY")
    with pytest.raises(BadInput, match=told):
        screen.carry_out(sheet.PutEntry(entry))
    assert shown(opened(NEW)) == shown(screen) == [("8D WINDY", 32)]


def test_a_line_that_cannot_be_kept_is_refused():
    screen = typed("8D WINDY")
    with locked(screen.store), pytest.raises(StoreFailed):
        screen.carry_out(sheet.PutEntry(SheetEntry(move="-")))
    assert shown(screen) == [("8D WINDY", 32)]


def test_three_players_with_tiles_of_several_letters():
    entries = SheetEntry("ino[ch]", "8g chino"), "-[LL]A", "-"
    screen = typed(*entries, names="ABC", players="3", tiles="spanish", lexicon="enable")
    screen.carry_out(sheet.SetDetails({"name 3": "A"}))
    lines = parse_gcg(decode(saved(screen)[1])).entries
    assert [(line.seat, line.action) for line in lines] == [
        (0, "8G [CH]INO"),
        (1, "-A[LL]"),
        (2, "-"),
    ]


def test_an_uploaded_list_outlasts_the_upload_and_a_page_can_name_no_file(tmp_path):
    store, uploads = Store(), Uploads()
    screen = open_screen(Visitor(store, OpenGames(store), Engine(), uploads=uploads), NEW)
    path = small_set(tmp_path, "AT", "ATATATATATATAT")["lexicon"]
    with pytest.raises(BadInput, match="does not have"):
        screen.carry_out(sheet.SetDetails({"lexicon": str(path)}))
    screen.carry_out(
        sheet.SetDetails({"lexicon": uploads.add("lexicon", "club.txt", b"ZZZ\nCAT\nYO")})
    )
    uploads.take("lexicon", "club.txt", 1)
    screen = typed("8G CAT", "G8 COT")
    assert [row.warning for row in screen.state().rows] == ["", "COT is not in the word list."]
    saved(screen)
    assert "ZZZ" in catalog.for_review(store.games.load(1)[0]).rules.lexicon


def test_a_record_from_elsewhere_cannot_give_its_sheet_other_options():
    saved(typed("8D WINDY"))
    record = Store().games.load(1)[0].record()
    Store().games.delete(1)
    own = json.decode(record.header.tags[SHEET_TAG]) | {"options": {"lexicon": "/elsewhere.txt"}}
    tags = record.header.tags | {SHEET_TAG: json.encode(own).decode()}
    files.add_to(
        Store(), catalog.open_match(replace(record, header=replace(record.header, tags=tags)))
    )
    assert opened("/game/1/sheet").state().board.rules.options.lexicon == "modern"


def test_a_new_sheet_and_an_empty_board_have_the_readers_words(monkeypatch):
    monkeypatch.setattr(CATALOGUE.get(), "code", "ro")
    screen = typed(SheetEntry("?ABCETT", "8G cetăți"), names=())
    assert [(row.move, row.warning) for row in screen.state().rows] == [("8G CETATi", "")]
    saved(screen)
    assert catalog.for_review(Store().games.load(1)[0]).rules.lexicon.name == "romanian"
    analysis = Analysis("scrabble")
    assert analysis.rules.tiles.name == "romanian"
    analysis.set_hands(["A", ""], word_list="modern")
    assert analysis.rules.tiles.name == "english"
    analysis.set_hands(["A", ""], word_list="portuguese")
    assert analysis.rules.tiles.name == "portuguese"


def test_recovery_gives_each_sheet_to_its_own_game(tmp_path, monkeypatch):
    screen, _ = saved(typed("8D WINDY", "7C GALE"), 0)
    screen.carry_out(sheet.PutEntry(SheetEntry(move="E3 JAVELIN")))
    typed("8H QI", names=("Cy", "Di"))
    Store().back_up(backup := tmp_path / "backup.db")
    monkeypatch.setenv("TILENOOK_HOME", f"{tmp_path / 'other'}")
    saved(typed("8H HOUSE", names=("Zed", "Yan")), 0)
    Store().recover(backup)
    lines = [len(shown(opened(path))) for path in ("/game/1/sheet", "/game/2/sheet", NEW)]
    assert lines == [1, 3, 1] and "QI" in shown(opened(NEW))[0][0]


def test_saving_keeps_a_line_that_waits_and_holds_back_no_word():
    screen = typed("8D WINDY", "7C GALE")
    screen.carry_out(sheet.DraftEntry(waiting := SheetEntry(move="E3 JAVELIN", note="Lucky")))
    screen.carry_out(sheet.ChooseEntry(0))
    assert saved(screen, 0)[0].state().draft == waiting
    check_may_look(Store())


def test_a_corrected_game_leaves_no_exercise_of_its_earlier_version():
    screen, _ = saved(typed("8D WINDY", "7C GALE"), 0)
    Store().drills.add([NewDrill("key", 1, "scrabble", "phony", "", b"")])
    saved(screen, 1)
    assert not Store().drills.has("key")
