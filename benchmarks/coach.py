"""Whether accuracy follows strength in Scrabble and Battleship."""

from collections import defaultdict
from itertools import product
from statistics import fmean

from benchmarks import players_battleship
from benchmarks.measure import mean_and_interval, sample
from tilenook import catalog
from tilenook.coach.review import judge
from tilenook.core.engine import AnyEngine, Budget
from tilenook.core.match import AnyMatch
from tilenook.core.record import Player
from tilenook.games.scrabble.wordlists import everyday_vocabulary


def best_everyday_play(match: AnyMatch, engine: AnyEngine) -> object:
    """By score and leave alone. It shares no code with the coach's choice."""
    view, rules = match.view(), match.rules
    for rated in engine.rank(view, Budget(nodes=0)).moves:
        if everyday_vocabulary(rules.lexicon).issuperset(
            rules.preview(view, rules.read_move(rated.move)).words
        ):
            return rated.move
    return f"-{view.rack}" if view.bag >= 7 else "-"


def scrabble(games: int) -> None:
    rules = catalog.make_rules("scrabble", {"lexicon": "modern"})
    engine, found, reasons = catalog.make_engine(rules), defaultdict(list), []
    for table, seed in product((("easy", "medium"), ("everyday", "everyday")), range(games)):
        players = table[:: -1 if seed % 2 else 1]
        match = catalog.new_match(rules, [Player(name) for name in players], seed)
        while not match.finished:
            if (player := players[match.turn]) == "everyday":
                match.play(best_everyday_play(match, engine))
            else:
                match.play(engine.choose(match.view(), player, match.dice(match.turn)))
        for level in ("everyday", "expert")[: 1 + ("easy" in table)]:
            review = judge(match, engine, asked=level)
            reasons += [bool(graded.habit) for graded in review.moves if graded.is_fault]
            for player, summary in zip(players, review.players, strict=True):
                found[player, level].append(summary.accuracy)
    print(f"Scrabble: {fmean(reasons):.0%} of {len(reasons):,} faults had a concrete reason")
    for (player, level), accuracies in sorted(found.items()):
        print(f"  {player:<9} at {level:<9} {mean_and_interval(accuracies, 1)}", flush=True)


def battleship(games: int) -> None:
    rules = catalog.make_rules("battleship", {"rules": "classic", "solo": "yes"})
    engine, reasons = catalog.make_engine(rules), []
    print("Battleship: mean shots; shots lost; accuracy")
    for player in *players_battleship.PLAYERS, "hard":
        rows = []
        for seed in range(500, 500 + games):
            match = catalog.new_match(rules, [Player(player)], seed)
            while not match.finished:
                view, dice = match.view(), match.dice(0)
                own = player != "hard" and players_battleship.choose(player, view, dice)
                match.play(own or engine.choose(view, player, dice))
            review = judge(match, engine)
            reasons += [bool(graded.habit) for graded in review.moves if graded.is_fault]
            lost = sum(graded.shown_loss for graded in review.moves)
            rows.append((match.moves, lost, review.players[0].accuracy))
        shots, lost, accuracies = zip(*rows, strict=True)
        means = f"{fmean(shots):5.1f} {fmean(lost):5.1f}"
        print(f"  {player:<26}{means}  {mean_and_interval(accuracies, 1)}", flush=True)
    print(f"  {fmean(reasons):.1%} of {len(reasons):,} faults had a concrete reason")


def main(games: int) -> None:
    battleship(10 * games)
    scrabble(games)


if __name__ == "__main__":
    main(sample(10, 2))
