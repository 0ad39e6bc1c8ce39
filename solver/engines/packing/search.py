"""Exact search over sets of placements, and its use to repack part of a packing."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sized
from dataclasses import dataclass, field
from itertools import product

from ...reach import Graph, members
from ...rules import Colour, Move, squares
from .incumbent import NO_WAY, Incumbent
from .problem import Line
from .tree import tree_for

_PARTS_OF_A_GAP = 4


@dataclass
class _Proof:
    """A search for a gain of `target` or more: the roots to come, and the present ones' stack."""

    target: int = NO_WAY
    starts: Iterator[tuple[int, ...]] = field(default_factory=product)
    stack: Sized = ()


class BranchAndBound:
    """Looks for packings better than the incumbent's. `ceilings` are each colour's best alone.

    Work is given in nodes of the search in Python. The kernel does more in their time.
    """

    def __init__(self, graph: Graph, incumbent: Incumbent, ceilings: Mapping[Colour, int]) -> None:
        self._graph, self._problem, self._incumbent = graph, incumbent.problem, incumbent
        self._tree = tree_for(self._problem, graph, ceilings, incumbent.clock)
        self.pace = self._tree.pace
        self._random = random.Random(0)
        self._current: Line = ()
        self._roots = {c: self._problem.roots(graph, c) for c in self._problem.colours}
        self._proof, self._lowering = _Proof(), _Proof()

    def exhaust(self, nodes: int) -> None:
        """Go on with the search for anything better. Its end is the proof."""
        # A higher target forces more near the top of the tree, so it is worth starting again.
        if self._proof.target != (target := self._incumbent.gain + 1):
            self._proof = _Proof(target, product(*self._roots.values()))
        self._go_on(self._proof, nodes)

    def lower_ceiling(self, nodes: int) -> None:
        """Go on with the search for a gain near the ceiling, which ends far sooner."""
        gain, ceiling = self._incumbent.gain, self._incumbent.ceiling
        if not gain + 1 < self._lowering.target <= ceiling:
            target = ceiling - (ceiling - gain) // _PARTS_OF_A_GAP
            self._lowering = _Proof(target, product(*self._roots.values()))
        if self._lowering.target > gain + 1:
            self._go_on(self._lowering, nodes)

    def _go_on(self, proof: _Proof, nodes: int) -> None:
        incumbent = self._incumbent
        last = incumbent.nodes + nodes * self.pace
        while incumbent.nodes < last and not incumbent.settled:
            if proof.stack:
                target = max(proof.target, incumbent.gain + 1)
                proof.stack = self._explore(proof.stack, target, last)
            elif (roots := next(proof.starts, None)) is not None:
                proof.stack = self._tree.start(sum(roots), 0)
            else:
                return incumbent.cap(proof.target - 1)
        return None

    def repack(self, nodes: int) -> None:
        """Lift some pieces of the current packing, and look for as good a way to go on."""
        problem, incumbent = self._problem, self._incumbent
        if problem.gain(self._current) < incumbent.gain or not self._current:
            self._current = incumbent.line
        line = self._current
        roots = sum(self._start(colour, line) for colour in problem.colours)
        kept = sum(1 << self._graph.numbers[move] for move in self._kept(line))
        last = incumbent.nodes + nodes * self.pace
        self._explore(self._tree.start(roots, kept), problem.gain(line), last)

    def _explore(self, stack: Sized, target: int, last: int) -> Sized:
        """Visit the packings that reach the target, which rises with each, up to node `last`."""
        incumbent = self._incumbent
        while stack and incumbent.nodes < last and not incumbent.settled:
            incumbent.clock.check()
            stack, found, used = self._tree.next(stack, target, last - incumbent.nodes)
            incumbent.nodes += used
            if found is not None:
                line = self._problem.ordered(found)
                if (gain := self._problem.gain(line)) >= target:
                    self._current, target = line, gain + 1
                    incumbent.offer(line)
        return stack

    def _start(self, colour: Colour, line: Line) -> int:
        """The roots from which a colour grows in this line."""
        roots, numbers = self._roots[colour], self._graph.numbers
        first = next((1 << numbers[move] for move in line if move.colour == colour), 0)
        return self._random.choice([each for each in roots if each & first] or roots)

    def _spot(self, line: Line) -> Move:
        """A placement to make room around: usually one of a piece that the line leaves in hand."""
        rng, graph = self._random, self._graph
        placed = {(move.colour, move.piece) for move in line}
        missing = [
            each & graph.everything
            for colour, pieces in graph.of_piece.items()
            for piece, each in pieces.items()
            if (colour, piece) not in placed and each & graph.everything
        ]
        pool = rng.choice(missing) if missing and rng.random() < 0.7 else graph.everything
        return graph.moves[rng.choice(list(members(pool)))]

    def _kept(self, line: Line) -> list[Move]:
        """The line without the pieces near a random spot, and without some of the small ones."""
        rng, spot = self._random, self._spot(line)
        x, y = squares.coordinates(spot.mask)[0]

        def distance(move: Move) -> float:
            nearest = min(abs(x - a) + abs(y - b) for a, b in squares.coordinates(move.mask))
            return nearest + 4 * rng.random()

        return [
            move
            for move in sorted(line, key=distance)[rng.randint(2, 7) :]
            if move.colour != spot.colour or rng.random() > 0.9 / move.piece.size
        ]
