"""Going through a saved game: a plain replay, or with the coach's review."""

from bisect import bisect_left
from typing import TypeAlias

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.practice import play_on
from tilenook.coach.review import GradedMove, Review
from tilenook.core.advice import Candidate
from tilenook.core.errors import IllegalMove, TilenookError
from tilenook.core.language import _
from tilenook.core.text import sentence_case, sentences
from tilenook.screens.addresses import NotOver
from tilenook.screens.base import Actions, Command, Go, Query, Screen, State, address, possible
from tilenook.screens.candidates import Candidates, Lay, candidate_row, candidates_of
from tilenook.screens.parts import Activity, BoardState, Link, Message
from tilenook.screens.rematch import Rematch, RematchOffer
from tilenook.screens.review_summary import ReviewSummary, summary_of
from tilenook.screens.reviewing import (
    kept_review,
    match_to_judge,
    needs_consent,
    own_seats,
    review_game,
)
from tilenook.screens.visitor import Visitor

_MAX_MOVE_IN_A_HEADING = 36


class GoTo(Command, frozen=True):
    """Show the position after so many moves."""

    at: int
    is_repeatable = True


class StepBy(Command, frozen=True):
    """Go on, or back, by so many of the followed players' moves."""

    moves: int


class ToMistake(Command, frozen=True):
    """Go to the next or the last mistake. They go round, since a review may open on any."""

    forwards: bool


class Follow(Command, frozen=True):
    """Follow one seat's moves or, with None, everyone's."""

    seat: int | None
    is_repeatable = True


class PlayOn(Command, frozen=True):
    """Begin a game from the position after so many moves. It is marked as helped."""

    at: int
    begins_game = is_slow = True


ReviewCommand: TypeAlias = GoTo | StepBy | ToMistake | Follow | Lay | PlayOn | Rematch


class ReviewState(State, frozen=True, kw_only=True):
    headline: str
    variant: str
    names: tuple[str, ...]
    followed: int | None
    moves: int
    at: int
    heading: str
    comment: Message
    candidates: Candidates | None
    reviewing: Activity | None
    summary: ReviewSummary | None
    is_rematch_waiting: bool
    game_address: str
    review_address: str
    """In a replay, where the coach goes through the game."""
    retry_address: str
    analysis_address: str
    downloads: tuple[Link, ...]


