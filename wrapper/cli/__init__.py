"""The `wrapper` command: a thin layer over the library, with one module for each group of commands."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from wrapper.cli.commands import add_command
from wrapper.cli.messages import say
from wrapper.errors import WrapperError

# command -> its module
_COMMANDS = {
    **dict.fromkeys(("extract", "show", "classify"), "extracting"),
    **dict.fromkeys(("explain", "report"), "explaining"),
    "generate": "generating",
    **dict.fromkeys(("validate", "schema"), "validating"),
    **dict.fromkeys(("batch", "census"), "batching"),
    **dict.fromkeys(("merge", "join"), "combining"),
    **dict.fromkeys(("train", "evaluate"), "learning"),
    "rules": "rule_files",
}
_SIGPIPE_STATUS = 141


def build_app(only: str = "") -> typer.Typer:
    """Build the application, with one command if `only` names one: building all would double the time to start."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_root)
    for name in [only] if only in _COMMANDS else _COMMANDS:
        command = getattr(import_module(f"{__name__}.{_COMMANDS[name]}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            add_command(app, command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"wrapper {version('table-wrapper')}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Turn the tables of any web page into clean, titled, validated data."""


def main() -> None:
    """Run the command, and turn every error into a message and an exit status."""
    # Starting up makes many objects and no garbage, and at the exit nothing needs collecting.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the networks are too small to gain from threads
    if isinstance(raw := sys.stdout.buffer, io.RawIOBase):  # PYTHONUNBUFFERED, under which a short write is no error
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), sys.stdout.encoding, line_buffering=True)
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        try:
            build_app("".join(sys.argv[1:2]))(prog_name="wrapper")
        except SystemExit as ending:
            # typer and rich both answer a closed pipe with status 1, which here would mean bad input.
            raise ending.__context__ if isinstance(ending.__context__, BrokenPipeError) else ending from None
        finally:
            sys.stdout.flush()
    except WrapperError as error:
        say(f"error: {error}")
        sys.exit(1)
    except MemoryError:
        say("error: out of memory")
        sys.exit(1)
    except OSError as error:
        # What is left in the buffer would fail once more when Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(_SIGPIPE_STATUS)
        say(f"error: {error.filename or 'cannot write the output'}: {error.strerror or error}")
        sys.exit(1)
