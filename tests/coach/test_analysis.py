"""The analysis board, apart from any screen."""

import re
from collections import Counter

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from tests.coach.support import GCG, engine_for, played
from tests.games.scrabble.engine.support import small_set
from tests.players import start
from tilenook import catalog
from tilenook.coach.analysis import MAX_CHANGES, Analysis, Bookmark, Change
from tilenook.core.chance import Dice
from tilenook.core.engine import Budget, no_progress
from tilenook.core.errors import BadInput
from tilenook.core.remarks import read_phrase
from tilenook.games.scrabble.gcg import read_gcg
from tilenook.reading import decode
from tilenook.session.engine_jobs import CompareMoves, ExplainMove

BOARD = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15"
CAT = f"{BOARD} AEINRST/DEGOQUZ 0/10 0 lex standard;"


def pasted(text=CAT):
    analysis = Analysis("scrabble")
    analysis.paste(text)
    return analysis


def ranked(analysis, engine=None):
    job = CompareMoves(analysis.view, analysis.wanted)
    analysis.take(job.run(analysis.rules, engine or engine_for("scrabble"), no_progress))
    return analysis.rows[analysis.first_row]


def test_tried_plays_are_ranked_among_the_best_with_their_facts():
    analysis = pasted()
    analysis.attempt("8G ...S")
    analysis.attempt("I8 .A")
    latest = ranked(analysis)
    every = engine_for("scrabble").rank(analysis.view, Budget(nodes=0)).moves
    best, tried = analysis.rows[0], [row for row in analysis.rows if row.label == "tried"]
    assert best.candidate.facts["leave"] == "" and best.candidate.facts["score"] > 60
    assert {row.candidate.name for row in tried} == {"8G CATS", "I8 TA"}
    values = [row.candidate.value for row in analysis.rows]
    assert values == sorted(values, reverse=True) and len(values) == 10
    for row in tried:
        static = next(each for each in every if each.move == row.candidate.move)
        assert row.candidate.facts["score"] == static.score
        assert row.place > sum(each.value > static.value for each in every)
        assert row.candidate.facts["win"] < best.candidate.facts["win"]
    assert latest.candidate.facts["leave"] == "EINRST"
    assert f"I8 TA is number {latest.place:,} of " in analysis.describe(latest)


def test_a_tile_that_makes_two_words_is_one_move_however_it_is_written():
    analysis = pasted("15/15/15/15/15/15/15/6CAT6/7T7/15/15/15/15/15/15 O/ 0/10 0 lex standard;")
    analysis.attempt("9H .O")
    analysis.attempt("I8 .O")
    ranked(analysis)
    assert [row.label for row in analysis.rows].count("tried") == 1


def test_an_endgame_is_solved_for_a_tried_play_too(tmp_path):
    match = start(
        "scrabble",
        **{k: str(v) for k, v in small_set(tmp_path, "AT TA CAT CATS", "CATSAAAAAAATTT").items()},
    )
    analysis = Analysis("scrabble", match)
    analysis.paste("15/15/15/15/15/15/15/6CAT6/15/AAAAAAT8/15/15/15/15/15 / 0/0 0")
    analysis.set_hands(["S", "ATT"])
    analysis.attempt("-")
    row = ranked(analysis, catalog.make_engine(analysis.rules))
    best = analysis.rows[0].candidate
    assert (best.name, best.value) == ("8G CATS", 6 + 2 * 3)
    assert row.candidate.value < best.value and "with best play" in analysis.describe(row)
    analysis.play(best.move)
    assert (analysis.scores, analysis.obstacle) == ((12, 0), "The game is over here.")


def test_the_games_move_leads_through_the_record_and_another_branches_off():
    match = played("scrabble", "greedy", 3)
    record, steps = match.record(), list(match.steps())
    analysis = Analysis("scrabble", match, 1)
    row = ranked(analysis)
    assert (row.label, row.candidate.move) == ("played", steps[1].move)
    analysis.play(row.candidate.move)
    assert analysis.view == steps[2].before
    analysis.play(exchange := f"-{analysis.view.rack[:2]}")
    branch = analysis.text
    assert len(analysis.hands[0]) == 7 and not analysis.can_go_forward
    analysis.back()
    assert (analysis.view, analysis.place.tried) == (steps[2].before, (exchange,))
    analysis.play(exchange)
    assert (analysis.text, match.record()) == (branch, record)


