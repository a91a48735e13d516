"""Command groups that find their commands in a package, and import only the one that is run."""

import importlib
import pkgutil
from functools import cache

import click


class PackageGroup(click.Group):
    """Each module of `package` is one command: the click object that it names `command`."""

    package = "fleetforge.cli.commands"

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_commands_in(self.package))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        # `import` and `list` are Python's words, so their modules end in an underscore.
        module = f"{cmd_name}_" if cmd_name in ("import", "list") else cmd_name
        command: click.Command = importlib.import_module(f"{self.package}.{module}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        commands = self.list_commands(ctx)
        if args[0].isalpha() and args[0] not in commands and not ctx.resilient_parsing:
            from fleetforge.files.words import did_you_mean

            ctx.fail(f'"{args[0]}" is no command.{did_you_mean(args[0], commands, 1)}')
        return super().resolve_command(ctx, args)


@cache
def _commands_in(package: str) -> list[str]:
    modules = pkgutil.iter_modules(importlib.import_module(package).__path__)
    return sorted(each.name.rstrip("_") for each in modules if not each.name.startswith("_"))


def package_group(package: str, summary: str) -> PackageGroup:
    group = PackageGroup(package.rpartition(".")[2], help=summary)
    group.package = package
    return group
