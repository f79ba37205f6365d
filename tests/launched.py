"""Ask the launcher for a fork. As a program, this stands in for `python -m MODULE ...`, so it imports little."""

import marshal
import os
import socket
import sys


def launch(address, arguments, folder, streams, python):
    """Run `python -m` with these arguments and descriptors, and return its status. `python` starts its workers."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        socket.send_fds(connection, [b"!"], streams)
        connection.sendall(marshal.dumps((arguments, folder, dict(os.environ), python)))
        return int(connection.recv(16))


if __name__ == "__main__":
    address, python = sys.argv[1:3]
    status = launch(address, sys.argv[sys.argv.index("-m") + 1 :], os.getcwd(), [0, 1, 2], python)  # noqa: PTH109
    os._exit(status if status >= 0 else 128 - status)
