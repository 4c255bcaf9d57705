"""One daily puzzle: the tries, and then the answer."""

import asyncio
from functools import cached_property
from typing import Literal, TypeAlias

from tilenook.coach.daily import days
from tilenook.coach.daily.solving import Solving, puzzle_of
from tilenook.core.chance import seed_from
from tilenook.core.language import _, language
from tilenook.screens.base import Actions, Command, MakeMove, Screen, State, possible
from tilenook.screens.parts import BoardState, Message
from tilenook.store.dates import short_day


class NextTry(Command, frozen=True):
    """A failed try stays in sight until this."""


class GiveUp(Command, frozen=True):
    """See the answer."""


class StepBack(Command, frozen=True):
    """Go back through the answer."""


class StepOn(Command, frozen=True):
    """Go on through the answer."""


PuzzleCommand: TypeAlias = MakeMove | NextTry | GiveUp | StepBack | StepOn


class PuzzleState(State, frozen=True, kw_only=True):
    date: str
    heading: str
    phase: Literal["playing", "failed", "over"]
    is_solved: bool
    guide: str
    remarks: tuple[Message, ...]
    save_error: str
    next_address: str
    day_address: str


class PuzzleScreen(Screen[PuzzleState]):
    commands = PuzzleCommand

    @cached_property
    def solving(self) -> Solving:
        solving = Solving(
            self.store, self.query["game"], days.read_day(self.query["date"]), language()
        )
        if step := self._number("step"):
            solving.step_by(step - 1 - (-1 if solving.step is None else solving.step))
        return solving

    async def prepare(self) -> None:
        await asyncio.to_thread(
            puzzle_of, self.query["game"], days.read_day(self.query["date"]), language()
        )

    @property
    def stamp(self) -> str:
        return f"{seed_from(repr(self.solving.work))}"

    @property
    def resume(self) -> dict[str, object]:
        return {"step": 0 if self.solving.step is None else self.solving.step + 1}

    def actions(self) -> Actions:
        solving, phase = self.solving, self.solving.phase
        return possible(
            {
                MakeMove: phase == "playing",
                NextTry: phase == "failed",
                GiveUp: phase != "over",
                StepBack: solving.can_step(-1),
                StepOn: solving.can_step(1),
            }
        )

    def _state(self) -> PuzzleState:
        solving, day = self.solving, f"/daily/{self.solving.day}"
        rules, shown, spec = solving.puzzle.rules, solving.shown, days.GAMES[solving.game]
        following = solving.next_game if solving.phase == "over" else None
        guide = _(
            "{goal} You have {tries} tries, and a nudge after each that fails. "
            "In a whole game: {rules}"
        )
        return PuzzleState(
            title=_("Daily {game} puzzle").format(game=_(spec.title)),
            board=BoardState(
                f"{day}/{solving.game}",
                rules,
                shown.view,
                (_("You"), _("Opponent")),
                "puzzle",
                solving.phase == "playing",
                solving.phase != "playing",
                better=None if shown.move is None else rules.write_move(shown.move),
                heat=shown.heat,
            ),
            date=short_day(solving.day),
            heading=solving.heading,
            phase=solving.phase,
            is_solved=solving.work.is_solved,
            guide=guide.format(goal=solving.puzzle.goal, tries=days.TRIES, rules=spec.guide(None)),
            remarks=tuple(Message(*remark) for remark in solving.remarks()),
            save_error=solving.save_error,
            next_address=f"{day}/{following}" if following else "",
            day_address=day,
        )

    def refresh(self) -> None:
        self.solving.follow_store()

    def _handle(self, command: PuzzleCommand) -> None:
        solving = self.solving
        match command:
            case MakeMove(text):
                solving.play(solving.puzzle.rules.read_move(text, solving.current.view))
            case NextTry():
                solving.try_again()
            case GiveUp():
                solving.give_up()
            case StepBack() | StepOn():
                solving.step_by(1 if isinstance(command, StepOn) else -1)
