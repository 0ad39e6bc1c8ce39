"""Making puzzles from games or from self-play, and saving them."""

from __future__ import annotations

import itertools
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from blokus.solver import BlokusError, Budget, Game, Goal, Scoring, Solver, formats
from blokus.solver.budget import Clock
from blokus.solver.formats import PathLike

from . import mining, seeded
from .files import puzzle_text
from .grading import grade
from .puzzle import ENDGAME_GOALS, Difficulty, Kind, Puzzle
from .referee import Referee
from .words import title

_LAST_POSITIONS = 28


@dataclass(frozen=True, slots=True)
class Found:
    """A new puzzle. If it is from a given game, its position is `games[source].at(move)`."""

    puzzle: Puzzle
    source: str | None = None
    move: int = 0


def generate(
    games: Mapping[str, Game] | None = None,
    *,
    count: int,
    kind: Kind = Kind.ENDGAME,
    goal: Goal | None = None,
    scoring: Scoring = Scoring.BASIC,
    players: int | None = None,
    difficulties: Iterable[Difficulty] = (),
    seed: int = 0,
    budget: Budget | None = None,
) -> Iterator[Found]:
    """Up to `count` puzzles, as they are found in the named `games`, or else in self-play.

    `players` is for self-play. The count is shared evenly among any `difficulties`. When the budget
    ends, `OutOfTimeError` is raised: what came before it is the start of what a longer run gives.
    """
    kind, scoring, goal = Kind(kind), Scoring(scoring), Goal(goal) if goal else None
    if count < 1:
        raise BlokusError(f"the count must be at least 1, not {count}")
    if goal and (kind is not Kind.ENDGAME or goal not in ENDGAME_GOALS):
        raise BlokusError("a goal is for endgame puzzles, and is margin, secure or win")
    if kind is Kind.FIT and (games or scoring is not Scoring.BASIC):
        raise BlokusError("fit puzzles are made on empty boards: they take no game and no scoring")
    if players not in (None, 2, 3, 4):
        raise BlokusError(f"Blokus is for 2, 3 or 4 players, not {players}")
    seatings = [players] if players else [2, 3, 4]
    if goal is Goal.MARGIN:
        usable = {name: g for name, g in (games or {}).items() if g.at().variant.players == 2}
        if not (usable if games else 2 in seatings):
            raise BlokusError("the goal margin needs a two-player game: use secure or win")
        games, seatings = usable, [2]
    miner = _Miner(kind, goal, scoring, seed, Clock(budget))
    levels = list(dict.fromkeys(map(Difficulty, difficulties)))
    drafts = miner.from_games(games) if games else miner.from_seed(seatings)
    return miner.select(drafts, count, levels)


