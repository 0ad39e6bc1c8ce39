"""The file of learned weights: one line of JSON, then each layer as little-endian 32-bit floats."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from ...formats.errors import FormatError, newer_version

WEIGHTS_VERSION = 1
LAYERS = ("colour", "joint", "last", "out", "move", "context", "choice")


@dataclass(frozen=True)
class Weights:
    """Each of `LAYERS` as its bytes and its width: a row for each input, then the biases.

    `facts` has the `games` that they learnt from, and the `ranges` and `proof_costs` that training
    measured.
    """

    layers: tuple[tuple[bytes, int], ...] = field(repr=False)
    facts: dict[str, Any]

    @classmethod
    def parse(cls, content: bytes) -> Weights:
        """The weights in a file's content."""
        line, _, data = content.partition(b"\n")
        try:
            head = json.loads(line)
            if head["version"] > WEIGHTS_VERSION:
                raise newer_version("this file of weights", head["version"], WEIGHTS_VERSION)
            layers, at = [], 0
            for rows, width in (head["shapes"][name] for name in LAYERS):
                layers.append((data[at : (at := at + 4 * rows * width)], width))
            if at == len(data):
                return cls(tuple(layers), head["facts"])
        except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
            pass
        raise FormatError("this is not a whole file of weights")

    def content(self) -> bytes:
        """The file that `parse` reads."""
        shapes = [[len(data) // 4 // width, width] for data, width in self.layers]
        named = dict(zip(LAYERS, shapes, strict=True))
        head = json.dumps({"version": WEIGHTS_VERSION, "shapes": named, "facts": self.facts})
        return b"".join((head.encode(), b"\n", *(data for data, _ in self.layers)))


@cache
def bundled() -> Weights:
    """The weights that come with the package."""
    return Weights.parse((files(__package__) / "weights.bin").read_bytes())
