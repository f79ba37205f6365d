"""Run a job on the cores of this machine."""

import os
import pickle
import threading
from typing import Generic, cast

from wrapper.batch.job import Failure, Job, T
from wrapper.batch.processes import Processes
from wrapper.sources.source import Markup


class Machine(Generic[T]):
    def __init__(self, job: Job[T], timeout: float, jobs: int | None) -> None:
        self._job = pickle.dumps(job)
        self._timeout = timeout
        self._size = jobs or _usable_cores()
        self._free = threading.Semaphore(self._size)
        self._processes = Processes()

    def size(self) -> int:
        """How many pages can be worked on at once."""
        return self._size

    def run(self, markup: Markup | str) -> T | Failure:
        with self._free:
            return cast("T | Failure", self._processes.run(self._job, markup, self._timeout))

    def close(self) -> None:
        self._processes.close()


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
