"""Commands."""

import typer

COMMANDS = ()
rules_app = typer.Typer(no_args_is_help=True, help="Write, check and test rule files.")
