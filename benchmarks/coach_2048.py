"""Whether 2048's coach ranks people rightly, and whether its advice helps them.

`python -m benchmarks.coach_2048 classic` measures it under classic rules.
"""

import sys
from functools import cache
from itertools import permutations
from random import Random
from statistics import fmean

from benchmarks.measure import FULL, OUTSIDE_DATA, mean_and_interval
from benchmarks.players_2048 import PLAYERS, TABLES, choose, mean_points
from tilenook import catalog
from tilenook.coach.review import Review, judge
from tilenook.core.chance import draw
from tilenook.core.match import AnyMatch, Match
from tilenook.core.record import Player, read_record
from tilenook.games.twenty48.board import DIRECTIONS, Board, Move, is_cornered, largest, slide
from tilenook.games.twenty48.engine.rater import pack_board

WON = OUTSIDE_DATA / "won-2048.json"
GAMES = dict(zip(PLAYERS, (120, 120, 30, 30, 12, 20, 20, 12, 10), strict=True))
PLAYOUTS = dict(zip(PLAYERS, (2000, 1000, 1000, 1000, 250, 200, 500, 200, 100), strict=True))
"""The games played on from each of two moves. The slower players get fewer."""
CASES = 40
PLANTED = 20


@cache
def rules_and_engine(name: str):
    rules = catalog.make_rules("2048", {"rules": name})
    return rules, catalog.make_engine(rules)


def as_seen(board: Board, corner: int) -> int:
    """The board, mirrored to put the player's corner at the top left."""
    rows = (row[:: -1 if corner & 1 else 1] for row in board[:: -1 if corner & 2 else 1])
    return pack_board(tuple(rows))


def mirrored(direction: int, corner: int) -> int:
    return direction ^ 2 * (corner >> (direction & 1) & 1)


def play_on(match: AnyMatch, player: str, until: int = -1) -> AnyMatch:
    """The seed's last two bits choose the corner."""
    seed, options = match.header.seed, match.rules.options
    while not match.finished and match.moves != until:
        if player not in PLAYERS:
            match.play(
                rules_and_engine(options.rules)[1].choose(match.view(), player, match.dice(0))
            )
            continue
        board, dice = as_seen(match.view().board, seed & 3), draw(seed, -match.moves - 1) >> 1
        direction = choose(TABLES, PLAYERS.index(player), board, options.percent_fours, dice)
        match.play(DIRECTIONS[mirrored(direction, seed & 3)])
    return match


def reviewed(rules: str, player: str, seed: int, until: int = -1) -> tuple[AnyMatch, Review]:
    game, engine = rules_and_engine(rules)
    match = play_on(catalog.new_match(game, [Player(player)], seed), player, until)
    return match, judge(match, engine)


def advice(
    player: str, games: list[tuple[AnyMatch, Review]], cases: int, playouts: int
) -> list[tuple[float, ...]]:
    """For some mistakes and blunders, the further points after that move and the advised one."""
    faults = [
        (match, step.before.board, graded)
        for match, review in games
        for step, graded in zip(match.steps(), review.moves, strict=True)
        if graded.grade in ("mistake", "blunder") and graded.habit != "win"
    ]
    results = []
    for seed, (match, board, graded) in enumerate(
        Random(0).sample(faults, min(cases, len(faults)))
    ):
        corner, fours = match.header.seed & 3, match.rules.options.percent_fours
        moves = (mirrored(DIRECTIONS.index(Move(m)), corner) for m in (graded.move, graded.best))
        about = TABLES, PLAYERS.index(player), as_seen(board, corner)
        results.append(tuple(mean_points(*about, m, fours, seed, playouts) for m in moves))
    return results


def helped(results: list[tuple[float, ...]]) -> str:
    gain = sum(after for _, after in results) / sum(before for before, _ in results) - 1
    return f"{sum(after > before for before, after in results)} of {len(results)}, {gain:+.0%}"


def planted_blunder_is_first(rules: str, player: str, seed: int) -> bool:
    """A good player once pulls its largest tile from the corner."""
    game, engine = rules_and_engine(rules)
    match, planted = play_on(catalog.new_match(game, [Player("x")], seed), player, 400), 0
    while not match.finished and not planted:
        view = match.view()
        worst = Move(engine.rank(view).moves[-1].move)
        if is_cornered(view.board) and not is_cornered(slide(view.board, worst)[0]):
            crowded = sum(map(bool, sum(view.board, ()))) >= 12 and largest(view.board) >= 512
            planted = (match.moves + 1) * (crowded and len(view.legal_moves) > 1)
        match.play(worst) if planted else play_on(match, player, match.moves + 1)
    review = judge(play_on(match, player, match.moves + 200), engine)
    return [graded.number for graded in review.worst(1)] == [planted]


def planted(rules: str, games: int) -> None:
    for player in "hard", "medium", "snake, 3 moves":
        found = [planted_blunder_is_first(rules, player, seed) for seed in range(games)]
        print(f"A blunder planted in a game of {player} came first in {sum(found)} of {len(found)}")


def main(scale: float, rules: str = "course") -> None:
    print(
        f"2048, {rules}: mean score; accuracy; mistakes and blunders; with a reason; advice helped"
    )
    means, everyone, reasons = {}, [], []
    for player in PLAYERS:
        games = [
            reviewed(rules, player, 7000 + n) for n in range(max(int(GAMES[player] * scale), 4))
        ]
        accuracies = [review.players[0].accuracy for _, review in games]
        means[player] = fmean(match.outcome.scores[0] for match, _ in games), fmean(accuracies)
        moves = [graded for _, review in games for graded in review.moves]
        reasons += (concrete := [m.why[0] != "NothingPlain" for m in moves if m.is_fault])
        everyone += (results := advice(player, games, int(CASES * scale), PLAYOUTS[player]))
        print(
            f"  {player:<26}{means[player][0]:7,.0f}  {mean_and_interval(accuracies, 1)}  "
            f"{fmean(m.grade in ('mistake', 'blunder') for m in moves):.1%}  "
            f"{fmean(concrete):.0%}  {helped(results)}",
            flush=True,
        )
    print(
        f"In all, advice helped in {helped(everyone)}. {fmean(reasons):.0%} of faults had a reason."
    )
    gaps = [
        (means[high][1] - means[low][1], high, low)
        for high, low in permutations(means, 2)
        if means[high][0] >= 1.5 * means[low][0]
    ]
    print(f"Of {len(gaps)} pairs whose scores differ by half, the least gaps in accuracy:")
    for gap, high, low in sorted(gaps)[:3]:
        print(f"  {gap:+.1f}: {high} over {low}")
    hard = [reviewed(rules, "hard", seed, 1500)[1].players[0].accuracy for seed in range(3)]
    print(f"hard: {mean_and_interval(hard, 1)}")
    planted(rules, max(int(PLANTED * scale), 2))
    if WON.exists():
        game, engine = rules_and_engine("classic")
        review = judge(Match(game, read_record(WON.read_text())), engine)
        early = sum(graded.grade in ("mistake", "blunder") for graded in review.moves[:100])
        print(
            f"A person's win: accuracy {review.players[0].accuracy}, {early} mistakes by move 100"
        )


if __name__ == "__main__":
    main(1 if FULL else 0.1, *sys.argv[1:])
