from tests.games.scrabble.support import EMPTY, start, write
from tests.support import tilenook
from tilenook.core.dialogue import Seating
from tilenook.games.scrabble.dialogue import Dialogue
from tilenook.games.scrabble.text import draw

NAMES = ("Ann", "Bob")


class Screen:
    """A console that remembers what was shown between one wipe and the next."""

    def __init__(self, *answers):
        self.answers = iter(answers)
        self.pages = [""]

    def say(self, text):
        self.pages[-1] += text + "\n"

    def ask(self, question, understand):
        return understand(next(self.answers))

    def hand_over(self, name):
        self.pages.append(f"For {name}\n")


def take_turns(match, screen, turns, here=(0, 1)):
    dialogue, seating = Dialogue(screen), Seating(NAMES, here)
    for _ in range(turns):
        seat = match.turn
        match.play(dialogue.take_turn(match.rules, match.view(), seating, match.dice(seat)))
        dialogue.tell_move(match.rules, match.view(seat), seating)


def test_people_who_share_a_terminal_see_only_their_own_racks():
    screen = Screen("-jq", "moves", "-")
    take_turns(start("AAAAAJQ/EEEEEXZ"), screen, 2)
    _, ann, bob = screen.pages
    assert ann.startswith("For Ann") and "AAAAAJQ" in ann and "XZ" not in ann
    assert bob.startswith("For Bob") and "EEEEEXZ" in bob and "JQ" not in bob
    assert "Ann exchanged 2 tiles." in bob


def test_one_person_is_not_asked_to_hand_over_and_hears_of_skipped_lines(tmp_path):
    screen = Screen("unseen", "8g cat")
    take_turns(start("ACT/", lexicon=write(tmp_path, "mine.txt", "cat\nx")), screen, 1, here=(0,))
    [page] = screen.pages
    assert "Skipped 1 line" in page and "Unseen (93)" in page
    assert page.endswith("Ann played 8G CAT for 10 points.\n")


def test_a_drawing_without_secrets_has_no_rack():
    match = start("AAAAAJQ/", "6CaT6")
    shown = draw(match.rules, match.view(), NAMES, secrets=False)
    assert " 8 = . . ' . . C a T . . ' . . =" in shown and "Rack" not in shown


def test_a_game_in_line_mode_with_a_refusal_undo_and_resume():
    rules = ("scrabble", "--plain", "--vs", "human", "--position", f"{EMPTY} AEGIJOR/ 0/0 0")
    first = tilenook(*rules, typed="8d jogaeir\n8g jo\nundo\n8G JOG\n").stdout
    assert "JOGAEIR is not in the word list." in first and "8G JOG for 22 points" in first
    second = tilenook("scrabble", "--resume", typed="-\n" * 6).stdout
    assert "Player 1 22, Player 2 0" in second and "6 turns in a row were scoreless" in second
