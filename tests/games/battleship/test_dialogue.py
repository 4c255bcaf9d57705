import pytest

from tests.games.battleship.support import duel, start
from tests.support import tilenook
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Seating
from tilenook.core.errors import BadInput
from tilenook.games.battleship.dialogue import Dialogue
from tilenook.games.battleship.options import configure

BOTH = Seating(("Ann", "Bob"), (0, 1))


class Script:
    """A console that gives these answers, and keeps a log of all that happens."""

    def __init__(self, answers=""):
        self.answers = answers.split("|") if answers else []
        self.log, self.complaints = [], []

    def say(self, text):
        self.log.append(text)

    def ask(self, question, understand):
        while True:
            self.log.append(question)
            try:
                return understand(self.answers.pop(0))
            except BadInput as error:
                self.complaints.append(str(error))

    def hand_over(self, name):
        self.log.append(f"<wipe for {name}>")

    def screens(self):
        """Only the maps' headings and the wipes."""
        starts = ("Map of", "Attack map", "<wipe")
        return [text.split("\n")[0].split(" (")[0] for text in self.log if text.startswith(starts)]


def set_up(answers, seed=1, **flags):
    console = Script(answers)
    options = configure(Dialogue(console).set_up(flags, Dice(seed)))
    assert not console.answers
    return options, console


def converse(match, answers, seating=BOTH):
    console = Script(answers)
    dialogue = Dialogue(console)
    for seat in seating.here:
        dialogue.begin(match.rules, match.view(seat), seating)
    while console.answers:
        seat = match.turn
        match.play(dialogue.take_turn(match.rules, match.view(), seating, match.dice(seat)))
        dialogue.tell_move(match.rules, match.view(seat), seating)
    return console


def test_each_wrong_setup_answer_has_its_own_message():
    options, console = set_up("what|M|big|41|20|17|-1|0|0|0|0|0|1|2|3|4|5|3|2|maybe|YES")
    assert (options.size, options.pieces, options.first) == (20, (1, 2, 3, 4, 5), 2)
    expected = ["Unknown option", "not a number", "out of range", "Too many pieces", "negative"]
    expected += ["no such player", "Unknown option"]
    for phrase, complaint in zip(expected, console.complaints, strict=True):
        assert phrase in complaint
    assert "No pieces: a fleet needs at least one." in console.log
    assert "How many Z pieces? (6 left)" in console.log


def test_no_count_is_asked_once_the_allowance_is_spent_and_no_repeats_the_questions():
    options, _ = set_up("manual|20|16|1|n|25|20|5|2|y")
    assert (options.size, options.pieces, options.first) == (25, (20, 5, 0, 0, 0), 2)


def test_a_random_setup_has_every_kind_and_is_drawn_again_on_no():
    drawn = [set_up("r|y", seed)[0] for seed in range(40)]
    assert all(min(options.pieces) >= 1 and options.setup == "random" for options in drawn)
    assert {options.first for options in drawn} == {1, 2}
    assert len({options.size for options in drawn}) > 10
    assert set_up("r|no|y")[0] != set_up("r|y")[0]


def test_flags_are_not_asked_for():
    assert set_up("m|2|y", rules="classic")[0].first == 2
    assert set_up("", setup="random", size="30", pieces="1,0,0,0,0", first="2")[0].size == 30
    assert set_up("", rules="classic", solo="yes")[0].solo


def test_the_size_must_suit_the_pieces_that_a_flag_gave():
    assert set_up("m|38|39|1|y", pieces="12,12,12,12,12")[0].size == 39
    assert set_up("r|y", pieces="64,0,0,0,0")[0].size == 40


def test_a_failed_placement_asks_for_both_lines_again():
    match = start(pieces="1,0,1,0,0")
    console = converse(match, "1|0 0|1 1|45|0|1 3|360|2 3|0|9 9|90|RANDOM")
    expected = ["not two numbers", "off the map", "Bad angle"]
    for phrase, complaint in zip(expected, console.complaints, strict=True):
        assert phrase in complaint
    replies = [text for text in console.log if text.startswith(("The ", "Placed"))]
    assert replies == [
        "The I piece would be off the map.",
        "Placed.",
        "The T piece would be overlapping another.",
        "Placed.",
        "Placed.",
    ]
    assert [event.text for event in match.events[:2]] == ["I 1 3 0", "T 9 9 90"]


@pytest.mark.parametrize(("setup", "answers"), [("manual", "r|r|1 1"), ("random", "1 1")])
def test_the_screen_is_wiped_after_each_own_map(setup, answers):
    screens = converse(start(setup=setup), answers).screens()
    assert list(dict.fromkeys(screens)) == [
        "Map of Ann",
        "<wipe for Bob>",
        "Map of Bob",
        "<wipe for Ann>",
        "Attack map of Ann",
    ]


def test_a_resumed_game_shows_no_fleet_until_its_owner_has_the_screen():
    match = start()
    match.play("I 1 3 0")
    assert converse(match, "r").screens()[:2] == ["<wipe for Ann>", "Map of Ann"]
    assert converse(duel(), "map|1 1").screens() == [
        "<wipe for Ann>",
        "Map of Ann",
        "<wipe for Ann>",
        "Attack map of Ann",
    ]


def test_one_player_is_never_asked_to_hand_over():
    console = converse(duel(), "map|1 1", Seating(("Ann", "Bot"), (0,)))
    assert console.screens() == ["Map of Ann", "Map of Ann", "Attack map of Ann"]


def test_a_salvo_is_chosen_whole_before_any_result():
    console = converse(duel(rules="classic", salvo=3), "I1|i1|K1|B1,B2,B3|J1, J2")
    assert [complaint.split(",")[0] for complaint in console.complaints] == [
        "I1 is already in this salvo.",
        "K1 is off the map",
        "This turn takes 3 shots",
    ]
    assert console.log[-4:-1] == [
        "Ann shoots at I1: hit.",
        "Ann shoots at J1: hit, and sank a destroyer (2 cells).",
        "Ann shoots at J2: miss.",
    ]


def test_a_whole_game_reads_the_same_on_both_structures():
    setup = "m|20|1|0|0|0|0|2|y|1 3|0|3 1|90"
    shots = "|".join(f"1 {n}|{n + 1} 1" for n in range(1, 5))
    typed = f"{setup}|{shots}|1 5|soon|again|".replace("|", "\n")
    said, on_matrix = (
        tilenook("battleship", "--plain", "--map", structure, typed=typed).stdout
        for structure in ("quadtree", "matrix")
    )
    assert said.replace("review 1", "review 2") == on_matrix
    assert "Player 2 sank the whole fleet in 5 shots." in said
    assert 'Unknown option "soon"' in said
    assert said.count("Setup: manual or random?") == 2
    assert "\x1b" not in said
