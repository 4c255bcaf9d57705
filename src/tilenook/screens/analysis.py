"""The analysis board: a position, its best moves, and one's own among them."""

from contextlib import suppress
from typing import Annotated, TypeAlias

from msgspec import DecodeError, Meta, json

from tilenook.coach import wording
from tilenook.coach.analysis import Analysis, Place
from tilenook.core.chance import seed_from
from tilenook.core.errors import BadInput, TilenookError, without_tip
from tilenook.core.language import _, format_number
from tilenook.screens.base import (
    Actions,
    Activity,
    BoardState,
    Command,
    MakeMove,
    Message,
    Query,
    Screen,
    State,
    address,
    possible,
)
from tilenook.screens.candidates import Candidates, Lay, candidate_row, candidates_of
from tilenook.screens.play import Player
from tilenook.screens.reviewing import match_to_judge
from tilenook.screens.visitor import Visitor
from tilenook.session.engine_jobs import CompareMoves


class GoBack(Command, frozen=True):
    """Take back the last step."""


class FollowGame(Command, frozen=True):
    """Make the move that was made in the game."""


class PlayMove(Command, frozen=True):
    """Play this move, or with no text the one that is laid from the list."""

    text: str = ""


class SetHands(Command, frozen=True):
    hands: tuple[Annotated[str, Meta(max_length=100)], ...]


class FillHands(Command, frozen=True):
    """Draw at random whatever the players lack."""


class OpenPosition(Command, frozen=True):
    text: Annotated[str, Meta(max_length=2000)]


AnalysisCommand: TypeAlias = (
    MakeMove | Lay | GoBack | FollowGame | PlayMove | SetHands | FillHands | OpenPosition
)


class AnalysisState(State, frozen=True, kw_only=True):
    heading: str
    variant: str
    players: tuple[Player, ...]
    hands: tuple[str, ...]
    hands_title: str
    hands_help: str
    notation: str
    position: str
    warnings: tuple[str, ...]
    comment: Message
    thinking: Activity | None
    candidates: Candidates | None
    review_address: str


class AnalysisScreen(Screen[AnalysisState]):
    """A move that is made on the board is only tried. The place is kept in the store."""

    commands = AnalysisCommand

    def __init__(self, visitor: Visitor, query: Query) -> None:
        super().__init__(visitor, query)
        self._game_id = int(query.get("id", 0))
        match = (
            match_to_judge(visitor, self._game_id, query.get("list", "")) if self._game_id else None
        )
        self.analysis = analysis = Analysis(match.rules.name if match else query["game"], match)
        self._path = (
            f"/game/{self._game_id}/analysis" if match else f"/analysis/{analysis.spec.name}"
        )
        # In a game that is not over, the position that matters is the latest.
        at = (
            self._number("move") - 1
            if "move" in query
            else match.moves * (not match.finished)
            if match
            else 0
        )
        try:
            analysis.go_to(Place(at))
        except BadInput as error:
            self.say(str(error), "bad")
        if "fresh" in query:  # The address then loses this, so a reload keeps the new line.
            self.store.preferences.set_draft(self._path, "")
        with suppress(BadInput, DecodeError):
            kept = json.decode(self.store.preferences.draft(self._path), type=Place)
            if kept.at == at:
                analysis.go_to(kept)
        self._rank()

    @property
    def stamp(self) -> str:
        return f"{seed_from(repr(self.analysis.place))}"

    @property
    def address(self) -> str:
        move = self._game_id and self.analysis.place.at + 1
        return address(self._path, move=move, list=self.query.get("list"))

    def actions(self) -> Actions:
        analysis = self.analysis
        return possible(
            {
                MakeMove: not analysis.obstacle,
                Lay: analysis.rows,
                GoBack: analysis.can_go_back,
                FollowGame: analysis.can_go_forward,
                PlayMove: analysis.rows,
                SetHands: analysis.turn is not None,
                FillHands: analysis.has_short_hand,
                OpenPosition: True,
            }
        )

    def state(self) -> AnalysisState:
        analysis, words = self.analysis, self.analysis.words
        rules, units = analysis.rules, wording.units_of(analysis.rules)
        row = analysis.rows[self._laid] if analysis.rows else None
        comment = (
            Message(self._failure, "bad") if self._failure else Message(analysis.obstacle, "accent")
        )
        if row:  # A terminal's list has no room for all of a move's facts.
            text = analysis.describe(row, with_facts=not self.visitor.server)
            comment = Message(text, "text" if self._laid else "good")
        rows = [
            candidate_row(each.candidate, units, each.label, each.place or 0)
            for each in analysis.rows
        ]
        review = address(
            f"/game/{self._game_id}/review", move=analysis.place.at + 1, list=self.query.get("list")
        )
        return AnalysisState(
            title=_("{game} analysis").format(game=_(analysis.spec.title)),
            actions=self.actions(),
            board=BoardState(
                f"{self._path} {seed_from(repr((rules.options, analysis.names)))}",
                rules,
                analysis.view,
                tuple(analysis.names),
                "analysis",
                not analysis.obstacle,
                played=row.candidate.move if row and row.label == "played" else None,
                better=row.candidate.move if row else None,
            ),
            heading=analysis.heading,
            variant=_("Rules: {rules}.").format(rules=rules.variant),
            players=tuple(
                Player(name, format_number(score), seat == analysis.turn, False)
                for seat, (name, score) in enumerate(
                    zip(analysis.names, analysis.scores, strict=True)
                )
            ),
            hands=tuple(analysis.hands),
            hands_title=_(words.hands_title),
            hands_help=_(words.hand_help),
            notation=words.notation,
            position=analysis.text,
            warnings=tuple(analysis.warnings),
            comment=comment,
            thinking=self._thinking,
            candidates=candidates_of(units, rows, self._laid),
            review_address=review if self._game_id else "",
        )

    def _handle(self, command: AnalysisCommand) -> None:
        analysis = self.analysis
        try:
            match command:
                case Lay(index):
                    self._laid = min(max(index, 0), len(analysis.rows) - 1)
                    return
                case MakeMove(text):
                    analysis.attempt(text)
                case GoBack():
                    analysis.back()
                case FollowGame():
                    analysis.forward()
                case PlayMove(text):
                    analysis.play(text or analysis.rows[self._laid].candidate.move)
                case SetHands(hands):
                    analysis.set_hands(hands)
                case FillHands():
                    analysis.fill_hands()
                case OpenPosition(text):
                    analysis.paste(text)
        except BadInput as error:  # Its tip would name a flag, and this board has none.
            raise BadInput(without_tip(error)) from None
        self.store.preferences.set_draft(self._path, json.encode(analysis.place).decode())
        self._rank()

    def _rank(self) -> None:
        analysis = self.analysis
        self._laid, self._failure = 0, ""
        self._thinking = None if analysis.obstacle else Activity(_("Thinking"))

        def show(activity: str, share: float) -> None:
            self._thinking = Activity(_(activity) or _("Thinking"), share)
            self.wake()

        async def compare() -> None:
            job = CompareMoves(analysis.view, analysis.wanted)
            try:
                analysis.take(await self.visitor.reviewer.ask(analysis.rules, job, show))
            except TilenookError as error:
                self._failure = self.visitor.explain(error)
            self._laid, self._thinking = analysis.first_row, None

        self._start("ranking", compare) if self._thinking else self._cancel("ranking")
