"""The whole path in Chromium. Each step waits for what the page shows, never for a time."""

import re

import pytest
from browser import PHONE, chromium, page, scrolls_sideways  # noqa: F401

from blokus import puzzles
from blokus.solver import Colour, Piece, formats, position_line, solve
from blokus.solver.presenting.claims import statement
from blokus.solver.rules import squares
from support import game, record

pytestmark = pytest.mark.slow
LONG = game("classic_2-001").at(24)


class Table:
    """The page, as someone at the table uses it."""

    def __init__(self, page, url):  # noqa: F811
        self.page, self.url = page, url

    def open(self, address=""):
        self.page.goto(f"{self.url}#{address}")
        return self.settled()

    def reload(self):
        self.settled().page.reload()
        return self.settled()

    def settled(self):
        self.page.wait_for_selector('main[aria-busy="false"]')
        return self

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.settled()

    def choose(self, name, value):
        self.page.get_by_role("combobox", name=name).select_option(value)
        self.settled()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settled()

    def text(self, selector):
        return self.settled().page.inner_text(selector)

    @property
    def position(self):
        return formats.parse_line(re.search(r"position=([^&]+)", self.address)[1])

    @property
    def address(self):
        return self.settled().page.evaluate("location.hash.slice(1)")

    @property
    def pieces(self):
        return sorted(map(str, self.position.placed))

    def marked(self, kind):
        frames = self.settled().page.locator(f".frame.{kind}")
        return sorted(frames.evaluate_all("all => all.map((each) => each.dataset.square)"))

    def points(self, *cells):
        return self.page.evaluate(
            """(squares) => {
              const svg = document.querySelector("#board .board > svg");
              svg.scrollIntoView({ block: "nearest" });
              const { side, margin, rows } = svg.dataset;
              return squares.map(([x, y]) => {
                const at = [x + 0.5, rows - y - 0.5].map((each) => Number(margin) + each * side);
                const seen = new DOMPoint(...at).matrixTransform(svg.getScreenCTM());
                return [seen.x, seen.y];
              });
            }""",
            [list(*squares.coordinates(squares.parse(cell))) for cell in cells],
        )

    def drag(self, *cells):
        first, *rest = self.points(*cells)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def touch(self, *cells):
        devtools = self.page.context.new_cdp_session(self.page)
        for at, (x, y) in enumerate(self.points(*cells)):
            event = {"type": "touchMove" if at else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            devtools.send("Input.dispatchTouchEvent", event)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        # The browser hands input to the page with its next frame.
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.settled()

    def place(self, move):
        """Pick the piece, then turn it, flip it and try its squares until it lies as wanted."""
        self.click(f"Piece {move.piece}")
        for key in "rrrfrrrf":
            for point in self.points(*move.cells):
                self.page.mouse.move(*point)
                self.page.evaluate("new Promise(requestAnimationFrame)")
                if self.marked("held") == sorted(move.cells):
                    self.page.mouse.click(*point)
                    return self.settled()
            self.keys(key)
        return pytest.fail(f"no turn or flip gives {move}")


@pytest.fixture
def table(page, url):  # noqa: F811
    """Afterwards it checks that nothing came from elsewhere, or broke the page's policy."""
    refused = []
    page.on("console", lambda said: "Content Security" in said.text and refused.append(said.text))
    yield Table(page, url)
    assert not refused
    assert all(address.startswith((url, "data:")) for address in page.requested)


def walk(mask, at=0):
    """A way over a piece's squares, from side to side, that never leaves it."""
    at = at or mask & -mask
    way, left = [*squares.names(at)], mask & ~at
    while onward := squares.sides(at) & left:
        way += [*walk(left, onward & -onward), *squares.names(at)]
        left &= ~squares.parse_all(set(way))
    return way


def test_paint_a_finished_board_and_get_a_blocked_proof(table):
    finished = game("classic-101").at()
    table.open()
    for colour in Colour:
        table.click(colour.title())
        for move in finished.pieces_of(colour):
            table.drag(*walk(move.mask))
    assert table.position.placed == finished.placed
    hand = f"green's hand: {' '.join(finished.hand(Colour.GREEN))}"
    assert table.page.get_by_role("img", name=hand, exact=True).is_visible()
    assert table.text("#title").startswith("Game over")

    table.click("Is it blocked?").click("Green is blocked")
    assert (table.text("#title"), table.text("#status")) == ("Green is blocked", "Proved")
    assert "blocked for good" in table.text("#reasons")
    assert table.page.get_by_role("img", name="Green is blocked").is_visible()


def test_open_a_record_step_back_and_solve_the_endgame(table):
    played = game("classic_2-004")
    table.open().click("Open")
    table.page.set_input_files("#file", record("classic_2-004"))
    table.page.wait_for_selector("#stepper")
    assert table.position == played.at()
    table.click("Previous move").keys(*["ArrowLeft"] * 3, ",", ",")
    assert table.position == played.at(-6)

    table.click("Best finish")
    assert table.text("#title").lower() == statement(solve(played.at(-6))).claim
    assert table.text("#status") == "Proved"
    numbered = table.page.locator('#board [data-since][display="inline"] text')
    assert numbered.count() == table.page.locator("#steps li").count() > 1
    table.click("First move")
    assert numbered.count() == 0
    table.click("Next move").reload()
    assert numbered.all_text_contents() == ["1"]

    table.choose("Ask about", played.at(-6).to_move)
    table.click("Fewest squares left")
    assert "does not hold against opponents" in table.text("#caption")
    table.keys("Escape", ".")
    assert table.position == played.at(-5)


def test_a_long_solve_shows_its_bounds_outlives_a_reload_and_is_cancelled(table):
    table.open(position_line(LONG)).page.get_by_role("button", name="Best finish").click()
    table.page.wait_for_selector("#progress:has-text('So far it is between')")
    table.page.reload()
    table.page.wait_for_selector("#progress:has-text('So far it is between')")
    table.click("Cancel")
    assert table.text("#status") == "Not proved"
    assert "lies between" in table.text("#title")
    assert table.page.locator("#steps li").count() >= 1
    assert table.page.is_hidden("#working")


def test_an_edit_abandons_the_solve_of_the_board_before_it(table):
    table.open(position_line(LONG)).click("Lift")
    table.page.get_by_role("button", name="Best finish").click()
    table.page.wait_for_selector("#working")
    table.drag(LONG.pieces_of(Colour.RED)[0].cells[0])
    assert len(table.pieces) == 23
    assert table.page.is_hidden("#answer")


def test_slips_settings_and_undo_survive_a_reload_and_the_address_holds_the_board(table):
    six = ["a1", "b1", "c1", "d1", "e1", "f1"]
    table.open().click("Red").drag("t20", "t18")
    table.choose("Players", "2")
    table.choose("Scoring", "advanced")
    table.choose("To move", "green")
    table.click("Blue").drag("a1", "f1")
    address = table.reload().address
    assert table.marked("slip") == six
    assert "group of 6 squares" in table.text("#slips")
    assert table.page.get_by_role("button", name="Best finish").is_disabled()

    table.click("Undo")
    assert table.marked("slip") == []
    table.click("Redo").drag("f1")
    assert table.pieces == ["blue I5 a1,b1,c1,d1,e1", "red I3 t18,t19,t20"]
    assert (table.position.variant.players, table.position.to_move) == (2, "green")

    other = Table(table.page.context.new_page(), table.url).open(address)
    assert other.marked("slip") == six
    assert other.page.get_by_label("Scoring").input_value() == "advanced"


def test_an_address_typed_over_the_page_is_opened_and_a_broken_one_is_explained(table):
    table.open(position_line(LONG)[:-3])
    assert "cut short" in table.text("#error")
    table.page.evaluate("line => { location.hash = line }", position_line(LONG))
    table.page.wait_for_selector("#error", state="hidden")
    assert table.position == LONG


def test_the_keyboard_alone_enters_a_board(table):
    table.open().keys(*["Tab"] * 6)
    table.keys(*["ArrowLeft"] * 9, *["ArrowUp"] * 9, "4", "Shift+ArrowRight", "Shift+ArrowDown")
    assert table.pieces == ["green V3 a20,b19,b20"]
    table.keys("Delete", "ArrowUp")
    assert table.text("#square") == "b20 green"
    table.keys("3", "n", "n", "n", "r", *["ArrowDown"] * 19, "Enter")
    assert table.pieces == ["green 2 a20,b20", "red I3 b1,b2,b3"]
    table.keys("l", "Space")
    assert table.pieces == ["green 2 a20,b20"]
    table.keys("Control+z", "Control+z", "Control+y")
    assert table.pieces == ["green 2 a20,b20", "red I3 b1,b2,b3"]


def test_touch_at_phone_width(table):
    table.page.set_viewport_size(PHONE)
    table.open().touch("a20", "a18", "b18")
    assert table.pieces == ["blue L4 a18,a19,a20,b18"]
    for name in "Yellow", "Pieces", "Piece I3", "↻ Turn":
        table.page.get_by_role("button", name=name, exact=True).tap()
    table.touch("p5")
    table.touch("p6", "r12", "t20")
    assert (len(table.pieces), table.marked("held")) == (1, ["t18", "t19", "t20"])
    table.touch("t19")
    assert table.pieces == ["blue L4 a18,a19,a20,b18", "yellow I3 t18,t19,t20"]
    assert not scrolls_sideways(table.page)
    table.open(position_line(game("classic-101").at())).click("Is it blocked?")
    assert not scrolls_sideways(table.page)


def test_a_game_is_placed_in_turn_and_saved(table):
    moves = game("classic-106").moves[:3]
    table.open().click("Pieces").place(moves[0]).click("Yellow").place(moves[1]).place(moves[2])
    table.click("Save")
    with table.page.expect_download() as download:
        table.page.click('[data-form="blksgf"]')
    assert formats.load_game(download.value.path()).moves == moves

    table.page.click('#hands [data-colour="blue"][data-piece="1"]')
    table.drag(moves[1].cells[0])
    assert "already covered" in table.text("#notices")
    assert Piece.ONE in table.position.hand(Colour.BLUE)


def test_a_puzzle_refutes_a_wrong_move_and_is_solved_across_a_reload(table):
    puzzle = next(each for each in puzzles.bundled() if each.kind is puzzles.Kind.ENDGAME)
    table.open().drag("a1")
    table.click("Puzzles").page.click(f'#collection [value="{puzzle.name}"]')
    assert table.text("#task") == puzzles.task(puzzle)

    wrong = next(move for move in puzzle.position.legal_moves() if move != puzzle.solution[0])
    table.place(wrong)
    assert table.text("#caption").startswith(f"Wrong: after {wrong}")
    table.click("← Back to the board").click("Hint")
    assert table.text("#notices") == f"Play {puzzle.colour}'s {puzzle.solution[0].piece}."

    for made, move in enumerate(puzzle.solution):
        if puzzle.is_own_turn(puzzle.after(puzzle.solution[:made])):
            table.place(move).reload()
    assert table.text("#notices").startswith("Solved")
    assert table.click("Back to my board").pieces == ["blue 1 a1"]


def test_pasted_names_and_comments_stay_text(table):
    markup = "<img src=x onerror=alert(1)><b>bold</b>"
    table.open().click("Open").page.fill("#text", "(;GM[Blokus Duo])")
    assert "is not supported" in table.click("Open the text").text("#open-error")
    table.click("Close").page.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", text);
          document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        f"(;GM[Blokus]P1[{markup}];1[a20]C[{markup}])",
    )
    assert (table.text("#names"), table.text("#comment")) == (f"blue: {markup}", markup)
    assert table.page.locator("img, b").count() == 0
