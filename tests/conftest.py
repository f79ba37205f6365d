import gc
import os
import signal
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from launcher import Launcher

# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


# The command starts hundreds of times, and would compile all its modules each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# The tests take all cores already, and idle threads of NumPy's would spin on them.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# Imports and tables make many objects and few cycles, so the collector would mostly search in vain.
gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    gc.freeze()  # the tests and their imports stay, and need not be walked again
    for item in () if os.environ.get("WRAPPER_SKIP_NOTHING") else items:
        if item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.skip(reason="slow; run make test-all"))


@pytest.fixture(scope="session")
def launcher():
    with closing(Launcher()) as launcher:
        yield launcher


@pytest.fixture
def run(launcher, tmp_path, request):
    """Run the command in the test's folder, and check its exit status and that it shows no traceback."""
    has_real_workers = any(map(request.node.get_closest_marker, ("real_workers", "slow")))
    python = sys.executable if has_real_workers else launcher.python

    def run(*arguments, status=0, input=None):
        result = launcher.run(list(map(str, arguments)), tmp_path, input or b"", python)
        assert "Traceback" not in result.stderr, result.stderr
        assert status in (result.returncode, None), result.stderr
        return result

    return run


@pytest.fixture
def write(tmp_path):
    """Put a file into the test's folder."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def serve(monkeypatch):
    """Start a server on the loopback that calls `answer(request)` for each GET, and return its address."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    servers = []

    def serve(answer, tls=None):
        handler = type("Handler", (BaseHTTPRequestHandler,), {"do_GET": answer, "log_message": lambda *_: None})
        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), handler))
        if tls:
            handler.protocol_version = "HTTP/1.1"  # which keeps a connection open
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def leaves_cycles():
    """Tell whether a call leaves reference cycles every time. Imports and other tests' threads leave some too."""
    gc.collect()
    gc.disable()

    def cycles_left(call):
        call()
        return gc.collect(0)

    yield lambda call: all(cycles_left(call) for _ in range(3))
    gc.enable()
