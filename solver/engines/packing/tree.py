"""The tree of the exact search over sets of placements: in Python, and on the kernel.

Corner contact is mutual, so a set of placements that do not clash is playable exactly when each
is linked to a root. The search therefore need not follow the order of play. It settles whatever
is tightest: a piece, a demand, or a link for pieces that are still floating.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping, Sized
from typing import Any, Protocol

from ... import kernel
from ...budget import Clock
from ...reach import Graph, members
from ...rules import Colour, Move, Piece
from .problem import Problem
from .pruning import Decision, Node, Pruner

_SAMPLE = 6


class Tree(Protocol):
    """A stack holds the nodes that are still to be visited. Only its tree can read it."""

    pace: int
    """About how many of its nodes take as long as one in Python."""

    def start(self, roots: int, kept: int) -> Sized:
        """The stack for the packings that grow from these roots and hold these placements."""

    def next(self, stack: Any, target: int, nodes: int) -> tuple[Sized, list[Move] | None, int]:
        """Go on for up to so many nodes, or until a packing may reach the target.

        Gives what is left of the stack, that packing, and the nodes that it took.
        """


def tree_for(problem: Problem, graph: Graph, ceilings: Mapping[Colour, int], clock: Clock) -> Tree:
    """The kernel's, unless the graph is too large to know which placements are compatible."""
    compiled = kernel.kernel_available() and graph.compatible is not None
    return (CompiledTree if compiled else PlainTree)(problem, graph, ceilings, clock)


class CompiledTree:
    """A `Tree` on the kernel."""

    pace = 30

    def __init__(
        self, problem: Problem, graph: Graph, ceilings: Mapping[Colour, int], clock: Clock
    ) -> None:
        self._graph, colours, packed = graph, problem.colours, self._packed
        self._kernel = kernel.module().PackingTree(
            [(ceilings[c], len(problem.position.hand(c)), *problem.bonuses(c)) for c in colours],
            [
                (side, problem.worth(c, piece), piece is Piece.ONE, packed(each & graph.everything))
                for side, c in enumerate(colours)
                for piece, each in graph.of_piece[c].items()
            ],
            [packed(graph.beside(number)) for number in range(len(graph.moves))],
            [packed(graph.touching(number)) for number in range(len(graph.moves))],
            list(map(packed, problem.needs(graph))),
            packed(graph.single_last),
            -1 if problem.limit is None else problem.limit,
        )
        clock.check()

    def _packed(self, placements: int) -> bytes:
        return placements.to_bytes(len(self._graph.moves) // 8 + 1, "little")

    def start(self, roots: int, kept: int) -> Sized:
        stack: bytes = self._kernel.start(self._packed(roots), self._packed(kept))
        return stack

    def next(self, stack: bytes, target: int, nodes: int) -> tuple[Sized, list[Move] | None, int]:
        stack, found, used = self._kernel.next(stack, target, nodes)
        return stack, found and [self._graph.moves[number] for number in found], used


class PlainTree:
    """A `Tree` in Python."""

    pace = 1

    def __init__(
        self, problem: Problem, graph: Graph, ceilings: Mapping[Colour, int], clock: Clock
    ) -> None:
        self._graph, self._clock = graph, clock
        self._pruner = Pruner(problem, graph, ceilings)
        self._random = random.Random(0)
        self._failures: Counter[int] = Counter()

    def start(self, roots: int, kept: int) -> Sized:
        node = Node(roots, 0, self._graph.everything, roots, ())
        for number in members(kept):
            node = self._with(node, number)
        return [node]

    def next(
        self, stack: list[Node], target: int, nodes: int
    ) -> tuple[Sized, list[Move] | None, int]:
        blamed = used = 0
        while stack and used < nodes:
            self._clock.check()
            node, used = stack.pop(), used + 1
            narrowed = self._pruner.narrow(node, target)
            if narrowed is None:
                self._failures[blamed] += 1
                continue
            alive, decisions = narrowed
            if not decisions:
                return stack, self._graph.pick(node.chosen), used
            decision = min(decisions, key=self._looseness)
            blamed, number = decision.name, self._promising(decision.options, node.attached, alive)
            node = node._replace(alive=alive ^ 1 << number)
            stack += node, self._with(node, number)
        return stack, None, used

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

    def _looseness(self, decision: Decision) -> float:
        """Low for few options, a large piece, and a decision that has often led nowhere."""
        ways = decision.options.bit_count() + (not decision.forced)
        return float(ways / decision.worth**2 / (1 + self._failures[decision.name]) ** 0.5)

    def _promising(self, options: int, attached: int, alive: int) -> int:
        """Of a few of the options, linked ones if there are any, the one that rules out least."""
        numbers = list(members(options & attached or options))
        sample = self._random.sample(numbers, min(len(numbers), _SAMPLE))
        return max(sample, key=lambda number: (self._graph.beside(number) & alive).bit_count())
