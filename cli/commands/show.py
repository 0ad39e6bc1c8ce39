"""`blokus show`: the board, the hands and whose turn it is."""

from blokus.solver import Colour, Scoring, position_line
from blokus.solver.presenting.claims import turn_words
from blokus.solver.presenting.words import sentence

from .. import output
from ..board import board, hands
from ..options import AsJson, Source, StatedScoringOption
from ..picture import PictureOption, save_picture
from ..source import SourceOptions


def show(
    source: Source,
    reading: SourceOptions,
    scoring: StatedScoringOption = None,
    picture: PictureOption = None,
    as_json: AsJson = False,
) -> int:
    """Show the board, the hands and whose turn it is."""
    record = reading.record(source)
    position = record.position
    scoring = scoring or record.scoring or Scoring.BASIC
    save_picture(picture, position, source, scoring)
    counts = {colour: position.count_moves(colour) for colour in Colour}
    if as_json:
        colours = {
            colour: {
                "squares_left": position.squares_left(colour),
                "pieces_left": list(position.hand(colour)),
                "legal_moves": counts[colour],
                "score": position.score(colour, scoring),
            }
            for colour in Colour
        }
        output.emit(
            {
                "position": position_line(position),
                "players": position.variant.players,
                "scoring": scoring,
                "to_move": position.to_move,
                "finished": position.finished,
                "colours": colours,
            }
        )
        return output.ANSWERED
    output.say(board(position), "", hands(position, scoring), "")
    if not position.finished:
        output.say("Legal moves: " + ", ".join(f"{c} {n}" for c, n in counts.items()) + ".")
    players = f"{position.variant.players} players, {scoring} scoring."
    output.say(f"{players} {sentence(turn_words(position, scoring))}")
    return output.ANSWERED
