"""One question over many positions, on local processes or a Dask cluster."""

from .labels import Tally as Tally
from .run import batch as batch
from .task import Command as Command, Task as Task
