"""The analysis board: a position, its best moves, and one's own among them."""

from contextlib import suppress
from typing import Annotated, TypeAlias

from msgspec import DecodeError, Meta, json
from msgspec.structs import replace

from tilenook.coach import wording
from tilenook.coach.analysis import Analysis, Bookmark, RankedMove, Sight
from tilenook.coach.words import list_title
from tilenook.core.chance import seed_from
from tilenook.core.errors import BadInput, TilenookError, without_tip
from tilenook.core.insight import Insight
from tilenook.core.language import _, format_number
from tilenook.screens.base import (
    Actions,
    Command,
    MakeMove,
    Query,
    Screen,
    State,
    address,
    possible,
)
from tilenook.screens.candidates import Candidates, Lay, candidate_row, candidates_of
from tilenook.screens.parts import Activity, BoardState, Message
from tilenook.screens.play import Player
from tilenook.screens.reviewing import match_to_judge
from tilenook.screens.visitor import Visitor
from tilenook.screens.why import Why, why_of
from tilenook.session.engine_jobs import CompareMoves, ExplainMove
from tilenook.store.preferences import LINES

_Short: TypeAlias = Annotated[str, Meta(max_length=100)]
_EFFORTS = 1, 5, 25


class GoBack(Command, frozen=True):
    """Take back the last step."""


class FollowGame(Command, frozen=True):
    """Make the move that was made in the game or, off it, the next step of one's own line."""


class PlayMove(Command, frozen=True):
    """Play this move, or with no text the one that is laid from the list."""

    text: str = ""


class SetHands(Command, frozen=True):
    hands: tuple[_Short, ...]
    scores: tuple[_Short, ...] = ()
    word_list: str = ""


class EditBoard(Command, frozen=True):
    """Begin or end placing pieces freely. No move is ranked meanwhile."""

    is_wanted: bool
    needs_stamp, is_repeatable = False, True


class PlacePieces(Command, frozen=True):
    text: _Short


class OpenLine(Command, frozen=True):
    index: Annotated[int, Meta(ge=0)]


class RemoveLine(Command, frozen=True):
    index: Annotated[int, Meta(ge=0)]


class ShowWhy(Command, frozen=True):
    """Have what follows the chosen move shown, or no longer."""

    is_wanted: bool
    needs_stamp, is_repeatable = False, True


class LaySequel(Command, frozen=True):
    """Put a move that follows on the board. The first is the chosen move itself."""

    index: int
    is_repeatable = True


class ThinkLonger(Command, frozen=True):
    """Rank the moves again, with a longer search."""


class FillHands(Command, frozen=True):
    """Draw at random whatever the players lack."""


class OpenPosition(Command, frozen=True):
    text: Annotated[str, Meta(max_length=2000)]


AnalysisCommand: TypeAlias = (
    MakeMove
    | Lay
    | GoBack
    | FollowGame
    | PlayMove
    | SetHands
    | FillHands
    | OpenPosition
    | EditBoard
    | PlacePieces
    | OpenLine
    | RemoveLine
    | ShowWhy
    | LaySequel
    | ThinkLonger
)


class AnalysisState(State, frozen=True, kw_only=True):
    heading: str
    variant: str
    players: tuple[Player, ...]
    hands: tuple[str, ...]
    scores: tuple[int, ...]
    word_lists: tuple[tuple[str, str], ...]
    """The name and the title of each."""
    hands_title: str
    hands_help: str
    notation: str
    position: str
    warnings: tuple[str, ...]
    comment: Message
    thinking: Activity | None
    candidates: Candidates | None
    shows_why: bool
    why: Why | None
    lines: tuple[str, ...]
    is_on_record: bool
    review_address: str


