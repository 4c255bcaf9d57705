"""Challenges: the rules, the bots, the coach and GCG."""

import pytest
from msgspec.structs import replace

from tests.games.scrabble.gcg.test_gcg import FEW_TILES, PLAYERS, read_gcg
from tests.games.scrabble.support import start, write
from tests.support import outside_data
from tilenook import Game, catalog
from tilenook.coach.practice import exercises_from
from tilenook.coach.practice_round import Round
from tilenook.coach.review import judge
from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.games.scrabble import first_turn, sharing
from tilenook.games.scrabble.board import Accept, Challenge, Exchange, Pass, Play, tiles_on
from tilenook.games.scrabble.definitions import format_meanings
from tilenook.games.scrabble.gcg import write_gcg
from tilenook.games.scrabble.text import format_news
from tilenook.games.scrabble.tile_files import read_tile_file
from tilenook.games.scrabble.tiles import in_order
from tilenook.session.engine_jobs import GradeMove
from tilenook.store import Store

RULES = "single", "double", "five", "ten", "five-per-word"
RACKS = "ACEEQST/DGIOORU"


def after(rule, *moves, racks=RACKS, **settings):
    match = start(racks, challenge=rule, **settings)
    for move in moves:
        match.play(move)
    return match


def test_without_challenges_there_is_nothing_to_challenge():
    with pytest.raises(IllegalMove, match="This game has no challenges"):
        after("void", "8G CAT", "challenge")


@pytest.mark.parametrize("rule", RULES)
def test_a_phony_comes_off_and_its_player_has_seen_no_new_tile(rule):
    match = after(rule, "8G CTA")
    assert (match.view(0).rack, match.view(0).scores) == ("EEQS", (10, 0))
    assert "draws" not in match.events[-1].text
    match.play("challenge")
    view = match.view(0)
    assert (view.rack, view.scores, view.scoreless, view.turn) == ("ACEEQST", (0, 0), 1, 1)
    assert (tiles_on(view.board), view.bag, view.can_challenge) == ("", 86, False)
    assert format_news(match.rules, view, "AB").startswith("B challenged CTA, and was right.")


@pytest.mark.parametrize(
    ("rule", "scores", "turn", "scoreless"),
    [("single", 10, 1, 0), ("double", 10, 0, 1), ("five", 15, 1, 0), ("ten", 20, 1, 0)],
)
def test_a_wrong_challenge_costs_what_the_rule_says(rule, scores, turn, scoreless):
    view = after(rule, "8G CAT", "challenge").view(0)
    assert (view.scores, view.turn, view.scoreless) == ((scores, 0), turn, scoreless)
    assert (len(view.rack), view.can_challenge) == (7, False)


@pytest.mark.parametrize("answer", ["accept", "-", "-DG", "I8 .OO"])
def test_accepting_or_moving_lets_a_phony_stand(answer):
    match = after("double", "8G CAT".replace("CAT", "CET"), answer)
    view = match.view(0)
    assert (view.board[7][6:9], len(view.rack), view.turn) == ("CET", 7, int(answer == "accept"))


def test_a_cross_word_is_enough_and_an_earlier_draw_stays():
    match = after("double", "8G CAT", "9G DOG")
    drawn = match.view(0).rack
    match.play("challenge")
    assert (match.view(0).rack, match.view(1).rack) == (drawn, "DGIOORU")


@pytest.mark.parametrize(
    ("word", "answer", "scores", "finished"),
    [
        ("RETAINS", "accept", (94, 0), True),
        ("RETAINS", "-", (94, 0), True),
        ("RETAINS", "challenge", (99, 0), True),
        ("RETANIS", "accept", (94, 0), True),
        ("RETANIS", "challenge", (0, 0), False),
    ],
)
def test_going_out_can_be_challenged(tmp_path, word, answer, scores, finished):
    tiles = write(tmp_path, "few.txt", FEW_TILES)
    match = after("five", f"8B {word}", racks="AEINRST/OOOOOOX", tiles=tiles)
    with pytest.raises(IllegalMove, match="accept it or challenge it"):
        match.play("9B OX")
    match.play(answer)
    assert (match.outcome.scores, match.finished) == (scores, finished)


