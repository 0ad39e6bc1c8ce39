"""Exact search over sets of placements, and its use to repack part of a packing.

Corner contact is mutual, so a set of placements that do not clash is playable exactly when each
is linked to a root. The search therefore need not follow the order of play. It settles whatever
is tightest: a piece, a demand, or a link for pieces that are still floating.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping
from itertools import product

from ...reach import Graph, members
from ...rules import Colour, Move, squares
from .incumbent import Incumbent
from .problem import Line
from .pruning import Decision, Node, Pruner

_SAMPLE = 6


class BranchAndBound:
    """Looks for packings better than the incumbent's. `ceilings` are each colour's best alone."""

    def __init__(self, graph: Graph, incumbent: Incumbent, ceilings: Mapping[Colour, int]) -> None:
        self._graph, self._problem, self._incumbent = graph, incumbent.problem, incumbent
        self._pruner = Pruner(self._problem, graph, ceilings)
        self._random = random.Random(0)
        self._failures: Counter[int] = Counter()
        self._current: Line = ()
        self._unexplored: list[Node] = []
        self._started_at: int | None = None

    def exhaust(self, nodes: int) -> None:
        """Go on with the search of everything for this many nodes. Its end is the proof."""
        graph, incumbent = self._graph, self._incumbent
        # A higher target forces more near the top of the tree, so it is worth starting again.
        if self._started_at != incumbent.gain:
            self._started_at = incumbent.gain
            starts = [
                [graph.through(c, s) for s in self._problem.starts(c)] for c in graph.of_colour
            ]
            self._unexplored = [self._root(sum(roots)) for roots in product(*starts)]
        self._explore(self._unexplored, incumbent.gain + 1, nodes)
        if not self._unexplored:
            incumbent.cap(incumbent.gain)

    def repack(self, nodes: int) -> None:
        """Lift some pieces of the current packing, and look for as good a way to go on."""
        graph, problem = self._graph, self._problem
        if problem.gain(self._current) < self._incumbent.gain or not self._current:
            self._current = self._incumbent.line
        line = self._current
        node = self._root(sum(graph.through(c, self._start(c, line)) for c in problem.colours))
        for move in self._kept(line):
            node = self._with(node, graph.numbers[move])
        self._explore([node], problem.gain(line), nodes)

    def _root(self, roots: int) -> Node:
        return Node(roots, 0, self._graph.everything, roots, ())

    def _with(self, node: Node, number: int) -> Node:
        """The node with one more placement chosen."""
        bit = 1 << number
        touching, floating = self._graph.touching(number), []
        for group in node.floating:
            if group & bit:
                touching |= group
            else:
                floating.append(group)
        attached = node.attached
        if attached & bit:
            attached |= touching
        else:
            floating.append(touching)
        alive = node.alive & self._graph.beside(number) & ~bit
        return Node(node.roots, node.chosen | bit, alive, attached, tuple(floating))

    def _explore(self, unexplored: list[Node], target: int, nodes: int) -> None:
        """Visit the packings under these nodes that reach the target, which rises with each."""
        incumbent, blamed = self._incumbent, 0
        for _ in range(nodes):
            if not unexplored or incumbent.settled:
                return
            incumbent.clock.check()
            incumbent.nodes += 1
            node = unexplored.pop()
            narrowed = self._pruner.narrow(node, target)
            if narrowed is None:
                self._failures[blamed] += 1
                continue
            alive, decisions = narrowed
            if decisions:
                decision = min(decisions, key=self._looseness)
                blamed, number = (
                    decision.name,
                    self._promising(decision.options, node.attached, alive),
                )
                node = node._replace(alive=alive ^ 1 << number)
                unexplored += node, self._with(node, number)
                continue
            line = self._problem.ordered(self._graph.pick(node.chosen))
            if (gain := self._problem.gain(line)) >= target:
                self._current, target = line, gain + 1
                incumbent.offer(line)

    def _looseness(self, decision: Decision) -> float:
        """Low for few options, a large piece, and a decision that has often led nowhere."""
        ways = decision.options.bit_count() + (not decision.forced)
        return float(ways / decision.worth**2 / (1 + self._failures[decision.name]) ** 0.5)

    def _promising(self, options: int, attached: int, alive: int) -> int:
        """Of a few of the options, linked ones if there are any, the one that rules out least."""
        numbers = list(members(options & attached or options))
        sample = self._random.sample(numbers, min(len(numbers), _SAMPLE))
        return max(sample, key=lambda number: (self._graph.beside(number) & alive).bit_count())

    def _start(self, colour: Colour, line: Line) -> int:
        """The corners from which a colour grows in this line."""
        starts = self._problem.starts(colour)
        first = next((move.mask for move in line if move.colour == colour), 0)
        return self._random.choice([each for each in starts if each & first] or starts)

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
