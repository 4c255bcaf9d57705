"""`tilenook words`."""

import click

from tilenook.cli.flags import file_flags, given, json_flag, setting_flags
from tilenook.cli.output import print_json, print_table, tell_notice_of
from tilenook.cli.play import has_full_screen, plain_flag
from tilenook.cli.shared import load_app, open_store
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.settings import settings_of
from tilenook.core.text import format_points, printable
from tilenook.core.words import SEARCH
from tilenook.games.scrabble import added_lists, definitions, finder, setup, study, wordlists
from tilenook.games.scrabble.options import Options
from tilenook.games.scrabble.rules import Scrabble

_HOW_TO_READ = "tiles", "skip_capitalised", "column"

list_flags = setting_flags(
    [s for s in settings_of(Options) if s.name in ("lexicon", *_HOW_TO_READ)]
)
top_flag = click.option("--top", type=click.IntRange(1), metavar="N", help="Show the first N only.")


@click.group()
def words() -> None:
    """Look up words, study them, and add word lists of your own."""


@words.command()
@click.argument("asked", metavar="WORD...", nargs=-1, required=True)
@file_flags
@json_flag
def check(asked: tuple[str, ...], as_json: bool, **flags: str | None) -> None:
    """Is this a word? Exits with 1 if any is not."""
    rules = _rules(flags)
    queries = [finder.read_query(word, rules.tiles) for word in asked]
    if as_json:
        found = ((rules.tiles.spell(w), w in rules.lexicon, rules.tiles.value(w)) for w in queries)
        print_json([{"word": word, "valid": valid, "points": n} for word, valid, n in found])
    else:
        for word in queries:
            points = format_points(rules.tiles.value(word))
            worth = _("{word} is a word, worth {points}.").format(word=word, points=points)
            told = worth if word in rules.lexicon else rules.lexicon.refusal([word])
            click.echo(rules.tiles.spell(told))
    if not all(word in rules.lexicon for word in queries):
        raise click.exceptions.Exit(1)


@words.command()
@click.argument("asked", metavar="WORD...", nargs=-1, required=True)
@file_flags
@json_flag
def define(asked: tuple[str, ...], as_json: bool, **flags: str | None) -> None:
    """What does this word mean?"""
    rules = _rules(flags)
    lexicon = rules.lexicon
    queries = [finder.read_query(word, rules.tiles) for word in asked]
    meanings = [(word, definitions.define(word, lexicon)) for word in queries]
    if as_json:
        everyday = wordlists.everyday_vocabulary(lexicon)
        found = ((rules.tiles.spell(word), text, word in everyday) for word, text in meanings)
        print_json([{"word": w, "definition": text, "everyday": known} for w, text, known in found])
        return
    for word, meaning in meanings:
        if meaning:
            click.echo(f"{rules.tiles.spell(word)}: {meaning}")
        if word not in lexicon:
            click.echo(lexicon.refusal([word]))
        elif not meaning:
            message = _("{word} is a word, but has no definition here.")
            click.echo(message.format(word=rules.tiles.spell(word)))


@words.command()
@click.argument("letters")
@click.option("--pattern", default="*", help="Keep words that fit this; its letters come free.")
@top_flag
@file_flags
@json_flag
def make(letters: str, pattern: str, top: int | None, as_json: bool, **flags: str | None) -> None:
    """What can these letters make? A ? is a blank, as in 'RETAIN?'."""
    rules = _rules(flags)
    letters = finder.read_query(letters, rules.tiles, wild="?")
    pattern = finder.read_pattern(pattern, rules.tiles)
    _show(finder.find_words(rules.lexicon, rules.tiles, letters, pattern)[:top], as_json)


@words.command()
@click.argument("pattern")
@top_flag
@file_flags
@json_flag
def match(pattern: str, top: int | None, as_json: bool, **flags: str | None) -> None:
    """What fits this pattern? A . is any letter, * any run, and [JQXZ] one of those.

    Quote it, as in 'Q.*K'.
    """
    rules = _rules(flags)
    pattern = finder.read_pattern(pattern, rules.tiles)
    _show(finder.find_words(rules.lexicon, rules.tiles, pattern=pattern)[:top], as_json)


