"""The form before a new game. It opens on the flags that were given, or else the last choices."""

import asyncio
from collections import Counter
from contextlib import suppress
from copy import copy
from typing import TypeAlias
from urllib.parse import urlencode

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.chance import MAX_SEED
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _, language
from tilenook.core.match import AnyMatch
from tilenook.core.names import shown_name
from tilenook.core.rules import AnyRules
from tilenook.core.settings import Meaning, Setting, changed_values, form_defaults
from tilenook.core.text import whole_number
from tilenook.screens.base import Command, Go, Query, Screen, State
from tilenook.screens.challenges import challenge, others_than
from tilenook.screens.forms import NAME, Field, SetValue, applicable, fields_of
from tilenook.screens.opponents import opponent_setting
from tilenook.screens.visitor import Visitor
from tilenook.session.hosting import hosted_match
from tilenook.session.own_bots import is_own
from tilenook.session.plan import Plan, matched_bot, new_match
from tilenook.store.database import StoreFailed
from tilenook.store.people import checked_name
from tilenook.store.schema import OWNER

_COMPANIES = (
    Meaning("here", N_("On this device"), N_("Play a bot, or someone beside you.")),
    Meaning(
        "member",
        N_("Challenge someone here"),
        N_("They accept on their first page, and the game can last for days."),
    ),
    Meaning(
        "friend",
        N_("You and a friend by link"),
        N_("A friend gets a link, and plays from a phone, a browser or a terminal."),
    ),
    Meaning("guests", N_("Only friends"), N_("Each player gets a link, and you do not play.")),
)
_COMPANY = Setting(N_("Who plays"), "", "company", "here", meanings=_COMPANIES)
_SEED = Setting(
    N_("Seed"),
    N_("The same number always deals the same game, so such a game sets no record."),
    "seed",
    metavar="N",
    not_in=("form",),
)


class Start(Command, frozen=True):
    """Begin the game that the form describes."""

    begins_game = is_slow = True


SetupCommand: TypeAlias = SetValue | Start


class SetupState(State, frozen=True, kw_only=True):
    game: str
    fields: tuple[Field, ...]
    guide: str
    refused: str
    """The name of the field for which Start was last refused, if it is known."""


