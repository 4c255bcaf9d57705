"""The keys and types of every command's JSON.

`python -m tests.released.shapes` prints them, for the latest release's `json-shapes.json`.
"""

import json
import os
import tempfile
from pathlib import Path

from tests.released.release import FIRST, FOLDERS, copy_store
from tests.support import tilenook

_GCG = "#player1 a Ana\n#player2 b Bo\n>a: AEINRST 8H AT +4 4\n#note Short.\n>b: S 8H ..S +3 3\n"
_CGP = "15/" * 14 + "15 AEIQRUZ/ 0/0 0"
_SEA = "/".join(["." * 10] * 10)
_FORFEITING = "def bot(view):\n    raise KeyError\n"
_ARENA = "--games", 4, "--seed", 1, "--jobs", 1


def commands(folder):
    """By name. They expect a release's store, and write their inputs in `folder`."""
    (gcg := folder / "game.gcg").write_text(_GCG)
    (scores := folder / "punctaj.txt").write_text("8\n")
    (bot := folder / "bot.py").write_text(_FORFEITING)
    return {
        "games": ["games"],
        "scores": ["scores"],
        "show ID": ["show", 2],
        "show FILE": ["show", gcg],
        "import": ["import", FIRST / "2048.json", scores],
        "review 2048": ["review", 1],
        "review scrabble": ["review", gcg],
        "review battleship": ["review", 5],
        "analyse 2048": ["analyse", "2048", "2,2,4,0/0,0,0,0/0,0,0,0/0,0,0,8"],
        "analyse scrabble": ["analyse", "scrabble", _CGP, "--all"],
        "analyse battleship": ["analyse", "battleship", _SEA, "--rules", "classic"],
        "arena 2048": ["arena", "2048", "random", f"{bot}:bot", *_ARENA],
        "arena scrabble": ["arena", "scrabble", "greedy", "hard", *_ARENA],
        "arena battleship": ["arena", "battleship", "random", "easy", "--rules=classic", *_ARENA],
        "words check": ["words", "check", "cat"],
        "words make": ["words", "make", "act"],
        "words match": ["words", "match", "c.t"],
        "words define": ["words", "define", "cat"],
        "words lists": ["words", "lists"],
        "words search": ["words", "search", "--anagram", "act"],
        "people list": ["people", "list"],
        "people add": ["people", "add", "Cy"],
        "stats": ["stats"],
        "daily": ["daily", "--date", "2026-12-30"],
        "recover": ["recover", FIRST / "friends" / "guest.db"],
    }


def shape_of(arguments):
    """Each path into the command's JSON, such as `.moves[].score`, with the types found there."""
    found = {}

    def visit(value, path):
        kind = "null" if value is None else type(value).__name__
        found[path] = sorted({*found.get(path, ()), kind})
        if isinstance(value, dict):
            for key, item in value.items():
                visit(item, f"{path}.{key}")
        elif isinstance(value, list):
            for item in value:
                visit(item, f"{path}[]")

    visit(json.loads(tilenook(*arguments, "--json").stdout), "")
    return {path: " ".join(kinds) for path, kinds in found.items()}


if __name__ == "__main__":
    shapes = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, arguments in commands(Path(folder)).items():
            os.environ["TILENOOK_HOME"] = home = tempfile.mkdtemp(dir=folder)
            copy_store(FOLDERS[-1], Path(home))
            shapes[name] = shape_of(arguments)
    print(json.dumps(shapes, indent=1))
