"""Run the command and its workers in forks of a process that has imported them: starting is most of a test's time.

As a program, this is that process. It makes a fork for each connection, and answers with the fork's exit status.
"""

import atexit
import gc
import marshal
import os
import pkgutil
import runpy
import select
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import launched

SECONDS = 120
# Those that the command imports only when it needs them.
LIBRARIES = ["babel.dates", "babel.units", "filelock", "rich.table", "warcio", "xmlschema"]
NOT_IMPORTED = (
    *("__main__", "batch.worker"),  # which the forks run
    *("batch.cluster", "browsing", "formats.parquet", "formats.xlsx"),  # they need extras, which tests take away
    "sources.transport",  # on macOS, libcurl must not be set up before a fork
)


class Launcher:
    """`python` stands in for `python -m`, and the folder `programs` has a stand-in for `wrapper`."""

    def __init__(self):
        self._temporary = TemporaryDirectory()  # pytest's folders are too deep for the name of a socket
        self.programs = Path(self._temporary.name)
        self.python, self._address = str(self.programs / "forked-python"), str(self.programs / "socket")
        client = [sys.executable, "-IS", launched.__file__, self._address, self.python]
        for name, command in {"forked-python": client, "wrapper": [*client, "-m", "wrapper"]}.items():
            (self.programs / name).write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
            (self.programs / name).chmod(0o700)
        with socket.create_server(self._address, family=socket.AF_UNIX) as listener:
            command = [sys.executable, __file__, str(listener.fileno())]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, pass_fds=[listener.fileno()]
            )

    def run(self, arguments, folder, input, python):
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            os.pwrite(stdin.fileno(), input, 0)
            streams = [file.fileno() for file in (stdin, stdout, stderr)]
            status = launched.launch(self._address, ["wrapper", *arguments], str(folder), streams, python)
            stdout.seek(0)
            stderr.seek(0)
            return subprocess.CompletedProcess(arguments, status, stdout.read().decode(), stderr.read().decode())

    def close(self):
        self._process.communicate()
        self._temporary.cleanup()


def warm_up():
    gc.disable()
    import wrapper.cli

    for module in pkgutil.walk_packages(wrapper.__path__, "wrapper."):
        if not module.name.removeprefix("wrapper.").startswith(NOT_IMPORTED):
            import_module(module.name)
    for name in LIBRARIES:
        import_module(name)
    wrapper.cli.build_app()
    page = Path(__file__).parent.parent / "samples" / "harvest.html"
    wrapper.extract(page, wrapper.load_rules(text="set links = false"), shape="tidy")
    gc.freeze()
    gc.enable()


def wait_for_request(listener):
    """Returns only in a fork. The end of standard input ends the launcher."""
    # By process id: the connection, and a pipe that the fork holds open. When either ends, so must the other.
    forks = {}
    while True:
        ready = select.select([0, listener, *chain(*forks.values())], [], [])[0]
        for child, (connection, life) in list(forks.items()):
            if connection in ready or life in ready or 0 in ready:
                del forks[child]
                with suppress(ProcessLookupError):
                    os.kill(child, signal.SIGKILL)  # too late to change the status of one that is exiting
                status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
                with connection, suppress(OSError):
                    connection.sendall(b"%d" % status)
                os.close(life)
        if 0 in ready:
            os._exit(0)
        if listener in ready:
            connection = listener.accept()[0]
            streams = socket.recv_fds(connection, 1, 3)[1]
            try:
                with connection.makefile("rb") as file:
                    request = marshal.load(file)
            except EOFError:  # a worker that was killed as it started
                request = None
            life, held = os.pipe()
            if not (child := os.fork()):
                return (streams, *request) if request else os._exit(1)
            forks[child] = connection, life
            for descriptor in (held, *streams):
                os.close(descriptor)


def run_module(streams, arguments, folder, environment, python):
    signal.alarm(SECONDS)
    os.chdir(folder)
    sys.path.insert(0, folder)  # as `python -m` does
    sys.argv, sys.executable = arguments, python
    os.environ.clear()
    os.environ.update(environment)
    sys.stdout.reconfigure(line_buffering=bool(environment.get("PYTHONUNBUFFERED")))
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    status = 0
    try:
        runpy.run_module(arguments[0], run_name="__main__")
    except SystemExit as ending:
        status = ending.code or 0
    # Python's own exit would free every object, and so copy all the memory that the fork shares.
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


if __name__ == "__main__":
    warm_up()
    with socket.socket(fileno=int(sys.argv[1])) as listener:
        request = wait_for_request(listener)
    run_module(*request)
