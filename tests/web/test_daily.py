from playwright.sync_api import expect

from tilenook.coach.daily.solving import puzzle_of
from tilenook.store.dates import today


def test_from_home_through_a_puzzle_to_a_streak_on_a_phone(server, visit):
    phone = visit(server.address, "phone")
    phone.press(phone.page.locator(".puzzle-links a").first)
    for made, move in enumerate(puzzle_of("2048", today()).solution):
        phone.sees(f"You have {5 - made} move")
        phone.press(f"Slide {move.value}")
    phone.sees("Solved at the first try")
    place = phone.control("Next step").bounding_box()
    phone.press("Next step")
    phone.sees("Step 1 of 6")
    assert phone.control("Next step").bounding_box() == place
    phone.check_page()
    phone.press("Results")
    phone.sees("Your streak is 1 day.")
    phone.sees("2048: solved at the first try")
    phone.check_page()
    assert "cannot be played yet" in server.state("/daily/9999-01-01")["reason"]
    assert server.request("/daily", owner=False)[0] == 403


def test_a_puzzle_on_a_phone_says_how_to_move_and_what_its_marks_mean(server, visit):
    phone = visit(server.own(f"/daily/{today()}/scrabble"), "phone")
    phone.sees("Tap the square again to go down")
    expect(tip := phone.page.get_by_text("With a keyboard")).to_have_count(1)
    expect(tip).to_be_hidden()
    label = "row => getComputedStyle(row, '::before').content"
    assert "counter(row)" in phone.page.locator(".line-of-squares").first.evaluate(label)
    phone.page.goto(server.own(f"/daily/{today()}/battleship"))
    phone.sees("tap it and then tap Fire")
    expect(phone.page.locator(".legend")).to_contain_text("Miss")
