"""Long lists, of which a state holds only the rows in sight."""

from typing import Annotated

from msgspec import Meta

from tilenook.screens.base import Command

PAGE = 50


class ShowRows(Command, frozen=True):
    """Choose the part of a long list that the state holds."""

    skip: Annotated[int, Meta(ge=0, le=2**31)]
    count: Annotated[int, Meta(ge=1, le=10_000)] = PAGE
    is_repeatable = True
