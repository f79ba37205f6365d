"""Run a job on a Dask cluster. Pages, rules and results all travel through the scheduler."""

import hashlib
import logging
import math
import pickle
import threading
import time
import warnings
import zlib
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Generic, cast

from wrapper.batch.job import Failure, Job, T
from wrapper.batch.processes import Processes
from wrapper.errors import WrapperError
from wrapper.extras import import_extra
from wrapper.output.files import replace_file
from wrapper.page.sheets import with_side_files
from wrapper.sources.source import Markup

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
_RECOUNT_SECONDS = 5


@dataclass(frozen=True)
class _PackedJob:
    """A job and its model. It is sent with every page, so that a worker that joins or restarts needs nothing else."""

    release: str
    zipped_job: bytes
    model_name: str
    model: bytes
    timeout: float


class Cluster(Generic[T]):
    def __init__(self, job: Job[T], timeout: float, jobs: int | None, scheduler: str) -> None:
        self._dask = import_extra("distributed", "dask")
        logging.disable()  # Dask logs, with tracebacks, what it also raises
        warnings.filterwarnings("ignore", "Sending large graph")
        self._scheduler = scheduler
        self._packed_job = _pack(job, timeout)
        self._pipeline = job.pipeline
        self._jobs = jobs
        self._free: AbstractContextManager[object] = threading.Semaphore(jobs) if jobs else nullcontext()
        self._threads, self._counted_at = 0, -math.inf
        try:
            self._dask.comm.resolve_address(scheduler)  # a Client that is given a bad one hangs when it is collected
            self._client = self._dask.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # Dask has no error class of its own for an address
            raise WrapperError(f"cannot reach the scheduler {scheduler}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except OSError as error:
            self.close()
            raise WrapperError(f"the scheduler {scheduler} has had no worker for {_WORKER_SECONDS} s") from error

    def size(self) -> int:
        """Return how many pages can be worked on at once, which changes as workers come and go."""
        if time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
            try:
                self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
            except Exception as error:
                raise self._cluster_error(error) from error
        return self._jobs or self._threads

    def run(self, markup: Markup | str) -> T | Failure:
        if isinstance(markup, Markup):
            markup = with_side_files(markup, self._pipeline.settings, self._pipeline.encoding)
        try:
            with self._free:
                task = self._client.submit(_run_page, pickle.dumps((self._packed_job, markup)), pure=False)
                return cast("T | Failure", task.result())
        except self._dask.KilledWorker:
            return Failure("crashed", "every Dask worker that took the page died")
        except Exception as error:
            raise self._cluster_error(error) from error

    def close(self) -> None:
        self._client.close()

    def _cluster_error(self, error: Exception) -> WrapperError:
        cause = (str(error) or type(error).__name__).splitlines()[-1]
        return WrapperError(f"the cluster at {self._scheduler} failed: {cause}")


def _pack(job: Job[T], timeout: float) -> _PackedJob:
    settings = job.pipeline.settings
    model = Path(settings.model).read_bytes() if settings.model else b""
    name = f"wrapper-{hashlib.sha256(model).hexdigest()}.npz" if model else ""
    # Headers may hold credentials, and only workers that browse fetch anything.
    headers = job.pipeline.headers if job.pipeline.browses else {}
    pipeline = replace(job.pipeline, settings=replace(settings, model=name), headers=headers)
    return _PackedJob(_release(), zlib.compress(pickle.dumps(replace(job, pipeline=pipeline))), name, model, timeout)


def _run_page(packed: bytes) -> object:
    """Run one page as a Dask task, in a subprocess, since a Dask thread cannot be stopped at the time limit."""
    from distributed import get_worker

    job, markup = pickle.loads(packed)
    if job.release != _release():
        raise WrapperError(f"a worker has table-wrapper {_release()}, and this is {job.release}")
    folder = get_worker().local_directory
    if job.model and not Path(folder, job.model_name).exists():
        replace_file(Path(folder, job.model_name), job.model)
    for _ in range(2):  # when a Dask worker is shut down, its process may be the first to go
        result = _processes_in(folder).run(zlib.decompress(job.zipped_job), markup, job.timeout)
        if not (isinstance(result, Failure) and result.status == "crashed"):
            break
    return result


@cache
def _processes_in(folder: str) -> Processes:
    return Processes(folder)


@cache
def _release() -> str:
    return version("table-wrapper")
