"""Where the lower floors ask for a picture. `blokus.solver` tells it who draws them."""

from collections.abc import Callable

drawers: dict[str, Callable[..., bytes]] = {}
"""For `svg` and `png`, what makes the file that shows a position or an answer."""


class Drawable:
    """Draws itself in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return drawers["svg"](self).decode()
