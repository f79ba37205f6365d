"""Take many pages through a job at once: a thread reads each page, and waits while a worker has it."""

import os
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Generic, TypeVar

from wrapper.batch.job import Failure, FoundPage, Job, T
from wrapper.batch.processes import Machine
from wrapper.errors import SourceError, WrapperError
from wrapper.pipeline import Pipeline
from wrapper.sources.addresses import origin_of
from wrapper.sources.download import LONGEST_PAUSE, RETRY_PAUSES, DownloadError
from wrapper.sources.secrets import masked
from wrapper.sources.source import Markup, read_source

if TYPE_CHECKING:
    from wrapper.batch.cluster import Cluster

In = TypeVar("In")
Out = TypeVar("Out")

_READ_AHEAD = 16
"""How many pages are read ahead of the workers, so that several hosts can be asked at once."""
_REQUESTS_TO_A_HOST = 2


@dataclass(frozen=True)
class PoolOptions:
    jobs: int | None
    """How many pages to work on at once. None means all cores, or the whole cluster."""
    timeout: float
    scheduler: str | None


class WorkerPool(Generic[T]):
    def __init__(self, job: Job[T], workers: PoolOptions) -> None:
        if job.pipeline.browses:
            from wrapper.browsing.pipeline import for_workers

            job = replace(job, pipeline=for_workers(job.pipeline, are_here=workers.scheduler is None))
        self.pipeline = pipeline = job.pipeline
        if pipeline.settings.model:
            from wrapper.networks.model import load_model

            load_model(pipeline.settings.model)  # a bad model is one error, not one for each page
        timeout = min(pipeline.settings.timeout, workers.timeout)
        self._reading = Pipeline(pipeline.rules, pipeline.settings)
        """The pipeline that reads files. It never browses, since only a worker may use a browser."""
        self._fetcher = Fetcher(replace(pipeline, settings=replace(pipeline.settings, timeout=timeout)))
        self.workers: Machine[T] | Cluster[T]
        if workers.scheduler is None:
            self.workers = Machine(job, workers.timeout, workers.jobs)
        else:
            from wrapper.batch import cluster

            self.workers = cluster.Cluster(job, workers.timeout, workers.jobs, workers.scheduler)

    def read(self, page: FoundPage) -> Markup | str | Failure:
        """Return the page's markup, or only its address if the workers browse and so fetch it themselves."""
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

    def each(self, step: Callable[[In], Out], items: Iterable[In]) -> Iterator[Out]:
        """Run `step` on each item in a thread, and yield the results as they finish. Only a few are started ahead."""
        finished: SimpleQueue[Future[Out]] = SimpleQueue()

        def run_step(item: In) -> None:
            outcome: Future[Out] = Future()
            try:
                outcome.set_result(step(item))
            except BaseException as error:
                outcome.set_exception(error)
            finished.put(outcome)

        pending = 0
        for item in items:
            # Not an executor: at Ctrl-C, Python would wait for the downloads and pauses of its threads.
            threading.Thread(target=run_step, args=(item,), daemon=True).start()
            pending += 1
            while pending >= self.workers.size() * 2 + _READ_AHEAD or not finished.empty():
                yield finished.get().result()
                pending -= 1
        for _ in range(pending):
            yield finished.get().result()

    def close(self) -> None:
        self.workers.close()


class Fetcher:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._changed = threading.Condition()
        self._requests: Counter[str] = Counter()
        self._paused_until: dict[str, float] = {}

    def fetch(self, address: str) -> Markup:
        pauses = list(RETRY_PAUSES)
        while True:
            with self.turn(address) as host:
                try:
                    return read_source(address, self._pipeline.settings, self._pipeline.headers)
                except DownloadError as error:
                    if not error.is_transient:
                        raise
                    self._pause(host, max([error.retry_seconds, *pauses[:1]]))
                    if not pauses:
                        raise
                    del pauses[0]

    @contextmanager
    def turn(self, address: str) -> Iterator[str]:
        """Wait until the address's host may be asked, and give its name."""
        address = masked(address, self._pipeline.settings)
        host = origin_of(address)[1]
        with self._changed:
            while (pause := self._pause_left(host)) or self._requests[host] >= _REQUESTS_TO_A_HOST:
                if pause > LONGEST_PAUSE:
                    raise SourceError(f"cannot fetch {address}: the server asked for a pause of {pause:,.0f} s")
                self._changed.wait(pause or None)
            self._requests[host] += 1
        try:
            yield host
        finally:
            with self._changed:
                self._requests -= Counter([host])  # subtraction drops a host whose count is zero
                self._changed.notify_all()

    def _pause(self, host: str, seconds: float) -> None:
        with self._changed:
            self._paused_until = {one: end for one, end in self._paused_until.items() if self._pause_left(one)}
            self._paused_until[host] = time.monotonic() + max(seconds, self._pause_left(host))

    def _pause_left(self, host: str) -> float:
        return max(0, self._paused_until.get(host, 0) - time.monotonic())
