"""Each person has a language of their own, which also has its own numbers, dates and plurals."""

from datetime import UTC, date, datetime

import pytest
from babel.messages import Catalog

from scripts import catalogues
from tests.languages.pseudo import CODE, OPENING, lengthened
from tests.people.support import game_between, members
from tilenook import languages
from tilenook.core.language import CATALOGUE, format_number
from tilenook.core.text import format_points
from tilenook.store.dates import PLAYERS_ZONE, format_day, local_time


def test_two_people_share_a_game_in_different_languages(server, visit):
    ana, bo = members("Ana", "Bo")
    address = f"{server.origin}/game/{game_between(ana, bo)}?token="
    first, second = visit(address + ana.key, locale=CODE), visit(address + bo.key, locale="en-US")
    first.press(lengthened("Pass"), first.page.locator("dialog .primary"))
    second.sees("Ana passed.")
    second.press("Pass", second.page.locator("dialog .primary"))
    first.sees(lengthened("{name} passed.").format(name="Bo"))
    assert OPENING not in second.page.inner_text("body")


def test_a_browser_is_followed_until_its_person_chooses(server, visit):
    ui = visit(server.own("/settings"), locale=CODE)
    ui.sees(lengthened("Language"))
    ui.press("English")
    ui.sees("Language")
    assert OPENING not in ui.page.inner_text("body")
    visit(server.own("/settings"), locale=CODE).sees("Language")
    ui.press("Esperanto")
    ui.sees(lengthened("Language"))
    assert ui.page.get_attribute("html", "lang") == CODE and ui.control(lengthened("Games")).count()


@pytest.fixture
def romanian(tmp_path):
    forms = "{n:,} punct", "{n:,} puncte", "{n:,} de puncte"
    catalogue = Catalog("ro_RO")
    catalogue.add(("{n:,} point", "{n:,} points"), forms, context="plural")
    catalogues.write(tmp_path / "ro.po", catalogue)
    tokens = CATALOGUE.set(languages.Translations(tmp_path / "ro.po")), PLAYERS_ZONE.set(UTC)
    yield
    for token in tokens:
        token.var.reset(token)


def test_numbers_dates_and_plurals(romanian):
    assert list(map(format_points, (0, 1, 19, 20, 101, 2048))) == [
        *("0 puncte", "1 punct", "19 puncte"),
        *("20 de puncte", "101 puncte", "2.048 de puncte"),
    ]
    assert format_number(1234.5, ",.1f") == "1.234,5"
    assert format_day(date(2027, 3, 1), "full") == "luni, 1 martie 2027"
    assert local_time(datetime(2027, 3, 1, 9, 5, tzinfo=UTC)) == "01.03.2027 09:05"