@words.command()
@setting_flags(SEARCH)
@top_flag
@list_flags
@json_flag
def search(top: int | None, as_json: bool, **flags: str | None) -> None:
    """Find the words that meet all that you give, with their hooks and meanings."""
    wanted = _take_search(flags)
    found = study.book_of(_rules(flags)).search(wanted)
    entries = found.entries(0, top or len(found))
    if as_json:
        print_json(entries)
    elif entries:
        rows = (
            (e.probability, e.front_hooks.lower(), e.word, e.back_hooks.lower(), e.definition or "")
            for e in entries
        )
        print_table(
            (_("Probability"), _("Front hooks"), _("Word"), _("Back hooks"), _("Meaning")), rows
        )
    else:
        click.echo(_("No word fits."))


@words.command()
@setting_flags(SEARCH)
@list_flags
@plain_flag
def quiz(plain: bool, **flags: str | None) -> None:
    """Study the words of a search: find every word of each set of tiles.

    What you are asked joins Practice. With no search, the app offers its ready sets.
    """
    from tilenook.coach.words import list_settings
    from tilenook.screens.base import address

    wanted, store = _take_search(flags), open_store()
    settings = list_settings(store, given(flags), may_name_files=True)
    book = study.open_book(settings)
    finder.read_search(wanted, book.tiles)
    if has_full_screen() and not plain:
        path = "/practice/quiz" if wanted else "/practice/words"
        return load_app()(store, address=address(path, **wanted, **settings))
    if not wanted:
        raise BadInput(_("Say which words to study, as in: tilenook words quiz --length 2"))
    from tilenook.line.console import Console
    from tilenook.line.quiz import play_quiz

    return play_quiz(Console(escape_codes=has_full_screen()), store, book, wanted)


@words.command()
@click.argument("name")
@click.argument("file")
@setting_flags(s for s in settings_of(Options) if s.name in _HOW_TO_READ)
def add(
    name: str, file: str, tiles: str | None, skip_capitalised: str | None, column: str | None
) -> None:
    """Keep a word list, in text or KWG, under a name such as CSW24.

    It is then among the choices for a new game, and records that name it use it.
    """
    tile_set = setup.read_tiles(tiles or setup.language_of(name) or "english")
    lexicon = wordlists.add_list(
        name, file, tile_set, skip_capitalised=bool(skip_capitalised), column=column
    )
    click.echo(lexicon.notice)
    click.echo(_("It is added. Play it with: tilenook scrabble --lexicon {name}").format(name=name))


@words.command()
@json_flag
def lists(as_json: bool) -> None:
    """Show the word lists that you have added."""
    found = added_lists.find_all()
    rows = [(each.name, each.words, printable(each.tiles.name)) for each in found]
    if as_json:
        print_json([{"name": name, "words": count, "tiles": tiles} for name, count, tiles in rows])
    elif rows:
        print_table((_("Name"), _("Words"), _("Tiles")), rows)
    else:
        click.echo(_("You have added no word list. Add one with: tilenook words add NAME FILE"))


@words.command()
@click.argument("name")
def remove(name: str) -> None:
    """Forget a word list that you added."""
    message = _("Removed {name}. Its games play on once it is added again.")
    click.echo(message.format(name=added_lists.remove(name)))


def _take_search(flags: dict[str, str | None]) -> dict[str, str]:
    return {each.name: text for each in SEARCH if (text := flags.pop(each.name))}


def _rules(flags: dict[str, str | None]) -> Scrabble:
    rules = setup.build(setup.configure(given(flags)))
    tell_notice_of(rules)
    return rules


def _show(found: list[finder.Found], as_json: bool) -> None:
    if as_json:
        print_json(found)
    elif found:
        print_table((_("Word"), _("Points")), ((each.word, each.points) for each in found))
    else:
        click.echo(_("No word fits."))
