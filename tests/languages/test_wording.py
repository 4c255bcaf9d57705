"""What players read goes through the catalogue when it is shown, and no English is stored."""

import ast
import re
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from string import Formatter

import pytest
from msgspec import json

import tilenook
from tests.coach.support import engine_for, played, reviewed
from tilenook import catalog
from tilenook.coach.drills import key_of, read_drill
from tilenook.coach.html_page import html_page
from tilenook.coach.review import Review
from tilenook.coach.text_report import text_report
from tilenook.core.advice import Card
from tilenook.core.chance import Dice
from tilenook.core.engine import Hint
from tilenook.core.language import CATALOGUE, Catalogue
from tilenook.core.remarks import say
from tilenook.store import Store
from tilenook.store.counting import REASONS
from tilenook.store.files import add_to
from tilenook.store.recovery import Recovered
from tilenook.store.scores import Score

SOURCES = sorted(Path(tilenook.__file__).parent.rglob("*.py"))
RELEASED = Path(__file__).parents[1] / "released" / "2" / "tilenook.db"


class Marking(Catalogue):
    def gettext(self, message):
        return f"«{message}»"

    def ngettext(self, singular, plural, count):
        return f"«{singular if count == 1 else plural}»"


@contextmanager
def marking():
    token = CATALOGUE.set(Marking())
    try:
        yield
    finally:
        CATALOGUE.reset(token)


def unmarked(text):
    """The words that are in no message. Capitals are tiles, cells and the like."""
    while (shorter := re.sub("«[^«»]*»", "", text)) != text:
        text = shorter
    return set(re.findall(r"\b[A-Z]?[a-z]{2,}\b", text))


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_stored_review_and_a_hint_are_worded_for_their_reader(game, monkeypatch):
    monkeypatch.setattr("tilenook.coach.wording._MAX_MOVE_LENGTH", 999)  # It would cut off a mark.
    match = played(game, "random", 8 if game == "scrabble" else 40)
    with marking():
        stored = json.encode(reviewed(match))
        sent = json.encode(engine_for(game).hint(match.view()))
    assert "«" not in (stored + sent).decode()
    review, hint = json.decode(stored, type=Review), json.decode(sent, type=Hint)
    faults = [graded for graded in review.moves if graded.is_fault]
    english = [hint.advice, *(graded.reason for graded in faults)]
    assert faults and not any(text.encode() in stored + sent for text in english)
    names = unmarked(" ".join(player.name for player in match.header.players))
    with marking():
        told = [hint.advice, *(graded.reason for graded in faults)]
        assert all(text.startswith("«") and not unmarked(text) for text in told)
        report = text_report(match, review, every_move=True)
        assert unmarked(report) <= names and "«" in report
        assert "<h2>«The costliest moves»</h2>" in html_page(match, review)


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_puzzle_is_worded_for_its_reader(game):
    puzzle = catalog.spec(game).puzzle.make(Dice(1), "en")
    with marking():
        steps = puzzle.steps()
        status = puzzle.follow([steps[0].move]).status
        told = puzzle.goal, puzzle.typing_help, status, *(step.text for step in steps)
        assert all(text.startswith("«") and not unmarked(text) for text in told)
        assert puzzle.answer().startswith("«")


@pytest.mark.parametrize(
    ("game", "settings", "name"),
    [
        ("2048", {}, "race to 2048, 4x4"),
        (
            "battleship",
            {"salvo": "3", "solo": "yes"},
            "five shapes 20x20, 5 ships, 3 shots a turn, solo",
        ),
        (
            "scrabble",
            {
                "players": "3",
                "lexicon": "enable",
                "challenge": "ten",
                "clock": "3+5",
                "bingo": "35",
            },
            "3 players, enable words, ten-point challenge, clock 3+5, bingo 35",
        ),
    ],
)
def test_a_variant_is_named_from_its_key(game, settings, name):
    variant, scoring = catalog.make_rules(game, settings).variant, catalog.spec(game).scoring
    assert scoring.name_variant(variant) == name
    with marking():
        assert not unmarked(scoring.name_variant(variant))


def test_the_store_speaks_its_readers_language_and_counts_alike_in_any():
    store, match = Store(), catalog.new_match(catalog.make_rules("scrabble", {}))
    match.resign(1)
    score = Score("2048", "", 4, help=tuple(REASONS), daily="2026-01-01")
    with marking():
        game_id, added = add_to(store, match, ["1"])
        told = [added, store.games.summary(game_id).standing, score.result, score.marks]
        told.append(str(Recovered(*range(1, 8))))
    assert all("«" in text and not unmarked(text) for text in told)
    assert [totals.won for totals in store.scores.totals()] == [1]


def test_released_drills_keep_their_sentences_and_their_keys():
    with closing(sqlite3.connect(f"{RELEASED.as_uri()}?immutable=1", uri=True)) as db:
        rows = db.execute("SELECT key, drill FROM drills").fetchall()
    for key, data in rows:
        drill, old = read_drill(key, data), json.decode(data)
        if isinstance(drill, Card):
            assert (drill.question, drill.explanation) == (old["question"], old["explanation"])
        else:
            for name in "reason", "turn_name", "move_name", "best_name", "shown_loss":
                assert getattr(drill.graded, name) == old["graded"][name]
    cards = catalog.spec("scrabble").coach.standard_cards("two-letter-words")
    keys = {json.decode(data).get("subject"): key for key, data in rows}
    with marking():
        met = [key_of(card) == keys[card.subject] for card in cards if card.subject in keys]
    assert met and all(met)


@pytest.mark.parametrize("phrase", [[], [[]], ["NoSuchRemark"], ["LeftCorner", "up"]])
def test_a_damaged_phrase_says_nothing(phrase):
    assert say(phrase) == ""


def is_marked(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func) in ("_", "N_", "ngettext")


def test_messages_are_whole_and_their_placeholders_are_filled():
    wrong = []
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if is_marked(node):
                is_wrong = any(isinstance(a, ast.JoinedStr | ast.BinOp) for a in node.args[:2])
            elif isinstance(node, ast.JoinedStr):  # Babel does not look inside one.
                calls = filter(is_marked, ast.walk(node))
                is_wrong = any(isinstance(call.args[0], ast.Constant) for call in calls)
            elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "format":
                messages = node.func.value.args[:2] if is_marked(node.func.value) else []
                texts = (each.value for each in messages if isinstance(each, ast.Constant))
                needed = {part[1] for text in texts for part in Formatter().parse(text)}
                is_wrong = needed - {None} - {keyword.arg for keyword in node.keywords}
            else:
                continue
            if is_wrong:
                wrong.append(f"{path}:{node.lineno}")
    assert not wrong


def test_every_message_of_the_scripts_is_extracted(source):
    """Babel misses some that stand inside a template string."""
    known = {each if isinstance(each, str) else each[0] for each in source}
    scripts = "".join(each.read_text("utf-8") for each in SOURCES[0].parent.rglob("*.js"))
    found = set(re.findall(r'\b(?:_|ngettext)\(\s*"([^"\\]+)"', scripts))
    assert len(found) > 100 and found - known == set()
