"""One question over many positions, on local processes or a Dask cluster."""

from .labels import Tally
from .run import batch
from .task import Command, Task

__all__ = ["Command", "Tally", "Task", "batch"]
