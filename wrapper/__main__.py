"""Start the command."""

import os
import signal
import sys

_INTERRUPTED = 130


def main() -> None:
    """Run the command. Ctrl-C ends it without a traceback, even while it is imported."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        # There is nothing to clean up yet, and an import can turn the exception into another.
        signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    from wrapper import cli

    try:
        signal.signal(signal.SIGINT, usual)
        cli.main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # all that is left is to close browsers and exit


if __name__ == "__main__":
    main()
