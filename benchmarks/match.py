"""A match between `blokus gtp` and any other GTP engine, at a set ratio of CPU time.

Each seat of each game is a process of its own, and its CPU time is what the system counts, start-up
included. Our time for a move is corrected after each game, to keep to the ratio. An opening is a
seeded five-square piece for each colour, and is played once from each seat.
"""

import argparse
import math
import os
import random
import shlex
import statistics
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from blokus.solver import Corners, Game, Move, Position, Scoring, Variant, formats

GAMES = {2: "Blokus Two-Player", 3: "Blokus Three-Player", 4: "Blokus"}
Z = 1.96


class Program:
    """A GTP engine in a child process."""

    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1)

    def ask(self, command: str) -> str:
        self.process.stdin.write(command + "\n")
        response = ""
        while (line := self.process.stdout.readline()).strip():
            response += line
        if not response.startswith("="):
            raise SystemExit(f"{self.process.args[0]} answers {command!r} with {response!r}")
        return response[1:].strip()

    def close(self) -> float:
        """Stop it, and return its CPU seconds."""
        self.ask("quit")
        _, self.process.returncode, usage = os.wait4(self.process.pid, 0)
        self.process.stdin.close()
        self.process.stdout.close()
        return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Played:
    """Our share of the win, our lead over the best other player, and CPU seconds for a seat."""

    win: float
    lead: int
    ours: float
    theirs: float


def opening(players: int, luck: random.Random) -> Game:
    """A random five-square piece for each colour."""
    start = position = Position(Variant(players, corners=Corners.FIXED))
    moves = []
    for _ in range(4):
        moves.append(luck.choice([each for each in position.legal_moves() if each.piece.size == 5]))
        position = position.play(moves[-1])
    return Game.of(start, moves)


def play(ours: list[str], theirs: list[str], players: int, number: int, seed: int):
    """Game `number` of a match, and how it went."""
    luck, seat = random.Random(f"opening {seed} {number // players}"), number % players
    first = opening(players, luck)
    start = position = first.at(0)
    seats, moves = start.variant.seats, []
    programs = [Program(ours if each == seat else theirs) for each in range(players)]
    for program in programs:
        program.ask(f"set_game {GAMES[players]}")
    while colour := position.to_move:
        mover = programs[seats.index(position.mover_of(colour))] if len(moves) >= 4 else None
        if mover:
            move = Move.parse(colour, mover.ask(f"genmove {colour.number + 1}"))
        else:
            move = first.moves[len(moves)]
        position = position.play(move)
        moves.append(move)
        for program in programs:
            if program is not mover:
                program.ask(f"play {colour.number + 1} {','.join(move.cells)}")
    seconds = [program.close() for program in programs]
    points = [sum(position.score(c, Scoring.ADVANCED) for c in each) for each in seats]
    own, used = points.pop(seat), seconds.pop(seat)
    win = (own >= max(points)) / (1 + points.count(own))
    return Game.of(start, moves), Played(win, own - max(points), used, statistics.mean(seconds))


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% interval for a rate of winning."""
    middle, whole = wins + Z * Z / 2, games + Z * Z
    half = Z * math.sqrt(wins * (games - wins) / games + Z * Z / 4)
    return (middle - half) / whole, (middle + half) / whole


def summary(results: list[Played]) -> str:
    count, wins = len(results), sum(each.win for each in results)
    low, high = wilson(wins, count)
    leads = [each.lead for each in results]
    error = Z * statistics.stdev(leads) / math.sqrt(count) if count > 1 else math.nan
    ours, theirs = sum(each.ours for each in results), sum(each.theirs for each in results)
    return (
        f"won {wins:g} of {count}: {wins / count:.1%} ({low:.0%} to {high:.0%}); "
        f"lead {statistics.mean(leads):+.1f} ± {error:.1f}; "
        f"CPU a game {ours / count:.1f} s against {theirs / count:.1f} s ({ours / theirs:.2f})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponent", help="its command line, in quotes")
    parser.add_argument("--players", type=int, choices=GAMES, default=2)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--ratio", type=float, default=1, help="our CPU time over theirs")
    parser.add_argument("--time", type=float, default=0.1, help="our seconds a move at first")
    parser.add_argument("--level", type=int, help="play at this level, whatever the time")
    parser.add_argument("--seed", type=int, default=0, help="of the openings: never tune on 0")
    parser.add_argument("--jobs", type=int, default=1, help="games at once")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="keep the records")
    options = parser.parse_args()
    results: list[Played] = []
    allowed: list[float] = []
    lock = threading.Lock()

    def seconds() -> float:
        """The time for a move that should leave us just under the ratio, a few games on."""
        if not results or options.level:
            return options.time
        ours, theirs = sum(each.ours for each in results), sum(each.theirs for each in results)
        wanted = 0.97 * options.ratio * theirs
        return sum(allowed) / ours * max(wanted / len(results) + (wanted - ours) / 4, 0.01)

    def run(number: int) -> None:
        with lock:
            time = seconds()
        ours = [sys.executable, "-m", "blokus.cli", "gtp", f"--time={time}", f"--seed={number}"]
        ours += [f"--level={options.level}"] if options.level else []
        theirs = shlex.split(options.opponent)
        game, result = play(ours, theirs, options.players, number, options.seed)
        if options.save:
            options.save.mkdir(parents=True, exist_ok=True)
            name = f"{number:03}-seat{number % options.players + 1}{result.lead:+}.blksgf"
            formats.write_file(options.save / name, formats.to_blksgf(game))
        with lock:
            results.append(result)
            allowed.append(time)
            print(f"{result.lead:+4} at {time:.2f} s a move | {summary(results)}", flush=True)

    with ThreadPoolExecutor(options.jobs) as pool:
        list(pool.map(run, range(options.games)))


if __name__ == "__main__":
    main()
