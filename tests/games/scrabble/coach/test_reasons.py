from collections import Counter

from tests.games.scrabble.engine.support import EVERY_PLAY, played, rules_and_engine
from tilenook.core.engine import no_progress
from tilenook.core.remarks import say
from tilenook.games.scrabble.board import PREMIUMS, Exchange, Play
from tilenook.games.scrabble.coach import choices, reasons
from tilenook.games.scrabble.coach.comparing import differences
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.tiles import without
from tilenook.games.scrabble.wordlists import everyday_vocabulary, offensive_words


def laid(choice):
    return choice.move.placement if isinstance(choice.move, Play) else {}


def is_true(reason, view, mine, other):
    assert (reason.played, reason.better) == (mine.outline, other.outline)
    match reason:
        case reasons.MissedBingo():
            return len(laid(other)) == 7 > len(laid(mine))
        case reasons.MissedExchange():
            return isinstance(other.move, Exchange) and not isinstance(mine.move, Exchange)
        case reasons.GaveUpTurn():
            return not laid(mine) and other.score > 0
        case reasons.SpentBlank():
            return mine.move.tiles.count("?") > other.move.tiles.count("?")
        case reasons.SpentEss():
            return "S" in mine.move.tiles and "S" in other.leave
        case reasons.FewerWords():
            return other.score > mine.score and len(other.words) > max(len(mine.words), 1)
        case reasons.FewerPoints(premium=None):
            return other.score > mine.score
        case reasons.FewerPoints(premium=((row, column), sign)):
            is_new = (row, column) in laid(other).keys() - laid(mine).keys()
            return other.score > mine.score and is_new and PREMIUMS[row][column] == sign
        case reasons.KeptUnbalanced(vowels=vowels, consonants=consonants):
            letters = mine.leave.replace("?", "")
            return vowels == sum(map(letters.count, "AEIOU")) == len(letters) - consonants
        case reasons.KeptTwins(letter=letter):
            return mine.leave.count(letter) > max(other.leave.count(letter), 1)
        case reasons.WorseLeave():
            return other.leave_value > mine.leave_value and other.leave != mine.leave
        case reasons.OpenedTriple(square=(row, column)):

            def reaches(squares):
                return any(
                    (r == row in (0, 14) or c == column in (0, 14))
                    and abs(r - row) + abs(c - column) <= 7
                    for r, c in squares
                )

            is_free = PREMIUMS[row][column] == "=" and view.board[row][column] == "."
            return (
                is_free
                and reaches(laid(mine))
                and ((row, column) in laid(other) or not reaches(laid(other)))
            )
        case reasons.EmptiedBag():
            return len(laid(mine)) >= view.bag > len(laid(other))
    return isinstance(reason, reasons.TwoProspects)


def test_every_reason_is_true_of_its_position():
    rules, _ = rules_and_engine()
    position, kinds = KernelPosition(rules, no_progress), Counter()
    for step in (step for seed in range(4) for step in played(["easy", "hard"], seed).steps()):
        position.load(view := step.before)
        plays = [*position.placements()[:400:10], *position.exchanges()[::30]]
        known = [choices.choice_of(position, play, 0, 0.5, reply=5) for play in plays]
        for choice in known:
            assert choice.leave == without(view.rack, choice.move.tiles)
            assert choice.score == (rules.preview(view, choice.move).score if laid(choice) else 0)
        for mine, other in zip(known[1:] + known, known[:1] * len(known) + known[1:], strict=False):
            reason = next(differences(view, mine, other, 0, endgame=False))
            assert is_true(reason, view, mine, other), reason
            assert say(reason.phrase), reason
            kinds[type(reason)] += 1
    assert kinds.total() > 3000
    assert len(kinds) >= 11


def test_everyday_advice_makes_only_everyday_words_and_misses_none():
    rules, engine = rules_and_engine()
    for step in list(played(["hard", "hard"], 5).steps())[1:14:3]:
        view = step.before
        rated = engine.rank(view, EVERY_PLAY).moves
        made = {each.move: rules.preview(view, rules.read_move(each.move)).words for each in rated}
        everyday = {
            move
            for move, words in made.items()
            if everyday_vocabulary(rules.lexicon).issuperset(words)
        }
        position = engine.coach._set_out(view, "everyday")
        assert {rules.write_move(position.move_of(p)) for p in position.placements()} == everyday
    assert everyday_vocabulary(rules.lexicon).isdisjoint(offensive_words(rules.lexicon))
