"""`tilenook words`."""

import click

from tilenook.cli.shared import file_flags, given, json_flag, print_json, print_table
from tilenook.core.text import counted
from tilenook.games.scrabble import definitions, finder, setup, wordlists
from tilenook.games.scrabble.rules import Scrabble

top_flag = click.option("--top", type=click.IntRange(1), metavar="N", help="Show the first N only.")


@click.group()
def words() -> None:
    """Look up words, with check, define, make or match."""


@words.command()
@click.argument("asked", metavar="WORD...", nargs=-1, required=True)
@file_flags
@json_flag
def check(asked: tuple[str, ...], as_json: bool, **flags: str | None) -> None:
    """Is this a word? Exits with 1 if any is not."""
    rules = _rules(flags)
    queries = [finder.read_query(word, rules.tiles) for word in asked]
    if as_json:
        print_json(
            [
                {"word": word, "valid": word in rules.lexicon, "points": rules.tiles.value(word)}
                for word in queries
            ]
        )
    else:
        for word in queries:
            worth = f"{word} is a word, worth {counted(rules.tiles.value(word), 'point')}."
            click.echo(worth if word in rules.lexicon else rules.lexicon.refusal([word]))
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
        everyday = wordlists.everyday_vocabulary() if wordlists.is_english(lexicon) else frozenset()
        print_json(
            [
                {"word": word, "definition": meaning, "everyday": word in everyday}
                for word, meaning in meanings
            ]
        )
        return
    for word, meaning in meanings:
        if meaning:
            click.echo(f"{word}: {meaning}")
        if word not in lexicon:
            click.echo(lexicon.refusal([word]))
        elif not meaning:
            click.echo(f"{word} is a word, but has no definition here.")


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
    pattern = finder.read_query(pattern, rules.tiles, wild="?.*")
    _show(finder.find_words(rules.lexicon, rules.tiles, letters, pattern)[:top], as_json)


@words.command()
@click.argument("pattern")
@top_flag
@file_flags
@json_flag
def match(pattern: str, top: int | None, as_json: bool, **flags: str | None) -> None:
    """What fits this pattern? A . is any letter and * any run.

    Quote it, as in 'Q.*K'.
    """
    rules = _rules(flags)
    pattern = finder.read_query(pattern, rules.tiles, wild="?.*")
    _show(finder.find_words(rules.lexicon, rules.tiles, pattern=pattern)[:top], as_json)


def _rules(flags: dict[str, str | None]) -> Scrabble:
    rules = setup.build(setup.configure(given(flags)))
    if rules.lexicon.notice:
        click.echo(rules.lexicon.notice, err=True)
    return rules


def _show(found: list[finder.Found], as_json: bool) -> None:
    if as_json:
        print_json(found)
    elif found:
        print_table(("Word", "Points"), ((each.word, each.points) for each in found))
    else:
        click.echo("No word fits.")