class ReviewScreen(Screen[ReviewState]):
    commands = ReviewCommand

    def __init__(self, visitor: Visitor, query: Query) -> None:
        super().__init__(visitor, query)
        self._game_id, self._is_replay = int(query["id"]), "replay" in query
        self._path, self._list = visitor.game_address(self._game_id), query.get("list", "")
        if self._is_replay:
            self.match = match = visitor.games.match(self._game_id)
        else:
            self.match = match = match_to_judge(visitor, self._game_id, self._list)
        self._spec, self._steps = catalog.spec(match.rules.name), list(match.steps())
        self._own = own_seats(visitor, self._game_id, match)
        self._has_secrets = needs_consent(match)
        if self._has_secrets and len(self._own) > 1:  # Only a lone player's own view is free.
            raise NotOver
        self.review: Review | None = None
        self._summary: ReviewSummary | None = None

        self._at = max(self._number("move") - 1, 0)
        self._laid = -1
        self._has_moved = "move" in query
        self._headline = wording.result_line(match)
        self._rematch = RematchOffer(visitor, self._game_id)
        self._usual = None if self._own[1:] else self._own[0]
        seat = self._number("seat") - 1
        self._follow(
            seat if 0 <= seat < match.rules.seats and not self._has_secrets else self._usual
        )
        self._rematch.follow(match)
        if not self._is_replay and (kept := kept_review(visitor, self._game_id, match)):
            self._take(kept)
        elif not self._is_replay:
            self._working = Activity(_("Reviewing"))
            self._start("review", self._judge)

    @property
    def address(self) -> str:
        path = f"{self._path}/{'replay' if self._is_replay else 'review'}"
        seat = self._followed not in (None, self._usual) and (self._followed or 0) + 1
        return address(path, move=self._has_moved and self._at + 1, seat=seat, list=self._list)

    def actions(self) -> Actions:
        return possible(
            {
                GoTo: self._steps,
                StepBy: self._steps,
                ToMistake: self._summary and self._summary.worst,
                Follow: self.match.rules.seats > 1 and not self._has_secrets,
                Lay: self._graded and self._graded.candidates,
                PlayOn: not (self.visitor.guest or self._has_secrets),
                Rematch: self._rematch.is_possible,
            }
        )

    def _state(self) -> ReviewState:
        spec, path, summary = self._spec, self._path, self._summary
        title = _("{game} replay") if self._is_replay else _("{game} review")
        here = {"move": self._at + 1, "list": self._list}
        guest, seat = self.visitor.guest, self._followed is not None and self._followed + 1
        may_retry = summary and summary.worst and not (guest and summary.seat not in self._own)
        review = address(f"{path}/review", move=self._has_moved and self._at + 1)
        analysis = address(f"{path}/analysis", **here, fresh=1)
        return ReviewState(
            title=title.format(game=_(spec.title)),
            board=self._board(),
            headline=self._headline,
            variant="" if guest else spec.scoring.name_variant(self.match.rules.variant),
            names=tuple(wording.shown_names(self.match)),
            followed=self._followed,
            moves=len(self._steps),
            at=self._at,
            heading=self._heading(),
            comment=self._comment(),
            candidates=self._candidates(),
            reviewing=self._working,
            summary=summary,
            is_rematch_waiting=self._rematch.is_waiting,
            game_address=path,
            review_address=review if self._is_replay else "",
            retry_address=address(f"{path}/retry", seat=seat, list=self._list) if may_retry else "",
            analysis_address=analysis if spec.analysis and not guest else "",
            downloads=self._downloads(),
        )

    def refresh(self) -> None:
        if self._game_id > 0 and not self.store.games.revision(self._game_id):
            raise IllegalMove(_("This game has been deleted."))
        self._rematch.follow(self.match)

    def _handle(self, command: ReviewCommand) -> Go | None:
        match command:
            case GoTo(at):
                self._go_to(at)
            case StepBy(moves):
                place = bisect_left(self._stops, self._at) + moves
                self._go_to(self._stops[min(max(place, 0), len(self._stops) - 1)])
            case ToMistake(forwards) if self.review:
                found = (each for each in self.review.moves if each.is_finding)
                faults = [each.number - 1 for each in found if each.seat in self._seats]
                place = bisect_left(faults, self._at + forwards) - (0 if forwards else 1)
                self._go_to(faults[place % len(faults)])
            case Follow(seat) if seat in (None, *range(self.match.rules.seats)):
                self._follow(seat)
            case Lay(index) if -1 <= index < len(self._suggestions):
                self._laid = index
            case PlayOn(at) if 0 <= at <= len(self._steps):
                people = (
                    self.store.games.seats_here(self._game_id) if self._game_id > 0 else self._own
                )
                mover = self._steps[at].seat if at < len(self._steps) else 0
                branch = play_on(self.match, at, people or [mover], self.visitor.names[0])
                return Go(f"/game/{self.visitor.games.begin(branch)}")
            case Rematch():
                return self._rematch.accept()
        return None

    @property
    def _seats(self) -> list[int]:
        return wording.people(self.match) if self._followed is None else [self._followed]

    @property
    def _graded(self) -> GradedMove | None:
        return self.review.moves[self._at] if self.review and self._at < len(self._steps) else None

    @property
    def _suggestions(self) -> list[Candidate]:
        return wording.suggestions(self._graded) if self._graded else []

    def _go_to(self, at: int) -> None:
        """Go to this place, or to the first followed move after it."""
        self._at = self._stops[min(bisect_left(self._stops, at), len(self._stops) - 1)]
        self._laid, self._has_moved = -1, True

    def _follow(self, seat: int | None) -> None:
        self._followed, has_moved = seat, self._has_moved
        own = (at for at, step in enumerate(self._steps) if seat in (None, step.seat))
        self._stops = [*own, len(self._steps)]
        if self.review:
            is_own, is_guest = self._seats[0] in self._own, bool(self.visitor.guest)
            self._summary = summary_of(
                self.match, self.review, self._seats, is_own=is_own, for_guest=is_guest
            )
        is_fresh = self._summary and self._summary.lessons and not has_moved
        self._go_to(self._summary.lessons[0].at if self._summary and is_fresh else self._at)
        self._has_moved = has_moved

    def _take(self, review: Review) -> None:
        self.review = review
        self._follow(self._followed)

    async def _judge(self) -> None:
        try:
            self._take(await review_game(self.visitor, self._game_id, self.match, self._show_work))
        except TilenookError as error:
            self.say(self.visitor.explain(error), "bad")
        self._working = None

    def _board(self) -> BoardState:
        step, graded = next(iter(self._steps[self._at : self._at + 1]), None), self._graded
        seat, played = (step.seat, step.move) if step else (self._seats[0], None)
        better = graded.best if graded and graded.cost else None
        if graded and self._laid >= 0:
            played, better = None, self._suggestions[self._laid].move
        return BoardState(
            f"review, seat {seat}",
            self.match.rules,
            step.before if step else self.match.view(seat),
            tuple(wording.shown_names(self.match)),
            "review",
            played=played,
            better=better,
            heat=graded.heat if graded else b"",
        )

    def _heading(self) -> str:
        if self._at == len(self._steps):
            return _("The last position")
        step, rules, coach = self._steps[self._at], self.match.rules, self._spec.coach
        move, names = rules.read_move(step.move), wording.shown_names(self.match)
        turn = sentence_case(coach.name_turn(step.before, move, step.number))
        if coach.turns_are_moves:
            turn = _("{turn} of {count:,}").format(turn=turn, count=len(self._steps))
        told = _("{turn}: {name} played {move}") if names[1:] else _("{turn}: {move}")
        name = wording.short(coach.name_move(rules, step.before, move), _MAX_MOVE_IN_A_HEADING)
        return told.format(turn=turn, name=names[step.seat], move=name)

    def _comment(self) -> Message:
        if self._at == len(self._steps):
            return Message(self._headline, "accent")
        graded = self._graded
        units = wording.units_of(self.match.rules)
        note = self._steps[self._at].note
        note = note and _("Note: {note}").format(note=note)
        if graded is None:
            return Message(note)
        if self._laid >= 0:
            return Message(wording.candidate_line(self._suggestions[self._laid], units), "good")
        explanation = wording.explanation(graded, units)
        told = sentences(explanation, graded.objection, note, wording.expert_note(graded))
        if graded.is_fault:
            return Message(told, "bad" if graded.grade == "blunder" else "warning")
        return Message(told)

    def _candidates(self) -> Candidates | None:
        if (graded := self._graded) is None:
            return None
        units, rows = wording.units_of(self.match.rules), []
        for each in self._suggestions:
            kind = "" if each in graded.candidates else "expert"
            rows.append(candidate_row(each, units, "played" if each.move == graded.move else kind))
        return candidates_of(units, rows, self._laid)

    def _downloads(self) -> tuple[Link, ...]:
        files, api = None if self.visitor.guest else self._spec.files, f"{self._path}/api"
        formats = {"record": _("tilenook record"), **(files.game_formats if files else {})}
        page = Link(_("Download this review"), address(f"{api}/review.html", list=self._list))
        records = (
            Link(_("Download as {format}").format(format=name), f"{api}/export?format={kind}")
            for kind, name in formats.items()
        )
        return (page, *records) if self.review else tuple(records)
