"""`tilenook tasks`."""

import sys

import click


@click.command()
@click.option("--words", metavar="FILE", help="The word list: a word a line, in order.")
@click.option("--bonus", metavar="FILE", help="The bonus board: 15 rows of 15 numbers.")
@click.option("--header", metavar="FILE", help="The course's scrabble.h, which holds both.")
def tasks(words: str | None, bonus: str | None, header: str | None) -> None:
    """Answer one word-game course task, read from standard input.

    \b
    The input is, a line each:
      the task's number, 0 to 6
      for tasks 3 to 6, the two-letter strings XX and YY
      for tasks 1 to 6, N, and then N times ROW COLUMN DIRECTION WORD
    """
    from tilenook.games.scrabble.tasks.files import load_course, typed_lines
    from tilenook.games.scrabble.tasks.notation import read_task
    from tilenook.games.scrabble.tasks.rules import answer

    course = load_course(words, bonus, header)
    task = read_task(typed_lines(sys.stdin.buffer))
    # As bytes, so that no system changes the line ends that the checker compares.
    sys.stdout.buffer.write(answer(task, course).encode())
