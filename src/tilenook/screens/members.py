"""The owner's page for adding people, giving out their links, and seeing how they get on."""

import asyncio
import re
from collections import defaultdict
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _, ngettext
from tilenook.core.text import quoted
from tilenook.qr_code import qr_image
from tilenook.screens.base import Actions, Command, Screen, State, possible
from tilenook.screens.devices import DeviceId, DeviceRow, device_row
from tilenook.screens.settings import UseNetwork
from tilenook.store.dates import local_time
from tilenook.store.devices import SignIn
from tilenook.store.people import Person
from tilenook.store.scores import Score

_PersonId: TypeAlias = Annotated[int, Meta(ge=1, le=2**31)]


_HEADING_WORDS = N_(
    "name names first last given family full and surname forename pupil pupils student students"
)
"""Those of which a spreadsheet's heading over a column of names is made."""


class AddPeople(Command, frozen=True):
    """The lines of a pasted list, each split at its tabs."""

    rows: tuple[tuple[str, ...], ...]


class RenamePerson(Command, frozen=True):
    person: _PersonId
    name: str


class RemovePerson(Command, frozen=True):
    person: _PersonId


class RenewLink(Command, frozen=True):
    person: _PersonId


class RenewUnusedLinks(Command, frozen=True):
    """Make a new link for everyone who is signed in nowhere."""


class HideLinks(Command, frozen=True):
    """Forget the new links, once they have been given out."""


class SignOutMember(Command, frozen=True):
    person: _PersonId
    device: DeviceId


MembersCommand: TypeAlias = (
    AddPeople | RenamePerson | RemovePerson | RenewLink | RenewUnusedLinks | HideLinks
    | SignOutMember | UseNetwork
)  # fmt: skip


class MemberRow(Struct, frozen=True):
    id: int
    name: str
    activity: str
    progress_address: str
    devices: tuple[DeviceRow, ...]


class NewLink(Struct, frozen=True):
    name: str
    link: str
    qr: str


class MembersState(State, frozen=True, kw_only=True):
    own_name: str
    members: tuple[MemberRow, ...]
    links: tuple[NewLink, ...]
    network: bool | None


class MembersScreen(Screen[MembersState]):
    commands = MembersCommand

    def actions(self) -> Actions:
        has_unused = any(each.id not in self.visitor.new_links for each in self._unused())
        conditions = {
            RenewUnusedLinks: has_unused,
            HideLinks: self.visitor.new_links,
            UseNetwork: self.visitor.network_choice is not None,
        }
        return possible(dict.fromkeys(super().actions(), True) | conditions)

    async def prepare(self) -> None:
        """A class's QR codes take a moment to draw, and are then kept."""
        await asyncio.to_thread(list, map(qr_image, list(self._links().values())))

    def _state(self) -> MembersState:
        members, played = self.store.people.members(), self.store.scores.latest_of_everyone()
        links, devices = self._links(), defaultdict(list)
        for device in self.store.devices.in_use():
            devices[device.person].append(device_row(device))
        return MembersState(
            title=_("Your family or class"),
            own_name=self.store.name,
            members=tuple(
                MemberRow(
                    each.id,
                    each.name,
                    _format_activity(played.get(each.id), each.id in devices),
                    f"/members/{each.id}/progress",
                    tuple(devices.get(each.id, ())),
                )
                for each in members
            ),
            links=tuple(
                NewLink(p.name, links[p.id], qr_image(links[p.id]))
                for p in members
                if p.id in links
            ),
            network=self.visitor.network_choice,
        )

    def _handle(self, command: MembersCommand) -> None:
        people, new_links = self.store.people, self.visitor.new_links
        match command:
            case AddPeople(rows):
                given = [name for name in map(_name_in, rows) if name]
                heading = given.pop(0) if given[1:] and _is_heading(given[0]) else ""
                if not given:
                    raise BadInput(_("To add people, type their names in the list."))
                new_links |= {person.id: secret for person, secret in people.add(given)}
                if heading:
                    told = _("The first line, {line}, was taken for a heading and left out.")
                    self.say(told.format(line=quoted(heading)))
            case RenamePerson(person, name):
                people.rename(person, name)
            case RemovePerson(person):
                people.remove(person)
            case RenewLink(person):
                new_links[person] = people.renew_link(person)
            case RenewUnusedLinks():
                wanted = (each.id for each in self._unused() if each.id not in new_links)
                new_links |= {person: people.renew_link(person) for person in wanted}
            case HideLinks():
                new_links.clear()
            case SignOutMember(person, device):
                self.store.devices.sign_out(person, device)
            case UseNetwork(wanted) if self.visitor.server:
                self.visitor.server.use_network(wanted)

    def _links(self) -> dict[int, str]:
        """`tilenook people` may have renewed one meanwhile."""
        server, secrets = self.visitor.server, self.visitor.new_links
        assert server
        for person, secret in list(secrets.items()):
            if self.store.devices.sign_in_of(secret) != SignIn(person):
                del secrets[person]
        return {person: server.personal_link(secret) for person, secret in secrets.items()}

    def _unused(self) -> list[Person]:
        signed_in = {device.person for device in self.store.devices.in_use()}
        return [each for each in self.store.people.members() if each.id not in signed_in]


def _name_in(row: tuple[str, ...]) -> str:
    """A spreadsheet's row may hold more than its person would want the whole class to see."""
    cells = [text for cell in row if (text := cell.strip('\ufeff "'))]
    if "@" in (line := " ".join(cells)) or len(cells) > 2:
        told = _(
            "Everyone will see these names, and {line} holds more than a name. Paste only names."
        )
        raise BadInput(told.format(line=quoted(line)))
    return line


def _is_heading(line: str) -> bool:
    known = f"{_HEADING_WORDS} {_(_HEADING_WORDS)}".split()
    words = re.findall(r"\w+", line.casefold())
    return bool(words) and set(words) <= set(known)


def _format_activity(played: tuple[int, Score] | None, is_signed_in: bool) -> str:
    if played is None:
        return _("No game is finished yet.") if is_signed_in else _("Not signed in yet.")
    count, last = played
    told = ngettext(
        "Finished {n:,} game, on {date}.", "Finished {n:,} games, the last on {date}.", count
    )
    return told.format(n=count, date=local_time(last.played, with_hour=False))
