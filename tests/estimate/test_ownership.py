"""Who is likely to get each square, and the reasons that come from it."""

from argparse import Namespace

import pytest

from benchmarks import honesty
from blokus.solver import Budget, Move, Position, advise, ownership
from blokus.solver.presenting.ownership import effects
from blokus.solver.presenting.review.reasons import contrast
from blokus.solver.reach import Outlook
from blokus.solver.rules import squares
from support import game, odd_miniature, record


@pytest.mark.parametrize(
    "position",
    [Position(), *(game("classic_3-203").at(n) for n in (20, 56, None)), odd_miniature(3)],
)
def test_each_empty_square_has_chances_and_none_for_a_colour_that_cannot_get_there(position):
    found, playing = ownership(position), position.variant.playing
    assert [*found] == [*squares.names(position.variant.board & ~position.occupied)]
    assert all({*each} == {*playing} and sum(each.values()) < 1 for each in found.values())
    for colour in playing:
        outlook = Outlook.of(position, colour)
        assert outlook.coverable() == squares.union(mask for _, mask in outlook.in_reach())
        hoped = squares.parse_all(cell for cell, each in found.items() if each[colour])
        assert not hoped & ~outlook.coverable() and bool(hoped) == position.can_move(colour)


def test_it_knows_more_than_which_colour_is_nearest():
    names = "classic-101", "classic_2-002", "classic_3-203"
    rows = [row for name in names for row in honesty.owners(game(name), "basic", Namespace())]
    late = [row[1:] for row in rows if row[0] >= 44]
    ours, nearest = (sum(column) / len(late) for column in zip(*late, strict=True))
    assert ours > nearest + 0.05


def test_a_reason_names_the_part_of_the_board_that_a_move_wins():
    """Blue is at the middle of the left side, and can go on down or turn back."""
    position = Position()
    for colour, cells in (
        ("blue", "a20,a19,a18,a17,a16"),
        ("yellow", "t20,t19,t18,t17,t16"),
        ("red", "t1,s1,r1,q1,p1"),
        ("green", "a1,b1,c1,d1,e1"),
        ("blue", "b15,b14,b13,b12,c12"),
        ("yellow", "s15,s14,s13,s12,r12"),
        ("red", "o2,n2,m2,l2,l3"),
        ("green", "f2,g2,h2,i2,i3"),
    ):
        position = position.play(Move.parse(colour, cells))
    down, back = (Move.parse("blue", each) for each in ("d11,d10,d9,e9,e8", "c16,c17,c18,d18,d19"))
    assert any("the bottom for blue" in each for each in effects(position, down))
    assert any("the bottom for blue" in each for each in effects(position, down, back))
    assert not any("for blue" in each for each in effects(position, back, down))
    assert effects(position, down, down) == []
    # A review has dozens of slight losses, and would overrun its time if each got two maps.
    assert "about" in contrast(position, down, back)
    assert "about" not in contrast(position, down, back, slight=True)


def test_advice_has_it_as_data_and_as_shading(cli, either_search, tmp_path):
    position = game("classic-101").at(30)
    assert advise(position, budget=Budget(0)).ownership == ownership(position)
    arguments = "advise", record("classic-101"), "--move=30", "--time=0"
    assert cli(*arguments, "--json").json["ownership"] == ownership(position)
    for flags in [], ["--ownership"]:
        done = cli(*arguments, *flags, "--picture", picture := tmp_path / "advice.svg")
        assert (
            ("After the move:" in done.out)
            == ("data-shading" in picture.read_text())
            == bool(flags)
        )
