from tests.tui.driving import in_loop, running
from tilenook.coach.daily.solving import puzzle_of
from tilenook.store.dates import today


@in_loop
async def test_from_home_through_the_puzzles_to_a_streak():
    async with running() as ui:
        await ui.click("Daily puzzles")
        await ui.press("enter", *(m.value for m in puzzle_of("2048", today()).solution))
        assert "Solved at the first try" in ui.text
        for _ in range(2):
            await ui.press("enter", "tab", "y")
            assert "Step 1 of" in ui.text
            await ui.press("right")
            assert "Step 2 of" in ui.text
        await ui.press("enter", "c")
        assert "Your streak is 1 day." in ui.text
        assert "Scrabble: not solved" in ui.app.clipboard
        await ui.press("left")
        assert "This day is past" in ui.text
        await ui.press("escape")
        assert "Today: 1 of 3 solved. Streak: 1 day." in ui.text
