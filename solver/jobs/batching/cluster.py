"""Workers on a Dask cluster. Dask itself gives a lost worker's tasks to another."""

import math
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from ...rules import BlokusError
from .dispatch import Done, Events
from .inputs import Item
from .labels import Labeller, Row

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2.0
_CHUNK_SECONDS = 0.5


def label_some(labeller: Labeller, chunk: Sequence[Item]) -> list[Row]:
    """The rows of a chunk, or only its first if they prove slow: others can share the rest."""
    rows, deadline = [], time.monotonic() + 2 * _CHUNK_SECONDS
    for item in chunk:
        rows.append(labeller.label(item))
        if time.monotonic() > deadline:
            break
    return rows


class ClusterPool:
    """The workers of the scheduler at `address`, however many it has at the moment."""

    chunk_seconds = _CHUNK_SECONDS
    # The scheduler has already let a task kill several workers before it reports one death.
    tries = 2

    def __init__(self, labeller: Labeller, address: str) -> None:
        try:
            self._dask = import_module("distributed")
        except ImportError:
            raise BlokusError("`scheduler` needs Dask: pip install 'blokus[cluster]'") from None
        if not address.strip():
            raise BlokusError("the scheduler's address is empty: give one like tcp://HOST:8786")
        self.events = Events()
        self._labeller, self._address = labeller, address
        self._futures: set[Any] = set()
        self._threads, self._counted = 0, -math.inf
        try:
            self._client = self._dask.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            cause = str(error).partition("\n")[0]
            raise BlokusError(f"cannot reach a Dask scheduler at {address}: {cause}") from None

    def slots(self) -> int:
        """Two chunks for each thread, so that the next is already there when one ends."""
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            with self._connected():
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return 2 * max(1, self._threads)

    def start(self, chunk: Sequence[Item]) -> None:
        """Submit a chunk. Early rows go first, since later ones wait for them to be written."""
        # Bound beforehand, or Dask would search every item for keys and nested tasks.
        work = partial(label_some, self._labeller, chunk)
        with self._connected():
            future = self._client.submit(work, pure=False, priority=-chunk[0].number)
        self._futures.add(future)
        future.add_done_callback(partial(self._finished, chunk))

    def close(self) -> None:
        """Leave the scheduler, which then drops our waiting tasks."""
        self._client.close()

    def _finished(self, chunk: Sequence[Item], future: Any) -> None:
        try:
            rows = future.result()
        except self._dask.KilledWorker:
            self.events.put(Done(chunk, chunk))
        except (CancelledError, OSError):
            self.events.put(self._lost())
        except Exception as error:
            hint = "each needs the same version of blokus"
            self.events.put(BlokusError(f"a Dask worker failed ({hint}): {error!r}"))
        else:
            for event in (*rows, Done(chunk[len(rows) :])):
                self.events.put(event)
        self._futures.discard(future)

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (CancelledError, OSError, RuntimeError):
            raise self._lost() from None

    def _lost(self) -> BlokusError:
        return BlokusError(f"lost the scheduler at {self._address}: `resume` goes on from here")
