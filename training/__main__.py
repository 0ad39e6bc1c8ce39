"""Train the weights by self-play. Stop it at any time: the same command goes on from its folder."""

import argparse
from pathlib import Path

import torch

from blokus.solver import BlokusError, formats
from blokus.solver.engines.estimate.network import layers_of
from blokus.solver.kernel import kernel_available
from blokus.solver.kernel.weights import Weights

from . import board_rounds, calibration, endings, rounds
from .command import carry_out
from .learner import Learner, random_layers
from .weights import content_of


def run(options: argparse.Namespace) -> None:
    """Train, calibrate and write the weights, and then the board network for them."""
    if not kernel_available():
        raise BlokusError("training needs the compiled kernel")
    # One thread describes the next batch meanwhile.
    torch.set_num_threads(max(1, options.threads - 1))
    start = Weights.parse(options.start.read_bytes()) if options.start else None
    first, folder = start.facts["games"] if start else 0, options.folder
    learner = Learner(layers_of(start) if start else random_layers())
    schedule = rounds.schedule(first, options.games, options.simulations)
    learner = rounds.train(folder, learner, schedule, options.threads)
    print("proving late positions, to calibrate the ranges", flush=True)
    solved = endings.collect(folder / "endings", options.endings, options.threads)
    facts = calibration.facts(learner.weights(), solved)
    weights = learner.weights(games=first + options.games, **facts)
    formats.write_file(folder / "weights.bin", content_of(weights))
    print(f"wrote {folder / 'weights.bin'}: {weights.facts}")
    sizes = options.board_games, options.board_steps
    board = board_rounds.train(folder, weights, *sizes, options.threads)
    formats.write_file(folder / "board.bin", content_of(board))
    print(f"wrote {folder / 'board.bin'}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--games", type=int, default=160_000, help="to learn from")
    parser.add_argument("--simulations", type=int, default=0, help="of search, for each move")
    parser.add_argument("--start", type=Path, metavar="WEIGHTS", help="go on from these")
    parser.add_argument("--endings", type=int, default=160, help="games to calibrate on")
    parser.add_argument("--board-games", type=int, default=50_000, help="for the board network")
    parser.add_argument("--board-steps", type=int, default=18_000, help="of its descent")
    carry_out(parser, run)


if __name__ == "__main__":
    main()
