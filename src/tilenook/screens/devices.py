"""A person's browsers: notices in this one, signing in another, and signing any out."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from tilenook.core.errors import MissingExtra
from tilenook.core.language import _, language
from tilenook.qr_code import qr_image
from tilenook.screens.base import Actions, Command, Screen, State, possible
from tilenook.store.dates import local_time
from tilenook.store.devices import Device, SignIn, Subscription
from tilenook.store.preferences import SETTINGS

NOTICE_LANGUAGE = "notice language"
"""A notice answers no request, so the browser's language is kept for it."""
DeviceId: TypeAlias = Annotated[int, Meta(ge=1, le=2**53)]
_Text: TypeAlias = Annotated[str, Meta(max_length=2000)]


class Subscribe(Command, frozen=True):
    """Have notices pushed to this browser."""

    endpoint: _Text
    public_key: _Text
    secret: _Text


class Unsubscribe(Command, frozen=True):
    endpoint: _Text


class SignOut(Command, frozen=True):
    device: DeviceId


DevicesCommand: TypeAlias = Subscribe | Unsubscribe | SignOut


class DeviceRow(Struct, frozen=True):
    id: int
    kind: str
    used: str
    is_this_one: bool = False


class DevicesState(State, frozen=True, kw_only=True):
    push_key: str
    """Empty where this server cannot send notices."""
    endpoints: tuple[str, ...]
    """Of the browsers in which this person has turned notices on."""
    link: str
    qr: str
    devices: tuple[DeviceRow, ...]
    is_owner: bool


class DevicesScreen(Screen[DevicesState]):
    commands = DevicesCommand

    def actions(self) -> Actions:
        return possible(
            {Subscribe: self._push_key, Unsubscribe: True, SignOut: not self.store.is_owners}
        )

    def _state(self) -> DevicesState:
        store, visitor = self.store, self.visitor
        assert visitor.server
        return DevicesState(
            title=_("Notices and devices"),
            push_key=self._push_key,
            endpoints=tuple(each.endpoint for each in store.devices.subscriptions(store.person)),
            link=(link := visitor.server.personal_link(visitor.key)),
            qr=qr_image(link),
            devices=tuple(
                device_row(d, visitor.device) for d in store.devices.in_use(store.person)
            ),
            is_owner=store.is_owners,
        )

    @property
    def _push_key(self) -> str:
        with suppress(MissingExtra):
            if self.visitor.server:
                return self.visitor.server.push.public_key()
        return ""

    def _handle(self, command: DevicesCommand) -> None:
        devices, person = self.store.devices, self.store.person
        match command:
            case Subscribe(endpoint, public_key, secret) if server := self.visitor.server:
                server.push.check(subscription := Subscription(endpoint, public_key, secret))
                self.store.preferences.update(SETTINGS, {NOTICE_LANGUAGE: language()})
                devices.subscribe(SignIn(person, self.visitor.device), subscription)
            case Unsubscribe(endpoint):
                devices.unsubscribe(person, endpoint)
            case SignOut(device):
                devices.sign_out(person, device)


def device_row(device: Device, this_one: int = 0) -> DeviceRow:
    day = local_time(datetime.fromtimestamp(min(device.used, 2**32), UTC), with_hour=False)
    used = _("Last used on {date}.").format(date=day)
    return DeviceRow(device.id, device.kind or _("A browser"), used, device.id == this_one)
