"""`tilenook words`."""

import click

from tilenook.cli.shared import given, json_flag, print_json, print_table, setting_flags
from tilenook.core.text import counted
from tilenook.games.scrabble import finder, setup
from tilenook.games.scrabble.rules import Scrabble

list_flags = setting_flags([setup.LEXICON, setup.TILES])
top_flag = click.option("--top", type=click.IntRange(1), metavar="N", help="Show the first N only.")


@click.group()
def words() -> None:
    """Look up words, with check, make or match."""


@words.command()
@click.argument("asked", metavar="WORD...", nargs=-1, required=True)
@list_flags
@json_flag
def check(asked: tuple[str, ...], as_json: bool, **flags: str | None) -> None:
    """Is this a word? Exits with 1 if any is not."""
    game = _game(flags)
    queries = [finder.read_query(word, game.tiles) for word in asked]
    if as_json:
        print_json(
            [
                {"word": word, "valid": word in game.lexicon, "points": game.tiles.value(word)}
                for word in queries
            ]
        )
    else:
        for word in queries:
            worth = f"is a word, worth {counted(game.tiles.value(word), 'point')}"
            click.echo(f"{word} {worth if word in game.lexicon else 'is not in the word list'}.")
    if not all(word in game.lexicon for word in queries):
        raise click.exceptions.Exit(1)


@words.command()
@click.argument("letters")
@click.option("--pattern", default="*", help="Keep words that fit this; its letters come free.")
@top_flag
@list_flags
@json_flag
def make(letters: str, pattern: str, top: int | None, as_json: bool, **flags: str | None) -> None:
    """What can these letters make? A ? is a blank, as in 'RETAIN?'."""
    game = _game(flags)
    letters = finder.read_query(letters, game.tiles, wild="?")
    pattern = finder.read_query(pattern, game.tiles, wild="?.*")
    _show(finder.find_words(game.lexicon, game.tiles, letters, pattern)[:top], as_json)


@words.command()
@click.argument("pattern")
@top_flag
@list_flags
@json_flag
def match(pattern: str, top: int | None, as_json: bool, **flags: str | None) -> None:
    """What fits this pattern? A . is any letter and * any run.

    Quote it, as in 'Q.*K'.
    """
    game = _game(flags)
    pattern = finder.read_query(pattern, game.tiles, wild="?.*")
    _show(finder.find_words(game.lexicon, game.tiles, pattern=pattern)[:top], as_json)


def _game(flags: dict[str, str | None]) -> Scrabble:
    game = setup.build(setup.configure(given(flags)))
    if game.lexicon.notice:
        click.echo(game.lexicon.notice, err=True)
    return game


def _show(found: list[finder.Found], as_json: bool) -> None:
    if as_json:
        print_json(found)
    elif found:
        print_table(("Word", "Points"), ((each.word, each.points) for each in found))
    else:
        click.echo("No word fits.")
