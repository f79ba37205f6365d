"""Take many pages through a job at once: a thread reads each page, and waits while a worker has it."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Generic, TypeVar

from wrapper.batch.fetching import Fetcher
from wrapper.batch.found import FoundPage
from wrapper.batch.job import Failure, Job, T
from wrapper.batch.machine import Machine
from wrapper.errors import WrapperError
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup

if TYPE_CHECKING:
    from wrapper.batch.cluster import Cluster

Item = TypeVar("Item")
Result = TypeVar("Result")

_READ_AHEAD = 16
"""Pages in hand besides those at the workers. It lets several hosts be asked at once."""


@dataclass(frozen=True)
class PoolOptions:
    jobs: int | None
    """None is all cores, or all of the cluster."""
    timeout: float
    scheduler: str | None


class WorkerPool(Generic[T]):
    def __init__(self, job: Job[T], workers: PoolOptions) -> None:
        if job.pipeline.browses:
            from wrapper.browsing.pipeline import for_workers

            job = replace(job, pipeline=for_workers(job.pipeline, are_here=workers.scheduler is None))
        self.pipeline = pipeline = job.pipeline
        if pipeline.settings.model:
            from wrapper.learning.model import load_model

            load_model(pipeline.settings.model)  # a bad model is one error, not one for each page
        patience = min(pipeline.settings.timeout, workers.timeout)
        self._reading = Pipeline(pipeline.rules, pipeline.settings)
        """For files, which only a worker may take to its browser."""
        self._fetcher = Fetcher(replace(pipeline, settings=replace(pipeline.settings, timeout=patience)))
        self.workers: Machine[T] | Cluster[T]
        if workers.scheduler is None:
            self.workers = Machine(job, workers.timeout, workers.jobs)
        else:
            from wrapper.batch import cluster

            self.workers = cluster.Cluster(job, workers.timeout, workers.jobs, workers.scheduler)

    def read(self, page: FoundPage) -> Markup | str | Failure:
        """An address is left to a worker that browses."""
        source = page.source
        if isinstance(source, str) and self.pipeline.browses:
            return source
        if isinstance(source, Path) and os.path.exists(source) and not source.is_file():  # noqa: PTH110
            return Failure("error", f"cannot read {page.name}: it is a pipe or a device, which may never end")
        try:
            return self._fetcher.fetch(source) if isinstance(source, str) else page.read(self._reading)
        except WrapperError as error:
            return Failure.of(error)

    def run(self, page: Markup | str) -> T | Failure:
        if isinstance(page, Markup):
            return self.workers.run(page)
        with ExitStack() as stack:
            try:
                stack.enter_context(self._fetcher.turn(page))
            except WrapperError as error:
                return Failure.of(error)
            return self.workers.run(page)

    def each(self, step: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """The results in the order in which they come. Only a few items are drawn ahead."""
        finished: SimpleQueue[Future[Result]] = SimpleQueue()

        def attend(item: Item) -> None:
            outcome: Future[Result] = Future()
            try:
                outcome.set_result(step(item))
            except BaseException as error:
                outcome.set_exception(error)
            finished.put(outcome)

        in_hand = 0
        for item in items:
            # Not an executor: at Ctrl-C, Python would wait for the downloads and pauses of its threads.
            threading.Thread(target=attend, args=(item,), daemon=True).start()
            in_hand += 1
            while in_hand >= self.workers.size() * 2 + _READ_AHEAD or not finished.empty():
                yield finished.get().result()
                in_hand -= 1
        for _ in range(in_hand):
            yield finished.get().result()

    def close(self) -> None:
        self.workers.close()
