"""The `tilenook` command. A subcommand's module is imported only when it is used."""

import gc
import os
import re
import sys
from importlib import import_module
from typing import cast

import click

from tilenook.cli.language import language_flag
from tilenook.core.errors import OUT_OF_MEMORY, BadInput, TilenookError
from tilenook.core.language import _
from tilenook.core.text import printable, sentences
from tilenook.cores import shorten_idle_spinning

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Imports make many objects and no garbage. At Python's 700, collecting took a tenth of a start."""
_COMMANDS = {
    "daily": "daily:daily",
    "tasks": "tasks:tasks",
    "words": "words:words",
    "games": "saves:games",
    "scores": "saves:scores",
    "stats": "stats:stats",
    "show": "saves:show",
    "import": "saves:import_files",
    "export": "saves:export",
    "backup": "saves:backup",
    "recover": "saves:recover",
    "analyse": "analyse:analyse",
    "review": "review:review",
    "arena": "arena:arena",
    "train": "train:train",
    "host": "friends:host",
    "join": "friends:join",
    "web": "web:web",
    "people": "people:people",
}
_FOR_THE_WHOLE_STORE = "tasks", "words", "backup", "recover", "arena", "train", "web", "people"
"""These take no `--as`, but for `words quiz`."""


def _choose_person(context: click.Context, parameter: click.Parameter, name: str | None) -> None:
    if name is not None:
        from tilenook.cli.shared import act_as

        act_as(name)


_as_flag = click.option(
    "--as",
    metavar="NAME",
    expose_value=False,
    callback=_choose_person,
    help="Act as this person, and not as the owner.",
)


def _with_shared_flags(command: click.Command, *, takes_as: bool = True) -> click.Command:
    if not any("--language" in parameter.opts for parameter in command.params):
        language_flag(_as_flag(command) if takes_as else command)
    for subcommand in getattr(command, "commands", {}).values():
        _with_shared_flags(subcommand, takes_as=takes_as)
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from tilenook.catalog import GAMES

        return [*GAMES, *_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            from tilenook.cli.play import game_command

            game = game_command(cmd_name)
            return game and _with_shared_flags(game)
        module, name = _COMMANDS[cmd_name].split(":")
        command = cast(click.Command, getattr(import_module(f"tilenook.cli.{module}"), name))
        if cmd_name == "words":
            _with_shared_flags(cast(click.Group, command).commands["quiz"])
        return _with_shared_flags(command, takes_as=cmd_name not in _FOR_THE_WHOLE_STORE)


@_with_shared_flags
@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tilenook")
@click.pass_context
def tilenook(context: click.Context) -> None:
    """2048, Scrabble and Battleship in the terminal and the browser, with a coach.

    With no command, it opens the home menu.
    """
    if context.invoked_subcommand is None:
        from tilenook.cli.play import open_home

        open_home(context)


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    shorten_idle_spinning()
    _open_streams()
    try:
        # On Windows, Click would take a word pattern such as ????? for a file pattern.
        status = tilenook.main(
            prog_name="tilenook", standalone_mode=False, windows_expand_args=False
        )
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except BrokenPipeError:
        # Python flushes once more on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except (TilenookError, OSError) as error:
        told, is_system_error = re.subn(r"^\[Errno \d+\] ", "", str(error))
        lead = _("That could not be done.") if is_system_error else ""
        for line in sentences(lead, told).splitlines():
            print(printable(line), file=sys.stderr)
        status = 2 if isinstance(error, BadInput) else 1
    except MemoryError:
        print(_(OUT_OF_MEMORY), file=sys.stderr)
        status = 1
    gc.freeze()  # Python would search every object for garbage on the way out.
    sys.exit(status)


def _open_streams() -> None:
    """Closed streams act as empty ones, any line end will do, and no character fails."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        getattr(sys, name).reconfigure(errors="replace")
    sys.stdin.reconfigure(newline=None)  # type: ignore[union-attr]