class _Miner:
    def __init__(
        self, kind: Kind, goal: Goal | None, scoring: Scoring, seed: int, clock: Clock
    ) -> None:
        self.kind, self.goal, self.scoring, self.seed, self.clock = kind, goal, scoring, seed, clock
        self.solver = Solver() if kind is Kind.ENDGAME else None
        self.taken = 0
        self.steps: set[object] = set()
        self.firsts: set[object] = set()

    def from_games(self, games: Mapping[str, Game]) -> list[Found]:
        """Every late question, in an order that depends on the seed and the positions alone."""
        drafts = []
        for name, game in games.items():
            self.clock.check()
            for move, position in list(enumerate(game.positions))[-_LAST_POSITIONS:]:
                credit = f"From {Path(name).name}" + (f", after move {move}" if move else "")
                for draft in mining.drafts(position, self.kind, self.goal, self.scoring):
                    drafts.append(Found(replace(draft, credit=credit), name, move))

        def lot(found: Found) -> float:
            line = formats.position_line(found.puzzle.position)
            return seeded.dice(self.seed, line, found.puzzle.colour).random()

        return sorted(drafts, key=lot)

    def from_seed(self, seatings: list[int]) -> Iterator[Found]:
        """Questions without end."""
        for number in itertools.count(1):
            self.clock.check()
            rng = seeded.dice(self.seed, number)
            if self.kind is Kind.FIT:
                drafts = mining.drafts(seeded.small_board(rng), self.kind, None, self.scoring)
                credit = f"Seed {self.seed}, board {number}"
            else:
                game = seeded.self_play(seatings[(number - 1) % len(seatings)], rng)
                drafts = [found.puzzle for found in self.from_games({"": game})]
                credit = f"Self-play, seed {self.seed}, game {number}"
            yield from (Found(replace(draft, credit=credit)) for draft in drafts)

    def select(
        self, drafts: Iterable[Found], count: int, levels: list[Difficulty]
    ) -> Iterator[Found]:
        """The first puzzles, in order of preference, that are new and of a wanted difficulty."""
        shares = {level: len(range(at, count, len(levels))) for at, level in enumerate(levels)}
        wanted = Counter(shares or dict.fromkeys(Difficulty, count))
        for found, referee in self._fresh_first(drafts):
            puzzle, steps = found.puzzle, _steps(found.puzzle)
            if steps[0] in self.firsts:
                continue
            level = grade(puzzle, referee)
            if not wanted[level]:
                continue
            wanted[level] -= 1
            self.taken += 1
            self.steps.update(steps)
            self.firsts.add(steps[0])
            yield replace(found, puzzle=replace(puzzle, title=title(puzzle), difficulty=level))
            if self.taken == count:
                return

    def _fresh_first(self, drafts: Iterable[Found]) -> Iterator[tuple[Found, Referee]]:
        """Whole puzzles. One that overlaps the solution of one that is taken comes last of all."""
        overlapping = []
        for found, referee in self._small_first(drafts):
            if self.kind is Kind.ENDGAME:
                line = referee.line(found.puzzle.position)
                found = replace(found, puzzle=replace(found.puzzle, solution=line))
            steps = _steps(found.puzzle)
            if steps[0] not in self.steps and not self.firsts.intersection(steps):
                yield found, referee
            elif found.source is not None:
                overlapping.append(found)
        for found in overlapping:
            self.clock.check()
            yield found, self._referee(found.puzzle)

    def _small_first(self, drafts: Iterable[Found]) -> Iterator[tuple[Found, Referee]]:
        """The drafts that stand. Large ones wait until the given games' small ones are used up."""
        large = []

        def small() -> Iterator[Found]:
            for draft in drafts:
                self.clock.check()
                size = mining.size(draft.puzzle)
                if size <= mining.SMALL:
                    yield draft
                elif size <= mining.LARGEST and draft.source is not None:
                    large.append(draft)

        yield from self._preferred_first(small())
        yield from self._preferred_first(large)

    def _preferred_first(self, drafts: Iterable[Found]) -> Iterator[tuple[Found, Referee]]:
        """The drafts that stand. Those with flaws come last, and never from endless self-play."""
        waiting = []
        for draft in drafts:
            self.clock.check()
            self.clock.report(f"looking for puzzles ({self.taken} found)")
            referee = self._referee(draft.puzzle)
            if puzzle := mining.answered(referee):
                flaws = mining.flaws(puzzle)
                if self.kind is Kind.BLOCKED:
                    flaws = puzzle.target != seeded.even_coin(self.seed, self.taken)
                if not flaws:
                    yield replace(draft, puzzle=puzzle), referee
                elif draft.source is not None:
                    waiting.append((flaws, replace(draft, puzzle=puzzle)))
        for _, found in sorted(waiting, key=lambda each: each[0]):
            self.clock.check()
            yield found, self._referee(found.puzzle)

    def _referee(self, puzzle: Puzzle) -> Referee:
        return Referee(puzzle, self.clock.quiet(), self.solver)


def _steps(puzzle: Puzzle) -> list[object]:
    """Each move of the solution, with the squares that its colour already has.

    Puzzles with the same first step are duplicates, as in one game a move apart.
    """
    position, variant = puzzle.position, puzzle.position.variant
    steps: list[object] = []
    for move in puzzle.solution:
        steps.append((variant, position.squares_of(move.colour), move.mask))
        position = position.place(move)
    return steps or [(variant, position.squares_of(puzzle.colour))]


def save_puzzle(puzzle: Puzzle, folder: PathLike) -> Path:
    """Write a puzzle as KIND-NNN.json, under the first free number, unless it is already there."""
    text = puzzle_text(puzzle).encode()
    Path(folder).mkdir(parents=True, exist_ok=True)
    for path in sorted(Path(folder).glob(f"{puzzle.kind}-*.json")):
        if path.is_file() and path.stat().st_size == len(text) and path.read_bytes() == text:
            return path
    paths = (Path(folder, f"{puzzle.kind}-{number:03}.json") for number in itertools.count(1))
    path = next(each for each in paths if not os.path.lexists(each))
    formats.write_file(path, text)
    return path