def test_a_game_with_challenges_and_a_clock_opens_at_every_turn():
    match = start("scrabble", challenge="double", clock="25", bingo="35", position=CAT)
    for move in "8G ...N", "challenge", "8G ...E":
        match.play(move, 1000)
    analysis = Analysis("scrabble", match)
    assert analysis.warnings == ["The game's move here (8G CATN) cannot be ranked."]
    with pytest.raises(BadInput, match="CATN is not in the word list"):
        analysis.attempt("8G ...N")
    for _ in range(3):
        analysis.forward()
        assert not (analysis.view.can_challenge or analysis.view.clocks)
    analysis.play("-")
    assert list(map(len, analysis.hands)) == [7, 7]
    assert pasted(analysis.text).rules.options.bingo == 35


def test_an_imported_rack_that_is_not_known_can_be_set_or_drawn():
    analysis = Analysis("scrabble", catalog.open_match(read_gcg(decode(GCG.encode()), {})), 1)
    assert analysis.view.rack == "S" and "whole rack" in analysis.warnings[0]
    analysis.fill_hands()
    assert "S" in analysis.view.rack and not analysis.has_short_hand


def test_a_rack_that_was_left_alone_gives_up_a_tile():
    analysis = pasted()
    analysis.set_hands(["q u?", "DEGOQUZ"])
    assert analysis.hands == ["?QU", "DEGOUZ"]


@pytest.mark.parametrize(
    ("command", "argument", "told"),
    [
        ("set_hands", ["ZZ", ""], "There is only 1 Z"),
        ("set_hands", ["CC", ""], "There is only 1 C"),
        ("set_hands", ["Q", "QA"], "There is only 1 Q"),
        ("set_hands", ["ABCDEFGH", ""], "more than 7 tiles"),
        ("set_hands", ["A1", ""], "not one of the"),
        ("set_hands", ["A"], "what each player holds"),
        ("paste", "hello", "A position is a board"),
        ("paste", " ", "Paste a position"),
        ("attempt", "8G ...Z", "The rack has no Z"),
        ("play", "8G ...N", "not in the word list"),
        ("go_to", Bookmark(at=5), "The turn"),
        ("go_to", Bookmark(changes=(Change(),) * (MAX_CHANGES + 1)), "at most"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(command, argument, told):
    analysis = pasted()
    with pytest.raises(BadInput, match=told):
        getattr(analysis, command)(argument)
    assert analysis.text == CAT


def test_tiles_of_several_letters_are_set_ranked_played_and_copied():
    analysis = pasted("/".join(["15"] * 15) + " // 0/0/0 0 ld spanish;")
    analysis.set_hands(["[ch]ino", "CH", ""])
    assert analysis.hands[:2] == ["INO[CH]", "CH"]
    analysis.attempt("8G [CH]IN")
    row = ranked(analysis, catalog.make_engine(analysis.rules))
    assert (row.candidate.name, row.candidate.facts["leave"]) == ("8G CHIN", "O")
    analysis.play(row.candidate.move)
    assert "/6[CH]IN6/" in analysis.text and analysis.text.endswith("ld spanish; lex modern;")
    assert pasted(analysis.text).text == analysis.text


def test_tiles_are_placed_and_taken_off_freely_and_scores_are_set():
    analysis = pasted()
    analysis.play("-")
    for text in "1a qzx", "A14 nO", "8G -.B":
        analysis.place_pieces(text)
    analysis.set_hands(analysis.hands, ["-5", "310"])
    board = "QZX12/15/15/15/15/15/15/7AB6/15/15/15/15/15/n14/O14"
    assert analysis.text == f"{board} DEGOU/AEINRST 310/-5 1 lex standard;"
    assert analysis.turn == 1 and ranked(analysis).candidate.facts["score"] > 0
    analysis.set_hands(analysis.hands, word_list="enable")
    assert analysis.text == f"{board} DEGOU/AEINRST 310/-5 1 lex enable;"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "Type a square"),
        ("CAT", "Type a square"),
        ("1N CAT", "runs off the board"),
        ("20A CAT", "off the board"),
        ("1A CC", "only 2 C"),
        ("1A A?", "blank as its letter"),
        ("1A A%", "not one of the"),
    ],
)
def test_tiles_that_cannot_be_placed_are_refused(text, told):
    with pytest.raises(BadInput, match=told):
        (analysis := pasted()).place_pieces(text)
    assert analysis.text == CAT


