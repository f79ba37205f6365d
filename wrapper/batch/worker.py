"""The program of a worker process: take a page, say so, and answer with the result."""

import fcntl
import gc
import os
import pickle
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from wrapper.batch.job import Failure, Job
from wrapper.errors import WrapperError
from wrapper.sources.download import is_timeout
from wrapper.sources.source import Markup

_IDLE_SECONDS = 30
"""A Dask worker outlives the run, and nobody tells its processes that the run was killed."""


def serve(connection: Connection) -> None:
    _end_with_parent()
    gc.freeze()  # what the imports made stays, and need not be walked again
    with suppress(EOFError, OSError):
        while connection.poll(_IDLE_SECONDS):
            new_job, markup = connection.recv()
            if new_job:
                job = pickle.loads(new_job)
            connection.send(None)
            connection.send(_result(job, markup))


def _result(job: Job[object], markup: Markup | str) -> object:
    try:
        return job.work(job.pipeline, markup)
    except WrapperError as error:
        return Failure("timeout" if is_timeout(error) else "error", str(error))
    except MemoryError:
        return Failure("error", "out of memory")
    except Exception as error:
        return Failure("error", f"internal error: {error!r}")


def _end_with_parent() -> None:
    """Standard input is a pipe that only the parent holds. When it closes, Linux sends SIGIO, which kills.

    A thread that watched the pipe would not get to run while a pattern or the parser holds the interpreter.
    """
    with suppress(OSError):
        fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(sys.stdin, fcntl.F_SETFL, os.O_ASYNC)


if __name__ == "__main__":
    serve(Connection(int(sys.argv[1])))
