"""Make a command of a function.

A parameter whose type is in `_GROUPS` is replaced by the options of that type's builder.
"""

import inspect
from collections.abc import Callable
from typing import Any

from typer import Typer
from typer.core import TyperCommand

from wrapper.cli.option_groups import grouped
from wrapper.cli.options import ReadingPipeline, pipeline_options, reading_options
from wrapper.cli.output_options import Formatting, formatting_options, output_options
from wrapper.output.destination import Output
from wrapper.pipeline import Pipeline
from wrapper.sources.secrets import redacted

_GROUPS: dict[object, Callable[..., Any]] = {
    ReadingPipeline: reading_options,
    Pipeline: pipeline_options,
    Formatting: formatting_options,
    Output: output_options,
}


def add_command(app: Typer, command: Callable[..., Any]) -> None:
    app.command(cls=_Command, short_help=(command.__doc__ or "").partition("\n")[0])(_expand_groups(command))


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse extra arguments without Typer's message, which could print part of a header or a password."""
        has_header = any(arg.partition("=")[0] == "--header" for arg in args)
        ctx.allow_extra_args = True
        if extra := super().parse_args(ctx, args):
            shown = "; put 'NAME: VALUE' of --header in quotes" if has_header else f" ({redacted(' '.join(extra))})"
            ctx.fail(f"Got unexpected extra argument(s){shown}")
        return []

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Write the options under their headings. Typer's own panels would need rich."""
        parameters = self.get_params(ctx)
        arguments = [one for one in parameters if one.param_type_name == "argument"]
        for heading, members in {"Arguments": arguments, **grouped(self.name, parameters)}.items():
            if records := [record for one in members if (record := one.get_help_record(ctx))]:
                with formatter.section(heading):
                    formatter.write_dl(records)


def _expand_groups(command: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a command so that its signature, which Typer reads, lists the single options of each group."""
    own = inspect.signature(command).parameters.values()
    builders = {one.name: _expand_groups(_GROUPS[one.annotation]) for one in own if one.annotation in list(_GROUPS)}
    members = {name: list(inspect.signature(builder).parameters.values()) for name, builder in builders.items()}
    parameters = [one.replace(kind=one.KEYWORD_ONLY) for outer in own for one in members.get(outer.name, [outer])]

    def run(**values: Any) -> Any:
        groups = {
            name: builders[name](**{one.name: values.pop(one.name) for one in members[name]}) for name in builders
        }
        return command(**values, **groups)

    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    return run
