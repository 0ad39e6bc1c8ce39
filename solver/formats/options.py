"""What a caller may say about a source, and the parts of it that settle the rules."""

import dataclasses
import re
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from ..rules import BlokusError, Colour, Corners, Variant
from .errors import quoted


class LoadOptions(TypedDict, total=False):
    """The keyword arguments of every loading function. Each is the option of the same name.

    None stands for an option that is not given.
    """

    move: int | None
    players: int | None
    to_move: Colour | str | None
    corners: Corners | str | None
    order: Sequence[Colour | str] | str | None
    shared: Colour | str | None
    single_last: Iterable[Colour | str] | str | None
    strict: bool
    lift: Iterable[str] | str | None
    variation: Sequence[int] | int | str | None


def check_names(options: LoadOptions) -> None:
    """Refuse an unknown keyword, as Python would."""
    if unknown := options.keys() - LoadOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def parse_colours(colours: Iterable[Colour | str] | str | None) -> tuple[Colour, ...]:
    """Colours from a list, or from text such as `blue,red` or `byrg`."""
    if isinstance(colours, str):
        initials = re.fullmatch(r"[byrg]{1,4}", colours.strip().lower())
        colours = initials[0] if initials else re.findall(r"[^\s,]+", colours[:100])
    return tuple(parse_colour(colour) for colour in colours or ())


def parse_colour(name: object) -> Colour:
    """A colour from a file, where its name may be of any length or type."""
    return Colour.parse(str(name).strip()[:30])


def with_rules(variant: Variant, *settings: LoadOptions) -> Variant:
    """The variant with the players, order, shared colour and corners given. Later settings win."""
    changes: dict[str, Any] = {}
    for given in settings:
        if (players := given.get("players")) is not None:
            changes["players"] = players
        if (order := given.get("order")) is not None:
            changes["order"] = parse_colours(order)
        if (shared := given.get("shared")) is not None:
            changes["shared"] = parse_colour(shared)
        if (corners := given.get("corners")) is not None:
            changes["corners"] = str(corners).strip().lower()
            if changes["corners"] not in list(Corners):
                raise BlokusError(f"{quoted(corners)} is not a corner rule: use any or fixed")
    return dataclasses.replace(variant, **changes) if changes else variant


def unusual_rules(variant: Variant) -> dict[str, str]:
    """The order, shared colour and corner rule as text, each only if it is not the default."""
    usual = Variant()
    texts = {"order": ",".join(variant.order), "shared": variant.shared, "corners": variant.corners}
    return {k: str(text) for k, text in texts.items() if getattr(variant, k) != getattr(usual, k)}


def parse_variation(variation: Sequence[int] | int | str | None) -> tuple[int, ...]:
    """Which branch to take at each fork, from 1."""
    if variation is None:
        return ()
    text = str(variation) if isinstance(variation, int | str) else ".".join(map(str, variation))
    if not re.fullmatch(r"([1-9][0-9]{0,5}([.,]|$))*", text.strip()):
        raise BlokusError(
            f"{quoted(text)} is not a variation: give the branch to take at each fork, such as "
            "2 or 1.3, where 1 is the main line"
        )
    return tuple(map(int, re.findall(r"[0-9]+", text)))
