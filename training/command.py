"""What the training commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from blokus.solver import BlokusError


def carry_out(parser: ArgumentParser, job: Callable[[Namespace], None]) -> None:
    """Run a job with its options. Bad input and Ctrl-C end it with a message."""
    try:
        job(parser.parse_args())
    except (BlokusError, OSError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "stopped: the same command goes on from what its folder holds\n")
