import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from tests.coach.support import Scripted, played, reviewed
from tests.players import play_randomly, start
from tilenook.coach.html_page import html_page
from tilenook.coach.review import judge


def main_of(page):
    return ElementTree.fromstring(re.search("<main>.*</main>", page, re.DOTALL)[0])


@pytest.mark.parametrize(("name", "moves"), [("2048", 60), ("scrabble", 2), ("battleship", 60)])
def test_each_finding_has_a_dot_on_the_graph_and_both_moves_drawn(name, moves):
    match = played(name, "random", moves)
    review = reviewed(match)
    page = html_page(match, review)
    main, findings = main_of(page), review.worst(10)
    assert findings
    for graded in findings:
        assert main.find(f".//svg/a[@href='#m{graded.number}']") is not None
        section = main.find(f"section[@id='m{graded.number}']")
        assert graded.reason in section.find("p").text
        played_figure, better_figure = section.findall(".//figure")[-2:]
        assert played_figure.find("figcaption").text.startswith("Move played: ")
        assert better_figure.find("figcaption").text.startswith("Better: ")
    assert len(main.findall("div/table/tr")) == match.moves + 1
    assert not re.search(r"https?:|src=|url\(|@import|<script", page)


def test_a_very_long_game_makes_a_page_of_modest_size():
    match = play_randomly(start(), 20)
    review = judge(match, Scripted(*[20] * 20))
    match.moves = 20_000
    graded_moves = (replace(review.moves[at % 20], number=at + 1) for at in range(match.moves))
    page = html_page(match, replace(review, moves=tuple(graded_moves)))
    assert len(page) < 600_000
    assert len(main_of(page).find(".//polyline").get("points").split()) < 1000
