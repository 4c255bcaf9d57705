"""Challenging members, and the open challenges that Home lists."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.names import shown_name
from tilenook.core.text import listed
from tilenook.screens.base import Command, Go
from tilenook.store import Store
from tilenook.store.challenges import Challenge
from tilenook.store.database import StoreFailed

_Id: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]


class AnswerChallenge(Command, frozen=True):
    id: _Id
    accepts: bool


class DropChallenge(Command, frozen=True):
    """Take back one's own, or clear it away once it is declined."""

    id: _Id


ChallengeCommand: TypeAlias = AnswerChallenge | DropChallenge


class ChallengeRow(Struct, frozen=True):
    id: int
    text: str
    rules: str
    awaits_you: bool
    drop_label: str
    """Empty for someone else's."""


def name_among_others(store: Store) -> str:
    """Empty for someone who has the store to themselves."""
    return shown_name(store.people.name_of(store.person)) if store.people.has_members() else ""


def others_than(store: Store) -> dict[str, int]:
    """Those whom this person may challenge, by name."""
    with suppress(StoreFailed):
        return {each.name: each.id for each in store.people.everyone() if each.id != store.person}
    return {}


def challenge(store: Store, match: AnyMatch, names: Sequence[str]) -> None:
    """Those who are challenged move first, so that accepting leads straight to a move."""
    people = [*(store.people.find(name).id for name in names), store.person]
    if len(set(people)) < len(people):
        raise BadInput(_("Choose a different person for each seat."))
    store.challenges.add(match, people)


def handle_challenge(store: Store, command: ChallengeCommand) -> Go | None:
    if isinstance(command, DropChallenge):
        store.challenges.drop(command.id)
        return None
    game_id = store.challenges.answer(command.id, "accepted" if command.accepts else "declined")
    return Go(f"/game/{game_id}") if game_id else None


def challenge_rows(store: Store) -> tuple[ChallengeRow, ...]:
    """Those that wait for this person come first."""
    rows = (_row(store, each) for each in store.challenges.open())
    return tuple(sorted(rows, key=lambda row: not row.awaits_you))


def format_challenge(store: Store, challenge: Challenge) -> str:
    """How it stands for this person."""
    name_of, answers = store.people.name_of, challenge.answers
    if challenge.is_declined:
        told, named = _("{names} declined your game of {game}."), "declined"
    elif not challenge.awaits(store.person):
        told, named = _("Waiting for {names} to accept a game of {game}."), ""
    elif challenge.follows:
        told, named = _("{names} would like a rematch at {game}."), None
    else:
        told, named = _("{names} challenges you to {game}."), None
    people = [who for who, answer in answers.items() if answer == named] or [challenge.challenger]
    title = _(catalog.spec(challenge.header.game).title)
    names = listed((shown_name(name_of(who)) for who in people), "and")
    return told.format(names=names, game=title)


def _row(store: Store, challenge: Challenge) -> ChallengeRow:
    header, is_own = challenge.header, challenge.challenger == store.person
    variant = catalog.restore_rules(header.game, header.options).variant
    return ChallengeRow(
        challenge.id,
        format_challenge(store, challenge),
        catalog.spec(header.game).scoring.name_variant(variant),
        challenge.awaits(store.person),
        "" if not is_own else _("Clear") if challenge.is_declined else _("Take back"),
    )
