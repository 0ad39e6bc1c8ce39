"""Nothing that was entered is lost without a word, in each browser."""

import pytest
from table import browser, table  # noqa: F401

from blokus.solver import Colour, Move, Position, Scoring, formats, position_line
from support import game, record

pytestmark = pytest.mark.slow
PLAYED, TEXT = game("classic-101"), record("classic-101").read_text()
COUNT = len(PLAYED.moves)


def test_the_address_holds_the_record_and_can_be_pasted(table):
    address = table.open().paste(TEXT).keys(",", ",").address
    place = table.text("#place")
    assert place.startswith(f"Move {COUNT - 2} of {COUNT}")
    assert table.click("New").paste(f"{table.url}#{address}").text("#place") == place
    assert table.page.is_hidden("#aside")
    assert table.click("New").new_tab(address).text("#place") == place


def test_the_board_outlives_its_tab(table):
    table.open().paste(TEXT)
    assert table.new_tab().text("#place").startswith(f"Move {COUNT} of")
    other = table.new_tab(position_line(PLAYED.at(3)))
    assert other.click("Bring it back").position == PLAYED.at()


def test_the_tool_follows_the_mover_and_lifting_takes_a_move_back(table):
    table.open().click("Pieces").place(Move.parse("blue", "a20"))
    assert (table.text("#title"), table.chosen("#colours")) == ("Yellow to move", "yellow")
    table.place(Move.parse("yellow", "t20")).click("Undo")
    assert table.chosen("#colours") == "yellow"
    table.click("Redo").click("Lift").drag("t20")
    assert table.text("#place").startswith("Move 1 of 1") and table.page.is_hidden("#aside")
    assert table.click("Pieces").chosen("#colours") == "yellow"


@pytest.mark.parametrize("drop", ["paint", "new", "open", "turn", "undo"])
def test_a_record_that_is_dropped_leaves_a_notice_that_stays(table, drop):
    table.open().paste(TEXT).keys(*",,,,,,,,,")
    {
        "paint": lambda: table.click("Erase").drag("a20"),
        "new": lambda: table.click("New"),
        "open": lambda: table.paste("(;GM[Blokus];1[a20])"),
        "turn": lambda: table.choose("To move", PLAYED.at(-8).to_move),
        "undo": lambda: table.click("Undo"),
    }[drop]()
    table.choose("Scoring", "advanced")
    assert f"{COUNT} moves" in table.reload().text("#aside")
    assert table.click("Bring it back").text("#place").startswith(f"Move {COUNT - 9} of {COUNT}")


def test_a_mended_grid_keeps_its_settings_and_a_stray_letter_waits(table):
    grid = formats.to_grid(Position().play("a20,b20")).replace("B B .", "B B Q")
    table.open().paste(grid + "players: 2\nto move: red\nscoring: advanced")
    assert "c20" in table.reload().text("#slips") and table.marked("slip") == ["c20"]
    assert table.page.get_by_role("button", name="Best finish").is_disabled()
    table.click("Those squares are right as shown").click("Undo").drag("c20")
    mended = formats.parse_record(table.saved("blksgf"))
    assert (mended.position.variant.players, mended.position.to_move) == (2, Colour.RED)
    assert (mended.scoring, table.pieces) == (Scoring.ADVANCED, ["blue I3 a20,b20,c20"])


def test_variations_are_shown_and_entered(table):
    table.open().paste("(;GM[Blokus];1[a20](;2[t20,t19];3[t1])(;2[t20]C[aside]))")
    table.click("Variations at move 2").click("2. yellow t20")
    assert table.text("#place") == "Move 2 of 2: yellow's single square on t20"
    assert table.text("#comment") == "aside"
    assert table.reload().click("2. yellow t19,t20").text("#place").startswith("Move 2 of 3")
