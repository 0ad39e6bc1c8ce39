"""Whether the estimates mean what they say, with proofs off, on games that training never saw.

`ranges` counts how often the range holds the exact value. `chances` sets each fifth of the chance
of winning against what then happened. Both take records, and `chances` can play its own games.
"""

import argparse
import math
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from benchmarks.match import Z, opening, wilson
from blokus.solver import Adviser, Budget, Game, Scoring, advise, load_game
from blokus.solver.questions.playing import Computer

GAMES = Path(__file__).parent.parent / "tests" / "data" / "games"

Guess = tuple[float, float]
"""A chance of winning, and the share of the win that came."""


def ranges(games: list[Game], options: argparse.Namespace) -> None:
    def check(number: int) -> tuple[int, bool | None, float, int]:
        position, scoring = games[number].at(-options.before_end), list(Scoring)[number % 2]
        exact, guess = (
            advise(position, top=1, scoring=scoring, proofs=proofs, budget=Budget(time, 1)).moves[0]
            for proofs, time in ((True, options.proof_time), (False, options.time))
        )
        held = guess.low <= exact.value <= guess.high if exact.proved else None
        return (
            position.variant.players,
            held,
            abs(guess.value - exact.value),
            guess.high - guess.low,
        )

    with ThreadPoolExecutor(options.jobs) as pool:
        checked = list(pool.map(check, range(len(games))))
    for players in sorted({each[0] for each in checked}):
        own = [each[1:] for each in checked if each[0] == players]
        known = [each for each in own if each[0] is not None]
        print(f"{players} players: {len(known)} of {len(own)} have a proved value", end="")
        if known:
            held, miss, width = (sum(column) / len(known) for column in zip(*known, strict=True))
            low, high = wilson(held * len(known), len(known))
            print(f"; held {held:.0%} ({low:.0%} to {high:.0%}), ", end="")
            print(f"mean miss {miss:.1f}, mean width {width:.1f}", end="")
        print()


def guesses(game: Game, scoring: Scoring, seconds: float) -> list[Guess]:
    """The mover's chance at every fifth move, so that each colour has its turn."""
    adviser, winners, found = Adviser(), game.at().winners(scoring), []
    for position in game.positions[len(game.moves) % 5 : -1 : 5]:
        advice = adviser.advise(
            position, top=1, scoring=scoring, proofs=False, budget=Budget(seconds, 1)
        )
        found.append((advice.moves[0].win, (advice.colours in winners) / len(winners)))
    return found


def chances(games: list[Game], options: argparse.Namespace) -> None:
    def look(number: int) -> list[Guess]:
        if number < len(games):
            return guesses(games[number], Scoring.ADVANCED, options.time)
        computer = Computer(Budget(threads=1), scoring=Scoring.ADVANCED, level=6, seed=-number)
        start = opening(options.players[number % len(options.players)], Random(number)).at()
        return guesses(computer.play_out(start), Scoring.ADVANCED, options.time)

    fifths: dict[int, dict[int, list[Guess]]] = defaultdict(lambda: defaultdict(list))
    with ThreadPoolExecutor(options.jobs) as pool:
        for number, found in enumerate(pool.map(look, range(len(games) + options.play))):
            for guess in found:
                fifths[min(int(5 * guess[0]), 4)][number].append(guess)
    for fifth, by_game in sorted(fifths.items()):
        every = [guess for found in by_game.values() for guess in found]
        said, came = (sum(column) / len(every) for column in zip(*every, strict=True))
        # The positions of one game share its result, so the games are the independent trials.
        gaps = (sum(won - win - (came - said) for win, won in each) for each in by_game.values())
        error = Z * math.hypot(*gaps) / len(every)
        print(
            f"{20 * fifth} to {20 * fifth + 20}%: said {said:.1%}, happened {came:.1%} "
            f"± {100 * error:.1f}, in {len(every)} positions of {len(by_game)} games"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["ranges", "chances"])
    parser.add_argument("records", type=Path, nargs="*", help="default: the reference games")
    parser.add_argument("--play", type=int, default=0, help="new games, in place of those")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--time", type=float, default=1, help="for each estimate")
    parser.add_argument("--proof-time", type=float, default=30, help="for each exact value")
    parser.add_argument("--before-end", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    records = options.records or ([] if options.play else sorted(GAMES.iterdir()))
    games = [g for g in map(load_game, records) if g.at().variant.players in options.players]
    (ranges if options.check == "ranges" else chances)(games, options)


if __name__ == "__main__":
    main()
