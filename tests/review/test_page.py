# ruff: noqa: F811
import pytest
from browser import PHONE, chromium, page, scrolls_sideways  # noqa: F401

from blokus.solver import BlokusError, Budget, Colour, review, review_html
from blokus.solver.formats import parse_record, to_blksgf
from blokus.solver.presenting.pictures import palette
from blokus.solver.presenting.pictures.board import MARGIN, SIDE
from blokus.solver.rules import Game, squares
from support import game, record

pytestmark = pytest.mark.slow
NAME = "classic_2-028"
MARKUP = "</script><img src=x onerror=alert(1)> $style &amp; " + "long" * 40

_FACES = """(board, [margin, side]) => {
    const zoom = board.getScreenCTM();
    return Array.from({length: 400}, (_, i) => {
        const x = margin + side * (Math.floor(i / 20) + 0.5), y = margin + side * (19.5 - i % 20);
        const at = new DOMPoint(x, y).matrixTransform(zoom);
        return document.elementsFromPoint(at.x, at.y).map(each => each.getAttribute("fill"));
    });
}"""


@pytest.fixture(scope="module")
def found():
    return review(game(NAME), last=8)


@pytest.fixture
def show(page, tmp_path):
    def open_page(*arguments):
        (tmp_path / "page.html").write_text(review_html(*arguments), encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    return open_page


def assert_shows(page, position):
    """The board that can be seen has this position's colours on every square, and its hands."""
    board = page.locator(".board svg:visible")
    board.scroll_into_view_if_needed()
    fills = board.evaluate(_FACES, [MARGIN, SIDE])
    for colour in Colour:
        faces = {palette.ink(colour).face, palette.ink(colour).faded().face}
        seen = [divmod(index, 20) for index, each in enumerate(fills) if faces & set(each)]
        assert seen == squares.coordinates(position.squares_of(colour))
        names = page.locator(f"[data-colour={colour}] text:visible").all_text_contents()
        assert [name for name in names if name[0] != "#"] == list(position.hand(colour))


def test_the_page_opens_at_the_move_that_matters_and_loads_nothing(show, found):
    page = show(found)
    assert_shows(page, found.game.at(64))
    assert "Move 64," in page.inner_text("#notes")
    assert "Better was" in page.inner_text("#notes")
    assert page.requested == [page.url]


def test_keys_step_through_the_game_and_the_better_line(show, found):
    page, judged = show(found), found.costliest
    for key, position in [
        ("ArrowLeft", found.game.at(63)),
        ("ArrowRight", found.game.at(64)),
        ("ArrowDown", judged.position.play(judged.best)),
        ("ArrowRight", judged.position.replay(judged.line[:2])),
        ("End", judged.position.replay(judged.line)),
        ("ArrowRight", judged.position.replay(judged.line)),
        ("ArrowDown", found.game.at(64)),
        ("End", found.game.at(64).replay(judged.replies)),
        ("ArrowUp", found.game.at(64)),
        ("Home", found.game.at(0)),
        ("ArrowLeft", found.game.at(0)),
        ("End", found.game.at()),
    ]:
        page.keyboard.press(key)
        assert_shows(page, position)


def test_taps_do_the_same_on_a_phone(show, found, page):
    page.set_viewport_size(PHONE)
    show(found)
    judged = found.costliest
    for target, position in [
        ("#previous", found.game.at(63)),
        ("#chart [data-go='67']", found.game.at(67)),
        ("#stops li:first-child button", found.game.at(found.stops[0].number)),
        ("tr.lost", found.game.at(64)),
        ("button:text('The better line'):visible", judged.position.play(judged.best)),
        ("#next", judged.position.replay(judged.line[:2])),
        ("#back", found.game.at(64)),
    ]:
        page.tap(target)
        assert_shows(page, position)
        assert not scrolls_sideways(page)


def test_the_chart_puts_each_value_at_its_height(show, found):
    page = show(found)
    faces = ",".join(f"#chart path[fill='{palette.ink(colour).face}']" for colour in Colour)
    heights = page.locator(faces).evaluate_all("dots => dots.map(dot => dot.getBBox().y + 7)")
    zero, one = (
        page.locator(f"#chart text:text-is('{text}')").get_attribute("y") for text in ("0", "+1")
    )
    unit = float(zero) - float(one)
    drawn = [round((float(zero) - 0.35 * 13 - height) / unit, 1) for height in heights]
    assert drawn == [judged.after.value for judged in found.moves]


def test_names_and_comments_stay_text(show, page):
    text = record(NAME).read_text().replace("CA[", f"PB[{MARKUP}]C[{MARKUP}\x07]CA[")
    source = parse_record(text)
    page.set_viewport_size(PHONE)
    show(review(source.game, last=2), source)
    page.keyboard.press("Home")
    assert MARKUP in page.inner_text("#result")
    assert page.inner_text("blockquote") == MARKUP + "?"
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert not scrolls_sideways(page)


def test_a_record_with_set_ups_steps_through_what_was_on_the_board(show):
    real = game(NAME)
    # Move 12 is put on the board by a set-up, and the record starts from one too.
    positions, moves = (*real.positions[9:11], *real.positions[12:14]), real.moves[9:11]
    source = parse_record(to_blksgf(Game(positions, (*moves, real.moves[12]))))
    page = show(review(source.game, budget=Budget(0)), source)
    page.keyboard.press("Home")
    for position in source.game.positions:
        assert_shows(page, position)
        page.keyboard.press("ArrowRight")


def test_another_games_record_is_refused(found):
    with pytest.raises(BlokusError, match="does not hold"):
        review_html(found, parse_record(record("classic-101").read_text()))