def test_nothing_tells_whether_an_open_word_is_good():
    told = set()
    for word in "CAT", "CTA":
        match = after("double", f"8G {word}")
        told |= {format_meanings(match.rules, match.view(), at) for at in [(7, 7), (0, 0)]}
    assert told == {"No meaning is told while the play can still be challenged."}


def test_a_game_replays_when_its_list_has_gone(tmp_path):
    match = after("double", "8G CTA", "challenge", "-", "8G CAT")
    gone = {"lexicon": str(tmp_path / "words.txt"), "lexicon_hash": "0" * 64}
    match.header = replace(match.header, options=match.header.options | gone)
    again = catalog.open_match(match.record())
    assert again.view() == match.view()
    with pytest.raises(BadInput, match=r"words\.txt"):
        again.play("challenge")
    assert again.record() == match.record()


def test_a_game_from_a_view_can_be_challenged():
    game = Game("scrabble", seed=1, challenge="double")
    game.play(f"8G {game.view().rack.replace('?', '')[:5]}")
    assert Game.from_view(game.view(0), seed=2).view(0) == game.view(0)
    imagined = Game.from_view(game.view(), seed=2)
    for each in game, imagined:
        each.play("challenge")
    assert imagined.view() == game.view() and game.view().history[0].withdrawn


def wild_move(match, engine, dice):
    """Good plays, the same with their tiles reversed, exchanges, passes and answers."""
    view, luck = match.view(), dice.below(10)
    if view.can_challenge and (luck < 4 or view.must_answer):
        return dice.choice([Challenge(), Challenge(), Accept()])
    if luck == 4:
        return Exchange(view.rack[:2]) if view.bag >= 7 else Pass()
    move = engine.choose(view, "greedy", dice)
    if luck < 7 and isinstance(move, Play):
        tiles = iter(reversed(move.word.replace(".", "")))
        word = "".join(tile if tile == "." else next(tiles) for tile in move.word)
        return Play(move.row, move.column, move.across, word)
    return move


@pytest.mark.parametrize("seed", range(6))
def test_wild_games_keep_every_tile_and_come_back_from_gcg(seed):
    options = {"players": 2 + seed % 3, "clock": "1+2", "first": "draw", "bingo": 35}
    match = start(seed=seed, challenge=RULES[seed % 5], **options)
    rules, engine, dice = match.rules, catalog.make_engine(match.rules), Dice(seed)
    starter = match.turn
    while not match.finished:
        match.play(wild_move(match, engine, dice), dice.below(9000))
        views = [match.view(seat) for seat in range(rules.seats)]
        assert all(sharing.is_possible(rules, view, match.moves) for view in views)
        held = in_order(tiles_on(views[0].board) + "".join(view.rack for view in views))
        assert all(held.count(tile) <= count for tile, count in rules.tiles.counts.items())
    assert catalog.open_match(match.record()).view(0) == match.view(0)
    text = write_gcg(match.record())
    back = catalog.open_match(read_gcg(text.encode(), {}))
    scores = match.outcome.scores
    assert (back.outcome.scores, back.finished) == (scores[starter:] + scores[:starter], True)
    assert (back.header.warnings, back.rules.variant) == ([], rules.variant)
    assert turns(back) == turns(match) and any(turn.withdrawn for turn in back.view(0).history)
    assert write_gcg(back.record()).split() == text.split()


def turns(match):
    history = match.view(0).history
    return [(t.words, t.score, t.withdrawn, t.lost, t.answer == "challenge") for t in history]


def test_real_records_end_alike_under_a_challenge_rule():
    compared = 0
    for path in sorted(outside_data("gcg").glob("*.gcg")):
        try:
            plain = catalog.open_match(read_gcg(path.read_bytes(), {}))
        except BadInput:
            continue
        club = catalog.open_match(read_gcg(path.read_bytes(), {"challenge": "double"}))
        assert (club.outcome.scores, club.finished) == (plain.outcome.scores, plain.finished), path
        compared += 1
    assert compared > 20


