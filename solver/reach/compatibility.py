"""A tighter reach, in which a placement must fit beside the chain of pieces that leads to it."""

from __future__ import annotations

from ..budget import Clock
from ..rules import squares
from .graph import Graph, as_set, members, outline
from .outlook import Outlook

_LARGEST = 12_000
"""Which of n placements are compatible takes n * n bits, so larger graphs go without."""


def _compatible(graph: Graph, clock: Clock, *, single_last: bool = False) -> list[int]:
    """For each placement, all that can share a packing with it: none if it can never be made.

    A placement is made at the end of a chain of pieces that starts at a present corner, and
    whatever shares its packing clashes with no link of that chain. For each square, `spared`
    collects what some chain that opens the square leaves possible. By induction along a real
    chain, it holds every placement of a packing that has the chain, so nothing real is lost.
    With `single_last`, the single square is no link.
    """
    found = [0] * len(graph.moves)
    for outlook in graph.outlooks:
        _follow_chains(graph, outlook, found, single_last, clock)
    return found


def _follow_chains(
    graph: Graph, outlook: Outlook, found: list[int], single_last: bool, clock: Clock
) -> None:
    covering = graph.covering[outlook.colour]
    spared = dict.fromkeys(covering, 0)
    corners = [s for s in squares.indices(outlook.corners) if s in covering]
    spared.update(dict.fromkeys(corners, graph.everything))
    links: dict[int, tuple[int, list[int]]] = {}
    changed = dict.fromkeys(corners)
    while changed:
        clock.check()
        square = next(iter(changed))
        del changed[square]
        possible = spared[square]
        for number in members(covering[square] & possible):
            if number not in links:
                lowest, (cells, _, offsets) = outline(graph.moves[number])
                if single_last and len(cells) == 1:
                    offsets = ()
                opened = [lowest + offset for offset in offsets if lowest + offset in spared]
                links[number] = graph.beside(number), opened
            beside, opened = links[number]
            grown = found[number] | possible & beside
            if grown != found[number]:
                found[number] = grown
                for corner in opened:
                    if (more := spared[corner] | grown) != spared[corner]:
                        spared[corner] = more
                        changed[corner] = None


def tightened(graph: Graph, clock: Clock, *, single_last: bool = False) -> Graph:
    """The graph without the placements that no chain leads to, and with `compatible` known.

    With `single_last`, it also knows which placements can do without the single square as a link.
    """
    if len(graph.moves) > _LARGEST:
        return graph
    found = _compatible(graph, clock)
    kept = [move for move, each in zip(graph.moves, found, strict=True) if each]
    # Renumbering pays only if it makes the sets much shorter.
    if len(kept) < 0.8 * len(found):
        return tightened(Graph(graph.outlooks, clock, kept), clock, single_last=single_last)
    graph.compatible = found
    graph.everything = graph.single_last = _possible(found)
    if single_last:
        graph.single_last = _possible(_compatible(graph, clock, single_last=True))
    return graph


def _possible(found: list[int]) -> int:
    return as_set((number for number, each in enumerate(found) if each), len(found))
