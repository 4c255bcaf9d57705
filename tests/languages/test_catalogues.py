"""The catalogues that ship are whole, and the check that says so can fail."""

import pytest
from babel.messages import Catalog

from scripts.catalogues import faults_in, read, update
from tilenook import languages
from tilenook.core.language import CATALOGUE, format_number
from tilenook.core.text import format_points


@pytest.mark.parametrize("code", languages.codes()[1:])
def test_a_catalogue_has_every_message_and_no_other(code, source):
    faults = faults_in(read(languages.FOLDER / f"{code}.po"), source)
    assert faults == [], "Run `python -m scripts.catalogues`, and translate what it lists."


@pytest.mark.parametrize(
    ("source", "forms", "fault"),
    [
        ({}, ("Un punct", "{n} puncte", "{n} de puncte"), "Stale"),
        ({("One point", "{n} points"): ["a.js"]}, ("Un punct", "{n} puncte", "{n} de"), "Stale"),
        (None, ("Un punct", "{n} puncte", ""), "Not translated"),
        (None, ("Un punct", "{n} puncte", "{m} de puncte"), "Its placeholders differ"),
        (None, ("Un punct", "puncte", "{n} de puncte"), "Its placeholders differ"),
        ({("One point", "{n} points"): ["a.py"], "New": ["a.py"]}, ("Un", "{n}", "{n}"), "Missing"),
    ],
)
def test_each_kind_of_fault_is_found(source, forms, fault):
    own = {("One point", "{n} points"): ["a.py"]}
    catalogue = update(Catalog("ro"), own)
    list(catalogue)[-1].string = forms
    found = faults_in(catalogue, own if source is None else source)
    assert [each.partition(":")[0] for each in found] == [fault]


@pytest.mark.parametrize(
    ("code", "points", "number"),
    [
        ("ro", ["0 puncte", "1 punct", "19 puncte", "20 de puncte", "1.001 puncte"], "1.234,5"),
        ("pt", ["0 pontos", "1 ponto", "19 pontos", "20 pontos", "1\xa0001 pontos"], "1\xa0234,5"),
    ],
)
def test_plurals_and_numbers_are_the_languages_own(code, points, number):
    token = CATALOGUE.set(languages.catalogue(code))
    told = [format_points(n) for n in (0, 1, 19, 20, 1001)], format_number(1234.5, ",.1f")
    CATALOGUE.reset(token)
    assert told == (points, number)
