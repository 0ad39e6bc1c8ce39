"""Files that other programs wrote."""

import pytest

from blokus.solver import Colour
from blokus.solver.formats import FormatError, load, load_record, parse_record, to_blksgf
from support import game, public


@pytest.mark.parametrize(
    ("name", "left"),
    [
        ("pentobi-showboard.txt", [7, 7, 12, 28]),
        ("pentobi-showboard-labelled.txt", [23, 21, 27, 21]),
        ("tilewe-game.blksgf", [36, 13, 27, 27]),
        ("pentobi-old-syntax.blksgf", [84, 84, 84, 84]),
        ("pentobi-setup-all-21.blksgf", [0, 89, 89, 89]),
        ("pentobi-setup-corner-taken.blksgf", [66, 89, 89, 89]),
        ("pentobi-setup-finished.blksgf", [24, 38, 38, 23]),
        ("pentobi-setup-three-player.blksgf", [59, 64, 64, 64]),
        ("pentobi-lopsided.blksgf", [0, 82, 51, 82]),
    ],
)
def test_squares_left(name, left):
    position = load(public(name), strict=True)
    assert [position.squares_left(colour) for colour in Colour] == left


def test_showboard_gives_the_whole_position():
    assert load(public("pentobi-showboard-labelled.txt")) == game("classic-101").at(56)


def outline(source):
    """The nodes below the root, whatever order a move's squares are in."""
    return [
        (node.parent, {name: sorted(values[0].split(",")) for name, values in node.properties})
        for node in source.tree[1:]
    ]


@pytest.mark.parametrize("name", ["classic", "classic_2", "classic_3"])
def test_a_book_is_written_back_node_for_node(name):
    book = load_record(public(f"book_{name}.blksgf"))
    again = parse_record(to_blksgf(book))
    assert (again.game, outline(again)) == (book.game, outline(book))


def test_the_duo_book_is_refused_by_name():
    with pytest.raises(FormatError, match="Blokus Duo"):
        load(public("book_duo.blksgf"))