class SetupScreen(Screen[SetupState]):
    """What the player has changed is in the address, so a reload keeps it."""

    commands = SetupCommand

    def __init__(
        self, visitor: Visitor, query: Query, flags: Plan | None = None, *, is_hosting: bool = False
    ) -> None:
        """A terminal has a form of its own for hosting, which sets `is_hosting`."""
        super().__init__(visitor, query)
        self._is_hosting = is_hosting
        self._spec = spec = catalog.spec(query["game"])
        if not visitor.has_board(spec.name):
            raise catalog.only_in_line_mode(spec.name)
        self._flags = flags = flags or Plan(spec.name)
        self._uploads = visitor.uploads
        # Flags give the same game here as in line mode.
        is_exact = flags.seed is not None or flags.settings
        opening = ({} if is_exact else self._last_choices()) | flags.settings
        self._opening = dict(spec.setup.for_language(opening, language()))
        for seat, kind in enumerate(flags.opponents, 2):
            self._opening[f"player {seat}"] = kind if is_own(kind) else kind.lower()
        if len(flags.opponents) > 1:
            self._opening |= spec.setup.with_seats(flags.settings, len(flags.opponents) + 1)
        self._opening[NAME.name] = visitor.names[0]
        self._changes = {name: value for name, value in query.items() if name != "game"}
        self._rules: AnyRules | None = None
        self._others = others_than(self.store) if spec.network else {}
        self._refused = ""
        self._matched: dict[str, str] = {}
        """By ladder, the bot that suits the player. It is read once, and not at every key."""

    @property
    def address(self) -> str:
        return f"/new/{self._spec.name}?{urlencode(self._changes)}".removesuffix("?")

    async def prepare(self) -> None:
        """A large word list takes seconds to read, and is then at hand for the game."""
        self._rules = await asyncio.to_thread(self.rules)

    def rules(self) -> AnyRules | None:
        """Those that the form describes, if it makes sense so far."""
        with suppress(BadInput):
            settings = self._spec.setup.for_new_game(self._chosen_settings())
            return catalog.make_rules(self._spec.name, settings)
        return None

    def _state(self) -> SetupState:
        values, settings = self._values, self._form()
        # One choice may bring another, as tiles do their language's words.
        with suppress(BadInput):
            chosen = self._chosen_settings()
            values |= self._spec.setup.for_new_game(chosen).items() - chosen.items()
        return SetupState(
            title=_("New game of {game}").format(game=_(self._spec.title)),
            game=self._spec.name,
            fields=fields_of(
                map(self._uploads.offered, settings) if self._uploads else settings, values
            ),
            guide=self._spec.guide(self._rules),
            refused=self._refused,
        )

    def plan(self) -> Plan:
        values, seed = self._values, self._values.get(_SEED.name, "").strip()
        names = {"here": self.visitor.names, "friend": (checked_name(values[NAME.name]),)}
        return replace(
            self._flags,
            settings=self._chosen_settings(),
            opponents=tuple(values.get(each.name, each.default) for each in self._opponents()),
            names=names.get(self._company, ()),
            seed=whole_number(seed, N_("The seed"), 0, MAX_SEED) if seed else self._flags.seed,
        )

    def remember(self) -> None:
        """Have the form open on these choices next time."""
        values, uploads, preferences = self._values, self._uploads, self.store.preferences
        opponents = (s for s in self._opponents() if not is_own(values.get(s.name, s.default)))
        usual = {
            each.name: values.get(each.name, each.default)
            for each in (*opponents, *self._options())
            if "form" not in each.not_in
            and not (uploads and uploads.has(each, values.get(each.name, "")))
        }
        preferences.remember(self._form_name, preferences.get(self._form_name) | usual)
        if NAME.name in self._changes and self.store.is_owners:
            # The game itself will say that it is not being saved.
            with suppress(StoreFailed, BadInput):
                self.store.people.rename(OWNER, values[NAME.name])

    def _handle(self, command: SetupCommand) -> Go | None:
        if isinstance(command, SetValue):
            known = *self._form(), *self._spec.settings, NAME
            if command.name not in (each.name for each in known):
                raise BadInput(self._refusal(command))
            before = self._options()
            self._changes[command.name] = command.value
            # Such a field has taken over the name of another, whose value would not suit it.
            for renewed in (s for s in self._options() if s.only_with and s not in before):
                if renewed.name in (each.name for each in before):
                    self._changes[renewed.name] = renewed.default
            # A bad file is told of at once. It stays on offer, since another option may mend it.
            if self._uploads and any(self._uploads.has(each, command.value) for each in before):
                self._start("trial", lambda: asyncio.to_thread(self._match))  # type: ignore[arg-type]
            return None
        try:
            match = self._match()
        except BadInput as error:
            # A typed value is the likelier fault, where it clashes with a choice.
            changed = (each for each in self.state().fields[::-1] if each.name in self._changes)
            names = (each.name for each in sorted(changed, key=lambda f: f.value in f.choices))
            self._refused = next((n for n in names if self._error_without(n) != str(error)), "")
            raise
        if self._company == "member":
            invited = [self._values.get(each.name, each.default) for each in self._members()]
            challenge(self.store, match, invited)
        following = "/" if self._company == "member" else f"/game/{self.visitor.games.begin(match)}"
        self.remember()
        return Go(following, replace=True)

    def _match(self) -> AnyMatch:
        if self._company == "here":
            return new_match(self.plan(), store=self.store)
        return hosted_match(self.plan(), host_plays=self._company == "friend")

    def _error_without(self, name: str) -> str:
        (form := copy(self))._changes = {k: v for k, v in self._changes.items() if k != name}
        try:
            form._match()
        except BadInput as error:
            return str(error)
        return ""

    @property
    def _form_name(self) -> str:
        """A language with words of its own has its own last choices, so that it brings them."""
        name, has_words = self._spec.name, self._spec.setup.for_language({}, language())
        return f"{name} {language()}" if has_words else name

    @property
    def _values(self) -> dict[str, str]:
        return self._opening | self._changes

    @property
    def _company(self) -> str:
        company = self._values.get(_COMPANY.name, "")
        return company if company in self._companies else self._companies[0]

    @property
    def _companies(self) -> tuple[str, ...]:
        if self._is_hosting:
            return ("friend",)
        by_link = ("friend", "guests") if self._spec.network and self.visitor.server else ()
        return "here", *(["member"] if self._others else []), *by_link

    def _form(self) -> list[Setting]:
        """A terminal has flags for the rarest options."""
        people = [NAME] if self._company == "friend" else [*self._opponents(), *self._members()]
        company = [replace(_COMPANY, choices=self._companies)] if self._companies[1:] else []
        if not self.visitor.server:
            usual = (each for each in self._options() if "form" not in each.not_in)
            return [*company, *people, *usual]
        options = sorted(self._options(), key=lambda each: "form" in each.not_in)
        # What adds seats comes before them, or it would move from under the pointer.
        counts = self._spec.setup.with_seats({}, 2)
        rest = sorted([*people, *options], key=lambda each: each.name not in counts)
        return [*company, *rest, *([] if self._company == "member" else [_SEED])]

    def _options(self) -> list[Setting]:
        found = applicable(self._spec.settings, self._values)
        found = [each for each in found if each.metavar or len(each.choices) != 1]
        if self._company == "member":  # Who set up a position would know the other's secrets.
            found = [each for each in found if not each.is_position]
        return [each for each in found if self._company == "here" or "host" not in each.not_in]

    def _members(self) -> list[Setting]:
        seats, names = self._spec.setup.seats(self._values), tuple(self._others)
        return [
            Setting(
                _seat_label(seat, seats),
                N_("Those who are challenged move before you."),
                f"member {seat}",
                names[(seat - 2) % len(names)],
                meanings=tuple(Meaning(name, shown_name(name)) for name in names),
            )
            for seat in range(2, seats + 1 if self._company == "member" else 0)
        ]

    def _opponents(self) -> list[Setting]:
        seats = self._spec.setup.seats(self._values) if self._company == "here" else 1
        spec, values = self._spec, self._values
        usual = [catalog.nearest_bot(spec.name, "medium"), *self._flags.opponents][-1]
        ladder = catalog.bot_ladder(spec.name, values) if seats > 1 else None
        if ladder and ladder.title not in self._matched:
            self._matched[ladder.title] = matched_bot(self.store, spec.name, values)
        matched = self._matched[ladder.title] if ladder else ""
        fields = (
            Setting(_seat_label(seat, seats), "", f"player {seat}", usual)
            for seat in range(2, seats + 1)
        )
        return [opponent_setting(field, self._flags, ladder, matched) for field in fields]

    def _chosen_settings(self) -> dict[str, str]:
        """A field that was cleared takes its default. A flag holds even if it names the default."""
        values = {k: v.strip() for k, v in self._values.items() if v.strip()}
        options = self._options()
        flags = self._flags.settings.items() & self._values.items()
        chosen = {k: v for k, v in flags if k in (each.name for each in options)}
        chosen |= changed_values(options, values)
        return self._uploads.resolved(options, chosen) if self._uploads else chosen

    def _last_choices(self) -> dict[str, str]:
        spec, last = self._spec, self.store.preferences.get(self._form_name)
        if self._uploads:  # They may name a file that a terminal chose.
            files = {each.name: each.choices for each in spec.settings if each.takes_file}
            last = {
                name: value for name, value in last.items() if value in files.get(name, [value])
            }
        names = Counter(each.name for each in spec.settings)
        doubtful = {name for name, count in names.items() if count > 1}
        deciding = {name for s in spec.settings if s.name in doubtful for name, __ in s.only_with}
        # A choice that others depend on is left at the commands' default if it was not kept.
        values = {
            k: v for k, v in form_defaults(spec.settings).items() if not (last and k in deciding)
        }
        values |= last
        try:  # Those others may have been kept under other rules.
            if doubtful:
                in_force = applicable(spec.settings, values)
                spec.configure({s.name: values[s.name] for s in in_force if s.name in values})
        except BadInput:
            return {name: value for name, value in values.items() if name not in doubtful}
        return values


def _seat_label(seat: int, seats: int) -> str:
    return N_("Opponent") if seats == 2 else _("Player {number}").format(number=seat)