class AnalysisScreen(Screen[AnalysisState]):
    """A move that is made on the board is only tried. The place and the lines are in the store."""

    commands = AnalysisCommand

    def __init__(self, visitor: Visitor, query: Query) -> None:
        super().__init__(visitor, query)
        self._game_id = int(query.get("id", 0))
        match, at = None, 0
        if self._game_id:
            match = match_to_judge(visitor, self._game_id, query.get("list", ""))
            at = 0 if match.finished else match.moves  # Until it is over, the latest matters.
        at = self._number("move") - 1 if "move" in query else at
        game = match.rules.name if match else query["game"]
        self.analysis = analysis = Analysis(game, match)
        self._path = (
            f"/game/{self._game_id}/analysis" if match else f"/analysis/{analysis.spec.name}"
        )
        try:
            analysis.go_to(Bookmark(at))
        except BadInput as error:
            self.say(str(error), "bad")
        if "fresh" in query:  # The address then loses this, so a reload keeps the new line.
            self.store.preferences.set_draft(self._path, "")
        with suppress(BadInput, DecodeError):
            kept = json.decode(self.store.preferences.draft(self._path), type=Bookmark)
            if kept.at == at:
                analysis.go_to(kept)
        self._is_editing, self._shows_why = "edit" in query, "why" in query
        self._effort = min(self._number("effort"), len(_EFFORTS) - 1)
        self._laid, self._sequel = 0, 0
        self.refresh()
        self._rank()

    def refresh(self) -> None:
        """Another page may have added a line."""
        self.analysis.lines = ()
        with suppress(DecodeError):
            kept = self.store.preferences.draft(self._path, LINES)
            self.analysis.lines = json.decode(kept, type=tuple[Bookmark, ...])

    @property
    def stamp(self) -> str:
        return f"{seed_from(repr((self.analysis.place, self.analysis.lines)))}"

    @property
    def resume(self) -> dict[str, object]:
        return {"effort": self._effort}

    @property
    def address(self) -> str:
        move = self._game_id and self.analysis.place.at + 1
        modes = {"edit": int(self._is_editing), "why": int(self._shows_why)}
        return address(self._path, move=move, list=self.query.get("list"), **modes)

    def actions(self) -> Actions:
        analysis = self.analysis
        return possible(
            {
                MakeMove: not (analysis.obstacle or self._is_editing),
                Lay: analysis.rows,
                GoBack: analysis.can_go_back,
                FollowGame: analysis.can_go_forward or analysis.next_change,
                PlayMove: analysis.rows,
                SetHands: analysis.turn is not None,
                FillHands: analysis.has_short_hand,
                OpenPosition: True,
                EditBoard: self._is_editing or analysis.turn is not None,
                PlacePieces: self._is_editing,
                OpenLine: analysis.lines,
                RemoveLine: analysis.lines,
                ShowWhy: True,
                LaySequel: self._insight,
                ThinkLonger: analysis.rows
                and not self._is_ranking
                and _EFFORTS[self._effort + 1 :],
            }
        )

    def _state(self) -> AnalysisState:
        analysis, words = self.analysis, self.analysis.words
        rules, units = analysis.rules, wording.units_of(analysis.rules)
        row = analysis.rows[self._laid] if analysis.rows else None
        comment = Message(analysis.obstacle, "accent")
        if self._failure:
            comment = Message(self._failure, "bad")
        elif row:  # A terminal's list has no room for all of a move's facts.
            text = analysis.describe(row, with_facts=not self.visitor.server)
            comment = Message(text, "text" if self._laid else "good")
        if self._is_editing:
            comment = Message(_(words.pieces_help), "text")
        sight = Sight(analysis.view, analysis.scores, analysis.turn)
        if self._sequel and (insight := self._insight):
            sight = analysis.look_ahead(self._chosen_moves()[:-1], is_known=insight.is_line)
        rows = [
            candidate_row(each.candidate, units, each.label, each.place or 0)
            for each in analysis.rows
        ]
        review = address(
            f"/game/{self._game_id}/review", move=analysis.place.at + 1, list=self.query.get("list")
        )
        variant = analysis.spec.scoring.name_variant(rules.variant)
        return AnalysisState(
            title=_("{game} analysis").format(game=_(analysis.spec.title)),
            board=self._board(row, sight.view),
            heading=analysis.heading,
            variant=_("Rules: {rules}.").format(rules=variant),
            players=tuple(
                Player(name, format_number(score), seat == sight.turn, False)
                for seat, (name, score) in enumerate(zip(analysis.names, sight.scores, strict=True))
            ),
            hands=tuple(analysis.hands),
            scores=tuple(analysis.scores),
            word_lists=tuple((name, list_title(name)) for name in analysis.word_lists),
            hands_title=_(words.hands_title),
            hands_help=_(words.hand_help),
            notation=words.notation,
            position=analysis.text,
            warnings=tuple(analysis.warnings),
            comment=comment,
            thinking=self._working if self._is_ranking else None,
            candidates=candidates_of(units, rows, self._laid),
            shows_why=self._shows_why,
            why=self._why(row) if row and self._shows_why else None,
            lines=tuple(map(analysis.name_line, analysis.lines)),
            is_on_record=analysis.can_go_forward,
            review_address=review if self._game_id else "",
        )

    def _board(self, row: RankedMove | None, view: object) -> BoardState:
        analysis = self.analysis
        key = f"{self._path} {seed_from(repr((analysis.rules.options, analysis.names)))}"
        board = BoardState(key, analysis.rules, view, tuple(analysis.names), "analysis")
        if self._is_editing:
            return replace(board, key=f"{key} edit", purpose="entry")
        if self._sequel:
            return replace(board, better=self._chosen_moves()[-1])
        move = row.candidate.move if row else None
        played = move if row and row.label == "played" else None
        return replace(board, is_active=not analysis.obstacle, played=played, better=move)

    def _chosen_moves(self) -> list[str]:
        """The move of the list, and those after it up to the one that is laid."""
        moves, at = [self.analysis.rows[self._laid].candidate.move], self._sequel
        if at and (insight := self._insight):
            moves += [each.move for each in insight.sequels[0 if insight.is_line else at - 1 : at]]
        return moves

    def _why(self, row: RankedMove) -> Why:
        if self._insight is None:
            return Why(self._why_failure, None if self._is_ranking else self._working)
        names, seat = self.analysis.names, self.analysis.turn or 0
        return why_of(self._insight, row.candidate, names, seat, self._sequel)

    def _handle(self, command: AnalysisCommand) -> None:
        match command:
            case Lay(index):
                self._laid = min(max(index, 0), len(self.analysis.rows) - 1)
                self._explain()
            case ShowWhy(is_wanted):
                self._shows_why = is_wanted
                self._explain()
            case LaySequel(index) if self._insight:
                self._sequel = min(max(index, 0), len(self._insight.sequels))
            case ThinkLonger():
                self._effort += 1
                self._rank(self.analysis.rows[self._laid].candidate.move)
            case RemoveLine(index):
                lines = self.analysis.lines
                self.analysis.lines = lines[:index] + lines[index + 1 :]
                self._keep()
            case _:
                try:
                    self._move(command)
                except BadInput as error:  # Its tip would name a flag, and this board has none.
                    raise BadInput(without_tip(error)) from None
                self._effort = 0
                self._keep()
                self._rank()

    def _move(self, command: AnalysisCommand) -> None:
        analysis = self.analysis
        match command:
            case MakeMove(text):
                analysis.attempt(text)
            case GoBack():
                analysis.back()
            case FollowGame():
                analysis.forward()
            case PlayMove(text) if text:
                analysis.play(text)
            case PlayMove():
                self._play_chosen()
            case SetHands(hands, scores, word_list):
                analysis.set_hands(hands, scores, word_list)
            case FillHands():
                analysis.fill_hands()
            case OpenPosition(text):
                analysis.paste(text)
            case EditBoard(is_wanted):
                self._is_editing = is_wanted
                analysis.go_to(analysis.place)
            case PlacePieces(text):
                analysis.place_pieces(text)
            case OpenLine(index) if index < len(analysis.lines):
                analysis.go_to(analysis.lines[index])

    def _play_chosen(self) -> None:
        """A line is played as far as it is shown. A reply is only a guess at the other's hand."""
        analysis, (first, *rest) = self.analysis, self._chosen_moves()
        is_line = self._insight and self._insight.is_line
        analysis.play(first)
        for move in rest if is_line else ():
            if analysis.has_short_hand:
                analysis.fill_hands()
            analysis.play(move)

    def _keep(self) -> None:
        analysis, preferences = self.analysis, self.store.preferences
        preferences.set_draft(self._path, json.encode(analysis.place).decode())
        lines = json.encode(analysis.lines).decode() if analysis.lines else ""
        if lines != preferences.draft(self._path, LINES):
            preferences.set_draft(self._path, lines, LINES)

    def _rank(self, chosen: str = "") -> None:
        """A list that is there already stays in sight, and its `chosen` move stays chosen."""
        analysis = self.analysis
        self._laid, self._failure = self._laid if chosen else 0, ""
        self._is_ranking = not (analysis.obstacle or self._is_editing)
        self._insights: dict[str, Insight] = {}
        self._explain()

        async def compare() -> None:
            job = CompareMoves(analysis.view, analysis.wanted, _EFFORTS[self._effort])
            try:
                analysis.take(await self._ask_engine(analysis.rules, job))
            except TilenookError as error:
                self._failure = self.visitor.explain(error)
            moves = [row.candidate.move for row in analysis.rows]
            self._laid = moves.index(chosen) if chosen in moves else analysis.first_row
            self._is_ranking = False
            self._explain()

        self._start("ranking", compare) if self._is_ranking else self._cancel("ranking")

    @property
    def _insight(self) -> Insight | None:
        if not (self.analysis.rows and self._shows_why):
            return None
        return self._insights.get(self.analysis.rows[self._laid].candidate.move)

    def _explain(self) -> None:
        """Ask what follows the chosen move, if that is wanted and not yet known."""
        analysis, self._sequel, self._why_failure = self.analysis, 0, ""
        self._working = Activity(_("Thinking")) if self._is_ranking else None
        self._cancel("explaining")
        if not (self._shows_why and analysis.rows) or self._is_ranking or self._insight:
            return
        move, self._working = analysis.rows[self._laid].candidate.move, Activity(_("Thinking"))

        async def explain() -> None:
            job = ExplainMove(analysis.view, move, _EFFORTS[self._effort])
            try:
                self._insights[move] = await self._ask_engine(analysis.rules, job)
            except TilenookError as error:
                self._why_failure = self.visitor.explain(error)
            self._working = None

        self._start("explaining", explain)