def challenges_made(bot, move, racks=RACKS):
    match = after("double", move, racks=racks)
    engine = catalog.make_engine(match.rules)
    return sum(engine.choose(match.view(), bot, Dice(seed)) == Challenge() for seed in range(40))


def test_hard_cannot_be_bluffed_and_easy_can():
    assert (challenges_made("hard", "8G CEAST"), challenges_made("hard", "8G CESTA")) == (40, 0)
    assert 0 < challenges_made("easy", "8G CEAST") < 20
    assert 0 < challenges_made("easy", "8G CESTA") < 20
    assert (challenges_made("easy", "8G QCST"), challenges_made("easy", "8G CAST")) == (40, 0)


def test_a_review_finds_the_phony_that_stood_the_one_that_did_not_and_a_wrong_challenge():
    moves = "8G CEAST", "challenge", "8G GOUR", "-", "H7 D.", "challenge"
    match = after("double", *moves)
    graded = judge(match, catalog.make_engine(match.rules)).moves
    assert [(move.habit, move.is_finding) for move in graded[:2]] == [("phony", True), ("", False)]
    assert graded[1].grade == "best" and graded[2].is_finding and not graded[2].praise
    assert graded[2].reason.startswith("GOUR is not in the word list. The play stood")
    assert graded[3].reason.startswith("GOUR is not in the word list. A challenge would have")
    assert (graded[3].best, graded[3].is_finding) == ("challenge", True)
    assert graded[5].reason.startswith("The play was good, and the challenge cost the turn.")


def test_a_hint_says_to_challenge_only_a_phony():
    for word, expected in ("CAT", False), ("CTA", True):
        match = after("single", f"8G {word}")
        assert (catalog.make_engine(match.rules).hint(match.view()).move == "challenge") == expected


def test_neither_a_phony_nor_an_acceptance_solves_an_exercise():
    match = after("double", "8G CAT", "-")
    rules, engine = match.rules, catalog.make_engine(match.rules)
    (exercise,) = exercises_from(match, judge(match, engine), [1])
    practice = Round.of(Store(), [exercise])
    for move, told in ("9G DOGIOUR", "not in the word list"), ("accept", "what you play next"):
        tried = GradeMove(exercise.view, move, exercise.level).run(rules, engine, None)
        assert told in practice.judge_move(tried).text
    assert practice.result().startswith("You solved 0")


@pytest.mark.parametrize(
    "lines", ["8G CTA +10 10\n>ann: (challenge) +5 15", "8G CAT +10 10\n>ann: -- -10 0"]
)
def test_a_ruling_from_another_list_is_not_judged_again(lines):
    text = f"{PLAYERS}>ann: ACEEQST {lines}\n"
    match = catalog.open_match(read_gcg(text.encode(), {"challenge": "five"}))
    play, challenge = judge(match, catalog.make_engine(match.rules)).moves
    assert (play.note, challenge.move, challenge.grade) == ("", "challenge", None)


def test_time_can_run_out_on_a_play_that_goes_out(tmp_path):
    tiles = write(tmp_path, "few.txt", FEW_TILES)
    match = after("double", "8B RETAINS", racks="AEINRST/OOOOOOX", tiles=tiles, clock="1")
    match.play("accept", 11 * 60_000)
    back = catalog.open_match(read_gcg(write_gcg(match.record()).encode(), {"tiles": str(tiles)}))
    assert back.outcome == match.outcome and match.outcome.scores == (66, -100)


def test_the_letter_nearest_to_a_starts_whatever_the_order_of_a_tile_file():
    tiles = read_tile_file("mine", "E:30:1 A:30:1")
    draws = [first_turn.draw(tiles, 2, Dice(seed)) for seed in range(10)]
    assert {drawn.tiles[drawn.seat] for drawn in draws} == {"A"}
