"""A hint in three steps: whether to sink or to search, which part of the map, and the shot."""

from itertools import pairwise, product
from math import ceil
from statistics import fmean

from tilenook.core.engine import Hint, Ranking
from tilenook.core.language import N_
from tilenook.core.remarks import Phrase
from tilenook.games.battleship.coach import remarks
from tilenook.games.battleship.coach.comparing import Aim, Search
from tilenook.games.battleship.notation import write_cell, write_move
from tilenook.games.battleship.pieces import Cell, Fire
from tilenook.games.battleship.view import View

_WOUNDED = N_("A ship that you have hit is still afloat. Picture each way that it could lie.")
_IN_LINE = N_("You have hits in a line, so that ship most likely goes on at one end of it.")
_PARTS = 3
"""For a search, the map is cut this many times each way, and the hint names one part."""


def hint(view: View, move: Fire, first: Aim, ranking: Ranking) -> Hint:
    """`first` is the move's first shot. For a salvo, the idea and the reason are about that."""
    search, rules, cell = Search(view), view.options.rules, first.cell
    hit = search.hit_followed(first)
    idea: Phrase
    if hit and (line := search.line_to(cell)):
        idea, place = _IN_LINE, remarks.LookAlong(rules, line).phrase
        area, why = _ends(line), remarks.CarriesOn(rules, cell).phrase
    elif hit:
        idea, place = _WOUNDED, remarks.LookAround(rules, hit).phrase
        area = search.around_hit(hit)
        why = remarks.ManyWays(rules, cell, search.ways(cell, hit), hit).phrase
    else:
        rows, columns = (_part(at, view.size) for at in cell)
        idea, area = remarks.SearchFor(search.shortest).phrase, list(product(rows, columns))
        place = remarks.LookWithin(rules, (rows[0], columns[0]), (rows[-1], columns[-1])).phrase
        why = remarks.ManyWays(rules, cell, search.ways(cell)).phrase
    chances = {rated.move: rated.value for rated in ranking.moves}
    chance = fmean(chances[write_cell(each, view.options)] for each in move.cells)
    usual = 0 if hit else fmean(chances.values())
    said = remarks.ShootHere(rules, move.cells, chance, ranking.moves[0].value, why, usual)
    cells = tuple(sorted({cell, *area}.intersection(view.untried)))
    return Hint(write_move(move, view.options), said.phrase, ranking, idea, place, cells)


def _ends(line: tuple[Cell, ...]) -> list[Cell]:
    (top, left), (bottom, right) = line[0], line[-1]
    down, across = top != bottom, left != right
    return [(top - down, left - across), (bottom + down, right + across)]


def _part(at: int, size: int) -> range:
    edges = [ceil(size * n / _PARTS) for n in range(_PARTS + 1)]
    return next(range(start, stop) for start, stop in pairwise(edges) if at < stop)
