"""The program of a worker process: read a page from standard input, acknowledge it, and write back the result."""

import faulthandler
import gc
import os
import pickle
import signal
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, BinaryIO

from wrapper.batch.job import READY, Failure, Job, send
from wrapper.errors import WrapperError
from wrapper.sources.source import Markup

_IDLE_SECONDS = 30
"""How long an idle process lives. Under Dask, nothing else tells it that the run was killed."""
_GRACE_SECONDS = 10


def serve() -> None:
    tasks: SimpleQueue[Any] = SimpleQueue()
    requests, answers = os.fdopen(_detach_stream(0), "rb"), os.fdopen(_detach_stream(1), "wb")
    threading.Thread(target=_listen, args=(requests, tasks), daemon=True).start()
    _interrupt_long_matches()
    gc.freeze()  # the collector need not scan the imported objects again
    with suppress(Empty, OSError), answers:
        answers.write(READY)
        answers.flush()
        while True:
            new_job, markup, timeout = tasks.get(timeout=_IDLE_SECONDS)
            if new_job:
                job = pickle.loads(new_job)
            send(None, answers)
            # This watchdog needs no interpreter, so it ends even a worker that is stuck and has lost its parent.
            faulthandler.dump_traceback_later(timeout + _GRACE_SECONDS, exit=True, file=1)
            send(_result(job, markup), answers)
            faulthandler.cancel_dump_traceback_later()


def _result(job: Job[object], markup: Markup | str) -> object:
    try:
        return job.work(job.pipeline, markup)
    except WrapperError as error:
        return Failure.of(error)
    except MemoryError:
        return Failure("error", "out of memory")
    except Exception as error:
        return Failure("error", f"internal error: {error!r}")


def _detach_stream(descriptor: int) -> int:
    """Return a copy of a standard stream, and point the stream at the null device, so that no library uses the pipe."""
    copy, nowhere = os.dup(descriptor), os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, descriptor)
    os.close(nowhere)
    return copy


def _listen(requests: BinaryIO, tasks: SimpleQueue[Any]) -> None:
    """Queue the parent's requests, and exit when its pipe closes, which means that the run has ended."""
    try:
        while True:
            tasks.put(pickle.load(requests))
    finally:
        os._exit(1)


def _interrupt_long_matches() -> None:
    """Raise a signal each second, so that the listener runs even while a regular expression holds the interpreter."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, lambda *_: time.sleep(0.001))
        signal.setitimer(signal.ITIMER_REAL, 1, 1)


if __name__ == "__main__":
    serve()
