import json

import pytest

from blokus.puzzles import bundled


@pytest.fixture
def write(tmp_path):
    """Save an object as a puzzle file, and give its path."""

    def save(data, name="mine.json"):
        (tmp_path / name).write_text(json.dumps(data))
        return tmp_path / name

    return save


@pytest.fixture(scope="session")
def sample():
    """The bundled puzzle of a kind with the shortest solution of at least `moves` moves."""

    def find(kind, moves=1):
        fitting = [p for p in bundled() if p.kind == kind and len(p.solution) >= moves]
        return min(fitting, key=lambda p: (len(p.solution), -len(p.position.placed)))

    return find
