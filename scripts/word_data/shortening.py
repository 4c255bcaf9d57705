"""Keeping a definition to a phrase."""

import re

from tilenook.games.scrabble.definitions import cut_to_length

_MIN_CLAUSE_LENGTH, _USUAL_LENGTH = 45, 100
_NEW_CLAUSE = re.compile(
    r"(?<! is| be| or)(?<! are| and)(?<! that),? (?=(?:especially|usually|often|such as|but) )|; "
)


def shortened(text: str) -> str:
    """A long text loses its last clauses, and is not cut off within one unless that is endless."""
    ends = [clause.start() for clause in _NEW_CLAUSE.finditer(text, _MIN_CLAUSE_LENGTH)]
    ends.append(len(text))
    return cut_to_length(
        text[: max((end for end in ends if end <= _USUAL_LENGTH), default=ends[0])]
    )
