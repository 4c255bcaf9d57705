"""The page of progress, and the card at the end of a game."""

from tests.stats.support import duel, keep, slid, worded
from tilenook.store import Store


def test_a_card_leads_to_a_rematch_and_to_progress(server, visit):
    store = Store()
    keep(store, worded("AEINRST", "8H RETAINS"))
    keep(store, duel(won=True, misses=20))
    ui = visit(server.own(f"/game/{keep(store, duel(won=True, misses=9))}"), "phone")
    ui.sees("Fewest shots: 26, beating 37.")
    ui.sees("out of 100")
    ui.check_page()
    ui.page.keyboard.press("g")
    ui.page.wait_for_url("**/game/4")
    ui.press("Progress", "Scrabble")
    ui.sees("RETAINS for 66")
    ui.check_page()


def test_undo_asks_before_it_reopens_a_finished_game(server, visit):
    ui = visit(server.own(f"/game/{keep(Store(), duel(won=True, misses=9))}"), "phone")
    ui.press("Undo")
    ui.sees("Undo the end of this game?")
    ui.press("Cancel")
    assert Store().games.summary(1).finished
    ui.press("Undo")
    ui.page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    ui.sees("Your turn")


def test_a_guests_card_has_nothing_of_the_owners(server):
    keep(Store(), duel(won=True, misses=20))
    path = server.begin("battleship", "friend", rules="classic", setup="random")
    (link,) = server.links(path)
    with server.socket(path) as owner, server.socket(link) as guest:
        guest.send("Resign")
        for page, labels in (owner, ["Not counted", "Accuracy"]), (guest, ["Accuracy"]):
            page.until(lambda page=page: (page.state["ending"] or {}).get("review"))
            ending = page.state["ending"]
            assert [row[0] for row in ending["standing"] + ending["review"]] == labels
    assert "chess" in server.state("/progress?game=chess")["reason"]


def test_the_mean_score_leaves_out_helped_games_and_says_so(server):
    store, clean = Store(), slid(1, 10)
    keep(store, clean)
    keep(store, slid(2), "hint")
    scores = server.state("/scores")
    assert scores["figures"]["Mean"] == str(clean.outcome.scores[0])
    assert "no best, mean, plot or rating" in scores["note"]
