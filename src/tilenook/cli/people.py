"""`tilenook people`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from tilenook.cli.flags import json_flag
from tilenook.cli.output import print_json
from tilenook.cli.shared import open_store
from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.core.text import printable

if TYPE_CHECKING:
    from tilenook.store import Store


@click.group(short_help="Add a family or a class, each with their own games.")
def people() -> None:
    """Add and remove the people who share this store and its server.

    Each has a personal link for a browser, and `--as NAME` acts as them here. These commands work
    while `tilenook web` runs.
    """


@people.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@json_flag
def add(names: tuple[str, ...], as_json: bool) -> None:
    """Add people, and print each one's link. Put a name of several words in quotes."""
    store = open_store()
    added = store.database.write_when_unlocked(lambda: store.people.add(names))
    links = _links(store, [(person.name, secret) for person, secret in added])
    print_json(links) if as_json else _print_links(links)


@people.command("list")
@json_flag
def list_people(as_json: bool) -> None:
    """Name everyone but the owner."""
    names = [person.name for person in open_store().people.members()]
    if as_json:
        print_json([{"name": name} for name in names])
    else:
        click.echo("\n".join(map(printable, names)) or _("Nobody has been added yet."))


@people.command()
@click.argument("name")
@json_flag
def link(name: str, as_json: bool) -> None:
    """Make a new link. The old one ends, and so does every sign-in that came from it."""
    store = open_store()
    person = store.people.find(name)
    secret = store.database.write_when_unlocked(lambda: store.people.renew_link(person.id))
    links = _links(store, [(person.name, secret)])
    print_json(links[0]) if as_json else _print_links(links)


@people.command()
@click.argument("old")
@click.argument("new")
def rename(old: str, new: str) -> None:
    """Change a name. Games that are over keep the old one."""
    store = open_store()
    person = store.people.find(old)
    store.database.write_when_unlocked(lambda: store.people.rename(person.id, new))
    told = _("{old} is now called {new}.")
    click.echo(printable(told.format(old=person.name, new=store.people.name_of(person.id))))


@people.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def remove(name: str, yes: bool) -> None:
    """Delete a person, with their games and progress. They resign their games with the others."""
    store = open_store()
    person = store.people.find(name)
    store.people.check_is_member(person.id)
    question = _("Remove {name} for good, with their games and progress?").format(name=person.name)
    if not (yes or click.confirm(printable(question))):
        raise TilenookError(_("Nobody was removed."))
    store.database.write_when_unlocked(lambda: store.people.remove(person.id))
    click.echo(printable(_("{name} is removed.").format(name=person.name)))


def _links(store: "Store", secrets: Sequence[tuple[str, str]]) -> list[dict[str, str]]:
    """They lead where the server last ran. If it never has, a port is set aside for it."""
    from tilenook.cli.web import listen_on_kept_port
    from tilenook.net.invitation import LOOPBACK, personal_link
    from tilenook.store.preferences import SERVER

    if not (kept := store.preferences.get(SERVER)).get("port"):
        listen_on_kept_port(store, LOOPBACK, None).close()
        kept = store.preferences.get(SERVER)
    origin = kept.get("origin") or f"http://{LOOPBACK}:{kept.get('port')}"
    return [{"name": name, "link": personal_link(origin, secret)} for name, secret in secrets]


def _print_links(links: Sequence[dict[str, str]]) -> None:
    from tilenook.net.invitation import LOOPBACK

    for each in links:
        click.echo(printable(f"{each['name']}: {each['link']}"))
    click.echo(_("Give each person their own link. It works while `tilenook web` runs."), err=True)
    if f"//{LOOPBACK}:" in links[0]["link"]:
        told = _(
            "That address works only on this machine. For phones, start the server with "
            "--bind 0.0.0.0 or --url, and put its address in front of /?token=."
        )
        click.echo(told, err=True)