def test_each_line_is_kept_at_its_furthest_and_can_be_followed_again():
    analysis = pasted()
    for move in "8G ...S", "-", "-":
        analysis.play(move)
    end = analysis.text
    for _ in range(3):
        analysis.back()
    for _ in range(3):
        analysis.forward()
    assert analysis.text == end
    analysis.back()
    analysis.back()
    analysis.play("-QZ")
    assert list(map(analysis.name_line, analysis.lines)) == [
        "Your position: 8G CATS, exchange QZ",
        "Your position: 8G CATS, pass, pass",
    ]


def explained(analysis, move, engine=None):
    job = ExplainMove(analysis.view, move)
    return job.run(analysis.rules, engine or engine_for("scrabble"), no_progress)


def test_replies_and_bingos_agree_with_a_plain_count():
    """The racks are drawn, and the moves applied, by the rules and not by the kernels."""
    analysis, engine = pasted(), engine_for("scrabble")
    rules, move = analysis.rules, "8G ...S"
    view = replace(analysis.view, shown=UNSET)
    insight, scores, lines, theirs, ours = explained(analysis, move), [], Counter(), 0, 0
    for deal in range(deals := 400):
        state, turns = rules.sample_state(view, dice := Dice(deal)), []
        for __ in range(3):
            mover = rules.view(state, state.mover)
            chosen = engine.choose(mover, "hard", dice) if turns else rules.read_move(move)
            state = rules.apply(state, chosen)
            state = rules.apply_chance(state, rules.roll(state, dice))
            turns.append(state.history[-1])
        scores.append(turns[1].score)
        lines[re.match(r"\d+|[A-O]|-", turns[1].move)[0]] += 1
        theirs, ours = theirs + (len(turns[1].squares) == 7), ours + (len(turns[2].squares) == 7)
    outlook = read_phrase(insight.summary)
    assert outlook.reply == pytest.approx(sum(scores) / deals, abs=4)
    assert outlook.their_bingo == pytest.approx(theirs / deals, abs=0.06)
    assert outlook.own_bingo == pytest.approx(ours / deals, abs=0.08)
    assert outlook.own_bingo > 2 * outlook.their_bingo > 0 and len(insight.sequels) == 5
    for reply in insight.sequels:
        line = re.match(r"\d+|[A-O]", reply.move)[0]
        assert reply.share == pytest.approx(lines[line] / deals, abs=0.07)


def endgame():
    match = played("scrabble", "greedy", 99)
    at = next(step.number for step in match.steps() if step.before.bag == 0)
    return Analysis("scrabble", match, at)


def test_an_endgames_line_can_be_played_and_ends_at_the_moves_value():
    analysis = endgame()
    ranked(analysis)
    seat, rows, place = analysis.turn, analysis.rows, analysis.place
    for row in rows[0], rows[-1]:
        analysis.go_to(place)
        insight = explained(analysis, row.candidate.move)
        for move in row.candidate.move, *(each.move for each in insight.sequels):
            analysis.play(move)
        lead, ending = (
            analysis.scores[seat] - analysis.scores[1 - seat],
            read_phrase(insight.summary),
        )
        assert analysis.turn is None and (ending.lead, ending.is_proven) == (lead, True)
        assert lead == row.candidate.value


def test_two_openings_that_go_down_keep_their_own_letters():
    analysis = pasted("15/" * 14 + "15 ACHIMRT/ 0/0 0 lex standard;")
    tried = [analysis.rules.read_move(text) for text in ("H4 MATCH", "H7 AT")]
    compared = engine_for("scrabble").compare(analysis.view, tried, 1)
    assert {"H4 MATCH", "H7 AT"} <= {candidate.move for candidate in compared.candidates}


def test_a_longer_search_narrows_the_margins():
    analysis, engine = pasted(CAT.replace("AEINRST", "AEGLOUW")), engine_for("scrabble")
    usual, longer = (engine.compare(analysis.view, [], effort) for effort in (1, 5))
    assert 0 < sum(longer.margins[1:]) < 0.7 * sum(usual.margins[1:])
    analysis.take(longer)
    gap = longer.candidates[0].value - longer.candidates[2].value
    assert f"The gap is {gap:.1f} ± {longer.margins[2]:.1f}." in analysis.describe(analysis.rows[2])
