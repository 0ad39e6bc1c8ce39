from itertools import groupby

import pytest

from blokus.solver import Colour, Scoring, load_game
from support import game, record, table


@pytest.mark.slow
def test_every_count_of_legal_moves():
    rows = table("legal-moves")
    assert len(rows) == 5031
    for name, of_game in groupby(rows, key=lambda row: row["game"]):
        played = load_game(record(name), corners="fixed")
        for row in of_game:
            position = played.at(int(row["move"]))
            assert [position.count_moves(c) for c in Colour] == [int(row[c]) for c in Colour], row


def test_every_final_score():
    rows = table("final-scores")
    assert len(rows) == 72
    for row in rows:
        end = game(row["game"]).at()
        assert end.finished
        for scoring in Scoring:
            assert end.scores(scoring) == {c: int(row[f"{c}_{scoring}"]) for c in Colour}, row
