"""Exact search over sets of placements, and its use to repack part of a packing.

Corner contact is mutual, so a set of placements that do not clash is playable exactly when each
is linked to a root. The search therefore need not follow the order of play. It settles whatever
has the fewest options: a piece, a demand, or a link for pieces that are still floating.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from ..rules import Colour, Piece, squares
from .graph import Graph, members
from .problem import Line, Standing, keep_time

_FEW = 12
"""Up to this many options are worth comparing, to see what all of them rule out."""


class _Stop(Exception):
    """The search has used its nodes, or has nothing left to prove."""


class _Node(NamedTuple):
    chosen: int
    alive: int
    """What may still be chosen."""
    attached: int
    """What would be linked to a root as soon as it was chosen."""
    floating: tuple[int, ...]
    """For each group of chosen pieces that is not yet linked, what touches it."""


class Search:
    """Looks for packings better than the standing's. `ceilings` are each colour's best alone."""

    def __init__(self, graph: Graph, standing: Standing, ceilings: Mapping[Colour, int]) -> None:
        self._graph, self._standing, self._ceilings = graph, standing, ceilings
        self._problem = problem = graph.problem
        self._random = random.Random(0)
        self._needs = graph.needs()
        self._links = {
            c: [(graph.opening[c][s], each) for s, each in graph.covering[c].items()]
            for c in problem.colours
        }
        self._pieces = {
            c: [(each, problem.worth(c, p)) for p, each in graph.of_piece[c].items()]
            for c in problem.colours
        }
        self._hands = {c: (len(problem.position.hand(c)), *problem.bonuses(c)) for c in self._links}
        self._failures: dict[int, int] = {}
        self._reached: dict[tuple[Colour, bool], tuple[int, int, int]] = {}
        self._roots = self._target = self._nodes_left = 0
        self._current: Line = ()

    def exhaust(self, nodes: float) -> None:
        """Search everything, and so settle the standing, unless that takes more than `nodes`."""
        graph, standing = self._graph, self._standing
        self._target, self._nodes_left = standing.gain + 1, nodes
        choices = [[graph.through(c, s) for s in self._problem.starts(c)] for c in self._links]
        try:
            for roots in product(*choices):
                self._roots = sum(roots)
                self._explore(_Node(0, graph.everything, self._roots, ()))
        except _Stop:
            return
        standing.cap(standing.gain)

    def repack(self, nodes: int) -> None:
        """Lift some pieces of the current packing, and look for as good a way to go on."""
        graph, problem = self._graph, self._problem
        if problem.gain(self._current) < self._standing.gain:
            self._current = self._standing.line
        line = self._current
        self._roots = sum(graph.through(c, self._start(c, line)) for c in problem.colours)
        node = _Node(0, graph.everything, self._roots, ())
        for move in self._kept(line):
            node = self._with(node, graph.numbers[move])
        self._target, self._nodes_left = problem.gain(line), nodes
        try:
            self._explore(node)
        except _Stop:
            return

    def _start(self, colour: Colour, line: Line) -> int:
        """The corners from which a colour grows in this line."""
        starts = self._problem.starts(colour)
        first = next((move.mask for move in line if move.colour == colour), 0)
        return self._random.choice([each for each in starts if each & first] or starts)

    def _kept(self, line: Line) -> Line:
        """The line without the pieces near a random spot, and without some of the small ones."""
        rng, graph = self._random, self._graph
        placed = {(move.colour, move.piece) for move in line}
        missing = [
            each & graph.everything
            for colour, pieces in graph.of_piece.items()
            for piece, each in pieces.items()
            if (colour, piece) not in placed and each & graph.everything
        ]
        pool = rng.choice(missing) if missing and rng.random() < 0.7 else graph.everything
        spot = graph.moves[rng.choice(list(members(pool)))]
        x, y = squares.coordinates(spot.mask)[0]

        def distance(mask: int) -> float:
            return min(abs(x - a) + abs(y - b) for a, b in squares.coordinates(mask))

        near = sorted(line, key=lambda move: distance(move.mask) + 4 * rng.random())
        return tuple(
            move
            for move in near[rng.randint(2, 7) :]
            if move.colour != spot.colour or rng.random() > 0.9 / move.piece.size
        )

    def _with(self, node: _Node, number: int) -> _Node:
        bit = 1 << number
        touching, floating = self._graph.touching(number), []
        for group in node.floating:
            if group & bit:
                touching |= group
            else:
                floating.append(group)
        alive = node.alive & self._graph.beside(number) & ~bit
        if node.attached & bit:
            return _Node(node.chosen | bit, alive, node.attached | touching, tuple(floating))
        return _Node(node.chosen | bit, alive, node.attached, (*floating, touching))

    def _explore(self, node: _Node) -> None:
        """Visit every packing that extends the node and gains at least the target."""
        while True:
            self._standing.nodes += 1
            self._nodes_left -= 1
            if self._nodes_left < 0 or self._standing.settled:
                raise _Stop
            keep_time(self._standing.clock)
            narrowed = self._narrow(node)
            if narrowed is None:
                return
            node, key, options = narrowed
            if not options:
                self._record(node)
                return
            number = self._choose(options, node)
            self._explore(self._with(node, number))
            self._failures[key] = self._failures.get(key, 0) + 1
            node = node._replace(alive=node.alive ^ 1 << number)

    def _choose(self, options: int, node: _Node) -> int:
        """Of a few of the options, the one that leaves the most alive."""
        numbers = list(members(options & node.attached or options))
        sample = self._random.sample(numbers, min(len(numbers), 6))
        return max(sample, key=lambda n: (self._graph.beside(n) & node.alive).bit_count())

    def _record(self, node: _Node) -> None:
        line = self._problem.ordered(self._graph.pick(node.chosen))
        gain = self._problem.gain(line)
        if gain >= self._target:
            self._current, self._target = line, gain + 1
            self._standing.offer(line)

    def _reach(self, colour: Colour, possible: int, single_last: bool) -> int:
        """The colour's possible placements that are linked to a root through others."""
        possible &= self._graph.of_colour[colour]
        known = self._reached.get((colour, single_last))
        if known and known[0] == self._roots and possible in known[1:]:
            return known[2]
        single = self._graph.of_piece[colour][Piece.ONE] if single_last else 0
        usable = possible & ~single
        reached, opened = self._roots & usable, self._roots
        waiting = self._links[colour]
        while True:
            closed = []
            for link in waiting:
                if link[0] & reached:
                    opened |= link[1]
                    reached = opened & usable
                else:
                    closed.append(link)
            if len(closed) == len(waiting) or opened & possible == possible:
                break
            waiting = closed
        self._reached[colour, single_last] = self._roots, possible, opened & possible
        return opened & possible

    def _narrow(self, node: _Node) -> tuple[_Node, int, int] | None:
        """Drop what cannot help to reach the target, and give the options to branch on.

        None means that the target is out of reach, and no options that the packing is complete.
        """
        chosen, alive = node.chosen, node.alive
        while True:
            possible = sum(self._reach(colour, chosen | alive, False) for colour in self._links)
            if chosen & ~possible:
                return None
            hopes = {colour: self._hope(colour, possible, chosen) for colour in self._links}
            slack = sum(min(hope[0], self._ceilings[c]) for c, hope in hopes.items()) - self._target
            if slack < 0:
                return None
            alive = before = possible ^ chosen
            forced = [(0, group) for group in node.floating]
            forced += [(each, each) for each in self._needs if not each & chosen]
            optional = []
            for colour, (hope, bonus, single_last) in hopes.items():
                spare = slack + max(0, hope - self._ceilings[colour])
                if single_last and spare < self._hands[colour][2]:
                    alive &= single_last | ~self._graph.of_colour[colour]
                for each, worth in self._pieces[colour]:
                    if worth and each & alive:
                        (forced if worth + bonus > spare else optional).append((each, each))
            for _, each in forced:
                options = each & alive
                if options.bit_count() <= _FEW:
                    allowed = 0
                    for number in _few(options):
                        allowed |= self._graph.beside(number)
                    if not allowed or chosen & ~allowed:
                        return None
                    alive &= allowed
            if alive == before:
                break
        best, key, options = float("inf"), 0, 0
        for cost, candidates in ((0, forced), (2, optional)):
            for name, each in candidates:
                count = ((each & alive).bit_count() + cost) * (1 + cost)
                if count < best:
                    best, key, options = count, name, each & alive
        return node._replace(alive=alive), key, options

    def _hope(self, colour: Colour, possible: int, chosen: int) -> tuple[int, int, int]:
        """The most that a colour can gain, how much of it is bonus, and its reach for the +5."""
        count, whole, last = self._hands[colour]
        worths = [worth for each, worth in self._pieces[colour] if each & possible]
        if not whole or len(worths) < count:
            return sum(worths), 0, 0
        if last:
            reach = self._reach(colour, possible & self._graph.single_last, True)
            unlinked = chosen & self._graph.of_colour[colour] & ~reach
            if not unlinked and all(each & reach for each, _ in self._pieces[colour]):
                return sum(worths) + whole + last, whole + last, reach
        return sum(worths) + whole, whole, 0


def _few(options: int) -> Iterator[int]:
    while options:
        number = options.bit_length() - 1
        yield number
        options ^= 1 << number
