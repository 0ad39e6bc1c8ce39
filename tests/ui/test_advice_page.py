"""Advice, a review and a game against the computer, in each browser."""

import pytest
from table import browser, table  # noqa: F401

from blokus.solver import Move, formats, position_line
from support import game, record

pytestmark = pytest.mark.slow


def test_advice_shows_while_it_thinks_and_its_move_can_be_played(table):
    position = game("classic_2-001").at(20)
    table.open(position_line(position)).page.click("summary")
    table.choose("Time limit", "600")
    table.page.click("#advise")
    table.page.wait_for_selector("#parts button:nth-child(5)")
    assert table.page.is_visible("#working")
    assert table.click("Cancel").text("#status") == "Estimate" and table.marked("other")
    cells = table.text("#steps li").split(" on ")[1]
    assert table.click("Play this move").position == position.play(cells)


def test_what_if_values_a_placed_piece_and_leaves_the_board(table):
    position = game("classic_3-208").at(64)
    table.open(position_line(position)).click("Best finish")
    assert table.text("#title") == "Blue wins, whatever the others do"
    assert "small corner" in table.text("#steps li") and "Careful" in table.text("#reasons")
    table.click("What if I play…").place(Move.parse("blue", "g20,h20,i19,i20"))
    assert "cannot force even a tie" in table.text("#title") and table.position == position
    assert "small corner" in table.text("#parts button:nth-child(2)")


def test_the_open_record_is_reviewed(table):
    table.open().paste(record("classic_3-208").read_text()).page.click("#review")
    table.page.wait_for_selector("#progress:has-text('Estimating')")
    assert table.click("Cancel").text("#title") == "The turning point was move 65."
    table.page.click("#chart [data-go='30']")
    assert table.text("#place").startswith("30. ") and "Squares lost by" in table.text("#reasons")
    table.page.click("#parts button:nth-child(2)")
    assert "Better was blue's small corner" in table.text("#caption")


def test_a_game_against_the_computer_with_a_take_back(table):
    table.open().choose("I play", "yellow")
    assert len(table.click("Play the computer").pieces) == 1
    free = next(cell for cell in ("a1", "t20") if not table.position.piece_at(cell))
    assert table.place(Move.parse("yellow", "j10")).text("#notices").startswith("Not placed")
    assert len(table.place(Move.parse("yellow", free)).reload().pieces) == 5
    assert len(formats.parse_record(table.saved("blksgf")).game.moves) == 5
    assert (len(table.click("Take back").pieces), table.chosen("#colours")) == (1, "yellow")
