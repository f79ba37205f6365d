"""Run a job on the cores of this machine, in processes that can be killed one at a time."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Generic, cast

from wrapper.batch.job import READY, Failure, Job, T, send
from wrapper.errors import WrapperError
from wrapper.sources.source import Markup

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_STARTS = 3
_START_SECONDS = 120
_EXIT_POLLS, _POLL_SECONDS = 150, 0.02
_BROKEN = (EOFError, OSError, pickle.UnpicklingError)
# A worker gets a process group of its own, so that Ctrl-C reaches only the parent.
_OWN_GROUP: dict[str, Any]
if sys.platform == "win32":
    _OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP = {"process_group": 0}


class _Process:
    def __init__(self, folder: str | None) -> None:
        self._job = b""
        self._polls_left = _EXIT_POLLS if hasattr(os, "killpg") else 0
        self._is_overdue = False
        import_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "wrapper.batch.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env={**os.environ, **_ONE_THREAD, "PYTHONPATH": import_path},
            **_OWN_GROUP,
        )
        self._requests, self._answers = cast(IO[bytes], self._popen.stdin), cast(IO[bytes], self._popen.stdout)

    def submit(self, job: bytes, markup: Markup | str, timeout: float) -> bool:
        """Send a page to the process. Return False if it ended before it saw the page, which is then not to blame."""
        with self._killed_after(_START_SECONDS), suppress(*_BROKEN):
            if self._job or any(line.endswith(READY) for line in self._answers):
                send((None if job == self._job else job, markup, timeout), self._requests)
                self._job = job
                return pickle.load(self._answers) is None
        return False

    def answer(self, timeout: float) -> Any:
        with self._killed_after(timeout), suppress(*_BROKEN):
            return pickle.load(self._answers)
        status = self.kill()
        if self._is_overdue:
            return Failure("timeout", f"timed out after {timeout:g} s")
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return Failure("crashed", f"the worker died ({cause})")

    def kill(self) -> int:
        self._popen.kill()
        status = self._popen.wait()
        # Wait for the group to end. It holds the browser's driver, which closes the browser once the worker is gone.
        with suppress(OSError):
            while self._polls_left > 0:
                os.killpg(self._popen.pid, 0)
                self._polls_left -= 1
                time.sleep(_POLL_SECONDS)
        self._polls_left = 0
        return status

    def close(self) -> None:
        with suppress(OSError), self._popen:  # half a page may be left to flush
            self.kill()

    @contextmanager
    def _killed_after(self, seconds: float) -> Iterator[None]:
        """Kill the process if the block takes too long. Not every system can wait for a pipe with a time limit."""

        def expire() -> None:
            self._is_overdue = True
            self._popen.kill()

        timer = threading.Timer(seconds, expire)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    @property
    def alive(self) -> bool:
        return self._popen.poll() is None


class Processes:
    """Starts a process whenever a thread has a page and none is idle. `folder` is where they run.

    Each is a newly spawned Python that talks through its standard streams, as every system allows. `multiprocessing`
    cannot kill one at a time, nor start one from a daemon process such as a Dask worker.
    """

    def __init__(self, folder: str | None = None) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._idle: list[_Process] = []
        self._busy: set[_Process] = set()
        self._closed = False

    def run(self, job: bytes, markup: Markup | str, timeout: float) -> Any:
        """The result of a pickled `Job` for a page, or a `Failure`. Starting a process does not count as its time."""
        for _ in range(_STARTS):
            process = self._borrow()
            try:
                if process.submit(job, markup, timeout):
                    return process.answer(timeout)
                process.kill()
            finally:
                self._give_back(process)
        raise WrapperError("cannot start a worker process")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._busy:
                process.kill()
            while self._idle:
                self._idle.pop().close()

    def _borrow(self) -> _Process:
        with self._lock:
            if self._closed:
                raise WrapperError("the run has stopped")
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().close()
            try:
                process = self._idle.pop() if self._idle else _Process(self._folder)
            except OSError as error:
                raise WrapperError(f"cannot start a worker process: {error.strerror}") from error
            self._busy.add(process)
            return process

    def _give_back(self, process: _Process) -> None:
        with self._lock:
            self._busy.remove(process)
            if process.alive:
                self._idle.append(process)
            else:
                process.close()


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
