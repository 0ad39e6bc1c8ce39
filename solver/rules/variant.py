"""What is fixed before the first move: players, turn order, start corners, board and pieces."""

from dataclasses import dataclass

from . import squares
from .choices import Choice
from .colours import Colour, Player
from .errors import BlokusError
from .pieces import Piece


class Corners(Choice):
    """Where a colour starts: in any free corner, or in the one that Pentobi gives it."""

    ANY = "any"
    FIXED = "fixed"


@dataclass(frozen=True, slots=True)
class Variant:
    """The rules that vary from game to game.

    `width`, `height`, `pieces` and `start` (one start square for all, in place of the corners)
    describe miniature games, which fit puzzles and brute-force checks use.
    """

    players: int = 4
    order: tuple[Colour, ...] = tuple(Colour)
    shared: Colour = Colour.GREEN
    corners: Corners = Corners.ANY
    width: int = squares.SIZE
    height: int = squares.SIZE
    pieces: tuple[Piece, ...] = tuple(Piece)
    start: str | None = None

    def __post_init__(self) -> None:
        if self.players not in (2, 3, 4):
            raise BlokusError(f"Blokus is for 2, 3 or 4 players, not {self.players}")
        order = tuple(Colour.parse(colour) for colour in self.order)
        if sorted(order) != sorted(Colour):
            raise BlokusError(f"a turn order names each colour once, not {','.join(order)}")
        if not (1 <= self.width <= squares.SIZE and 1 <= self.height <= squares.SIZE):
            raise BlokusError(f"a board is from 1x1 to 20x20, not {self.width}x{self.height}")
        if not self.pieces:
            raise BlokusError("a game needs at least one piece")
        if self.start is not None and not squares.parse(self.start) & self.board:
            raise BlokusError(f"{self.start} is not on a {self.width}x{self.height} board")
        # One spelling for each variant, so that equal games compare equal.
        shared = Colour.parse(self.shared) if self.players == 3 else Colour.GREEN
        pieces = {Piece.parse(piece) for piece in self.pieces}
        object.__setattr__(self, "order", order)
        object.__setattr__(self, "shared", shared)
        object.__setattr__(self, "corners", Corners(self.corners))
        object.__setattr__(self, "pieces", tuple(piece for piece in Piece if piece in pieces))

    @property
    def board(self) -> int:
        """Every square of the board, as bits."""
        return squares.rectangle(self.width, self.height)

    @property
    def classic(self) -> bool:
        """True unless this is a miniature game."""
        return self.board == squares.BOARD and len(self.pieces) == len(Piece) and not self.start

    @property
    def seats(self) -> tuple[Player, ...]:
        """The players, in turn order. With two, blue and red come first."""
        if self.players == 2:
            return (Colour.BLUE, Colour.RED), (Colour.YELLOW, Colour.GREEN)
        return tuple((colour,) for colour in self.order if not self.is_shared(colour))

    def is_shared(self, colour: Colour) -> bool:
        """True for the colour that three players move in rotation."""
        return self.players == 3 and colour == self.shared

    def player_of(self, colour: Colour) -> Player:
        """The player for whom this colour's score counts."""
        for player in self.seats:
            if colour in player:
                return player
        raise BlokusError(f"{colour} is the shared colour, so it has no player of its own")

    def after(self, colour: Colour) -> Colour:
        """The next colour in turn order."""
        return self.order[(self.order.index(colour) + 1) % 4]

    def round_from(self, colour: Colour) -> tuple[Colour, ...]:
        """The four colours in turn order, starting with this one."""
        first = self.order.index(colour)
        return self.order[first:] + self.order[:first]

    def start_squares(self, colour: Colour) -> int:
        """The squares, as bits, of which this colour's first piece must cover one."""
        if self.start is not None:
            return squares.parse(self.start)
        right, top = self.width - 1, self.height - 1
        each = [squares.bit(*at) for at in ((0, top), (right, top), (right, 0), (0, 0))]
        return each[colour.number] if self.corners is Corners.FIXED else sum(set(each))
