"""Run the command in a fork of a process that has imported it, since starting Python is most of a test's time.

As a program, this is that process: it reads one request a line, and answers each with an exit status.
"""

import gc
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

SECONDS = 120


class Launcher:
    def __init__(self, folder):
        self._streams = [folder / name for name in ("stdin", "stdout", "stderr")]
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def run(self, arguments, folder, input):
        self._streams[0].write_bytes(input)
        request = [arguments, str(folder), dict(os.environ), list(map(str, self._streams))]
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        status = int(self._process.stdout.readline())
        return subprocess.CompletedProcess(
            arguments, status, *(path.read_bytes().decode() for path in self._streams[1:])
        )

    def close(self):
        self._process.communicate()


def wait_for_request():
    """Returns only in a fork."""
    with os.fdopen(os.dup(0), "rb") as requests:
        for line in requests:
            if not (child := os.fork()):
                return json.loads(line)
            os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    sys.exit()


def serve():
    import wrapper.cli

    wrapper.cli.build_app()
    rules = wrapper.load_rules(text="set links = false")
    wrapper.extract(Path(__file__).parent.parent / "samples" / "harvest.html", rules, shape="tidy")
    gc.freeze()
    sys.argv[1:], folder, environment, streams = wait_for_request()
    signal.alarm(SECONDS)
    os.chdir(folder)
    sys.path.insert(0, folder)  # as `python -m` does
    os.environ.clear()
    os.environ.update(environment)
    for number, (path, mode) in enumerate(zip(streams, ("rb", "wb", "wb"), strict=True)):
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), number)
    wrapper.cli.main()


if __name__ == "__main__":
    serve()
