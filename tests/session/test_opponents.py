"""Opponents that go by a rating, or follow the player's."""

import pytest

from tests.screens.test_controllers import opened
from tests.stats.support import duel, keep
from tests.support import tilenook
from tilenook import catalog
from tilenook.coach.practice import play_on
from tilenook.core.errors import BadInput
from tilenook.core.record import Player
from tilenook.session.open_games import OpenGames
from tilenook.session.plan import Plan, new_match
from tilenook.stats.overview import overview
from tilenook.store import Store

MATCHED = Plan("battleship", {"rules": "classic", "setup": "random"}, ("match",))


def opponent(match):
    (bot,) = (player for player in match.header.players if player.bot)
    return bot


@pytest.mark.parametrize(
    ("asked", "bot"),
    [("1200", "1200"), (" 1,200", "1200"), ("Match", "1200"), ("1700-Common", "1700-common")],
)
def test_a_rating_is_an_opponent(asked, bot):
    assert opponent(new_match(Plan("scrabble", {}, (asked,)))) == Player(f"{bot} bot", bot)


@pytest.mark.parametrize(
    ("game", "asked", "message"),
    [
        ("scrabble", "3000", "from 200 to 2,234"),
        ("scrabble", "0", "from 200 to 2,234"),
        ("scrabble", "2100-common", "With common words"),
        ("scrabble", "12.5", "a rating such as 1200"),
        ("battleship", "1200-common", "There is no bot"),
    ],
)
def test_a_rating_that_no_bot_has_is_refused(game, asked, message):
    with pytest.raises(BadInput, match=message):
        new_match(Plan(game, {}, (asked,)))


def test_commas_part_opponents_but_not_thousands():
    tilenook("scrabble", "--vs", "1,200,human,900")
    bots = [player.bot for player in Store().games.load(1)[0].header.players]
    assert bots == [None, "1200", None, "900"]


def test_a_match_follows_each_persons_own_results():
    ((member, _),) = (store := Store()).people.add(["Ana"])
    ratings = []
    for won in True, False, False:
        ratings.append(int(bot := opponent(new_match(MATCHED, store=store)).bot))
        keep(store, duel(bot, won=won))
    assert ratings[0] < ratings[2] < ratings[1]
    assert overview(store, "battleship").ratings[0].games == 3
    assert opponent(new_match(MATCHED, store=store.as_person(member.id))).bot == "1200"


@pytest.mark.parametrize(("asked", "follows"), [("match", True), ("1200", False)])
def test_a_rematch_follows_too_if_that_was_asked_for(asked, follows):
    games = OpenGames(store := Store())
    game_id = games.begin(new_match(Plan("battleship", MATCHED.settings, (asked,)), store=store))
    for _ in range(2):
        was = int(opponent((referee := games.referee(game_id)).match).bot)
        for move in "1 1", "2 2":
            referee.play(move)
        referee.resign(referee.people[0])
        now = opponent(games.referee(game_id := games.rematch(game_id)).match)
        assert (int(now.bot) < was, now.name) == (follows, f"{now.bot} bot")


def test_playing_on_keeps_the_opponent():
    assert opponent(play_on(duel("1100", won=True), 2, [0])).bot == "1100"


@pytest.mark.parametrize("game", ["scrabble", "battleship"])
def test_a_form_offers_strengths_that_can_all_be_played(game):
    (field,) = (each for each in opened(f"/new/{game}").state().fields if each.name == "player 2")
    assert {"match", "human", "1100", *catalog.spec(game).bots} <= set(field.choices)
    assert field.takes_other
    for choice in field.choices:
        new_match(Plan(game, {"rules": "classic"} if game == "battleship" else {}, (choice,)))
