from tests.tui.driving import in_loop, running


@in_loop
async def test_a_newcomer_takes_a_lesson_with_the_two_letter_words_beside_the_board():
    async with running() as ui:
        await ui.click("Learn")
        await ui.press(
            *["down"]
            * next(at for at, row in enumerate(ui.page.state.lessons) if row.game == "Scrabble"),
            "enter",
        )
        assert "cover the centre" in ui.text and "- exchange" in ui.text
        await ui.press("#")
        assert "AA AB" in ui.text and " ZA" in ui.text
        await ui.press(*"hat", "enter")
        assert "Well done" in ui.text
        await ui.press("enter", "tab", "tab")
        assert "Lay 4 tiles down column F" in ui.text and len(ui.page.board.pointed) == 4
        await ui.press("tab", "enter")
        assert "That ends the lesson" in ui.text
