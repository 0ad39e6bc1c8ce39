"""Finding a record's variations, and adding or taking back one move without losing any."""

from itertools import pairwise
from typing import NamedTuple

from ..rules import Move, squares
from . import sgf
from .blksgf import MOVES, is_placement
from .errors import quoted
from .record import Record


class Branch(NamedTuple):
    """One way on from a fork. `variation` is the option that follows it."""

    words: str
    variation: str
    followed: bool


def branches(record: Record) -> dict[int, list[Branch]]:
    """The forks along the followed line, by the number of placements before them."""
    nodes = sgf.thaw(record.tree)
    found: dict[int, list[Branch]] = {}
    number, choices = 0, ""
    for index, onward in pairwise(record.path):
        number += is_placement(record.tree[index])
        if len(children := nodes[index].children) > 1:
            found.setdefault(number, []).extend(
                Branch(_words(child), f"{choices}{choice}", child is nodes[onward])
                for choice, child in enumerate(children, 1)
            )
            choices += f"{children.index(nodes[onward]) + 1}."
    return found


def branched(so_far: Record, move: Move) -> tuple[str, str]:
    """The whole record with this move next, and the variation that has it.

    If another move came next, the new one is a variation beside it.
    """
    nodes = sgf.thaw(so_far.tree)
    path, name = [nodes[index] for index in so_far.path], str(move.colour.number + 1)

    def plays_it(node: sgf.Draft) -> bool:
        return set(squares.split(",".join(node.properties.get(name, ())))) == set(move.cells)

    child = next(filter(plays_it, path[-1].children), None)
    return _written([*path, child or path[-1].add({name: [",".join(move.cells)]})])


def taken_back(record: Record) -> tuple[str, str]:
    """The whole record without the followed line's last move, and the variation up to there."""
    nodes = sgf.thaw(record.tree)
    last = max(at for at, index in enumerate(record.path) if is_placement(record.tree[index]))
    path = [nodes[index] for index in record.path[:last]]
    path[-1].children.remove(nodes[record.path[last]])
    return _written(path)


def _written(path: list[sgf.Draft]) -> tuple[str, str]:
    choices = [up.children.index(node) + 1 for up, node in pairwise(path) if up.children[1:]]
    while choices[-1:] == [1]:
        choices.pop()
    return sgf.write(path[0]), ".".join(map(str, choices))


def _words(node: sgf.Draft) -> str:
    """A branch is not checked until it is followed, so this is only what it says."""
    for name, colour in MOVES.items():
        if name in node.properties:
            return f"{colour} {quoted(node.properties[name][0] or 'passes').strip(chr(39))}"
    return "no move"
