"""The score history, a set of rules at a time."""

from statistics import fmean
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from tilenook import catalog
from tilenook.coach.levels import chosen_level
from tilenook.core.language import _, format_number
from tilenook.core.names import shown_name
from tilenook.core.text import sentence_case
from tilenook.screens.base import Command, Query, State, SummingScreen, address
from tilenook.screens.paging import PAGE, ShowRows
from tilenook.screens.parts import Link
from tilenook.screens.visitor import Visitor
from tilenook.store.dates import local_time
from tilenook.store.scores import HELPED, Score, Totals

_MAX_PLOTTED = 200


class RemoveScore(Command, frozen=True):
    score_id: Annotated[int, Meta(ge=1, le=2**62)]


ScoresCommand: TypeAlias = ShowRows | RemoveScore


class ScoreRow(Struct, frozen=True):
    id: int
    score: int
    accuracy: str
    played: str
    result: str
    player: str
    marks: str
    opponents: str
    review_address: str
    """Empty for an imported score, and for one whose game is deleted."""


class ScoresState(State, frozen=True, kw_only=True):
    variants: tuple[Link, ...] = ()
    chosen: int = 0
    figures: dict[str, str] = {}
    note: str = ""
    metric: str = ""
    trend_title: str = ""
    trend: tuple[float, ...] = ()
    accuracies: tuple[float, ...] = ()
    downloads: tuple[Link, ...] = ()
    count: int = 0
    skip: int = 0
    rows: tuple[ScoreRow, ...] = ()


class _Sums(Struct, frozen=True):
    variants: list[Totals]
    at: int
    """Which of them the rest is about."""
    accuracies: dict[int, float]
    counted: list[float]
    best: int | None
    trend: tuple[float, ...]


class ScoresScreen(SummingScreen[ScoresState, _Sums | None]):
    commands = ScoresCommand

    def __init__(self, visitor: Visitor, query: Query) -> None:
        super().__init__(visitor, query)
        self._shown = ShowRows(0, min(self._number("count"), 10_000) or PAGE)

    @property
    def resume(self) -> dict[str, object]:
        return {"count": self._shown.count}

    def _add_up(self) -> _Sums | None:
        scores, accuracies = self.store.scores, self.store.reviews.accuracies
        if not (variants := scores.totals()):
            return None
        wanted = self.query.get("game"), self.query.get("rules")
        fitting = [at for at, each in enumerate(variants) if (each.game, each.variant) == wanted]
        fitting += [at for at, each in enumerate(variants) if each.game == wanted[0]]
        at = fitting[0] if fitting else min(self._number("variant"), len(variants) - 1)
        about, level = (variants[at].game, variants[at].variant), chosen_level(self.store)
        return _Sums(
            variants,
            at,
            accuracies(*about, level, helped=True),
            list(accuracies(*about, level, helped=False).values()),
            best.score if (best := scores.best(*about)) else None,
            tuple(scores.trend(variants[at], _MAX_PLOTTED)),
        )

    def _state(self) -> ScoresState:
        if (sums := self._sums) is None:
            return ScoresState(title=_("Scores"))
        totals, shown = sums.variants[sums.at], self._shown
        spec = catalog.spec(totals.game)
        metric = sentence_case(_(spec.scoring.metric))
        is_fewer = spec.scoring.fewer_is_better
        title = _("{metric} to win, oldest first") if is_fewer else _("{metric}, oldest first")
        rows = self.store.scores.latest(totals.game, totals.variant, shown.skip, shown.count)
        formats = spec.files.score_formats if spec.files else {}
        return ScoresState(
            title=_("Scores"),
            variants=tuple(map(_link, sums.variants)),
            chosen=sums.at,
            figures={
                _("Games"): format_number(totals.count),
                _("Won"): format_number(totals.won),
                _("Record"): "-" if sums.best is None else format_number(sums.best),
                _("Mean"): "-" if totals.mean is None else format_number(totals.mean, ",.0f"),
                _("Accuracy"): format_number(fmean(sums.counted), ".1f") if sums.counted else "-",
            },
            note=_(HELPED) if totals.helped else "",
            metric=metric,
            trend_title=title.format(metric=metric),
            trend=sums.trend,
            accuracies=tuple(sums.counted[-_MAX_PLOTTED:]),
            downloads=tuple(
                Link(name, address("/api/export", format=kind, variant=totals.variant))
                for kind, name in formats.items()
            ),
            count=totals.count,
            skip=shown.skip,
            rows=tuple(self._row(*row, sums.accuracies) for row in rows),
        )

    def _handle(self, command: ScoresCommand) -> None:
        if isinstance(command, ShowRows):
            self._shown = command
        else:
            self.store.scores.remove(command.score_id)
            self.refresh()
            self.say(_("The score is removed."))

    def _row(self, score_id: int, score: Score, accuracies: dict[int, float]) -> ScoreRow:
        has_game = score.game_id and self.store.games.revision(score.game_id)
        return ScoreRow(
            score_id,
            score.score,
            format_number(accuracies[score_id], ".1f") if score_id in accuracies else "",
            local_time(score.played),
            score.result,
            shown_name(score.player),
            score.marks,
            ", ".join(map(shown_name, score.opponents)),
            f"/game/{score.game_id}/review" if has_game else "",
        )


def _link(totals: Totals) -> Link:
    spec = catalog.spec(totals.game)
    label = f"{_(spec.title)}, {spec.scoring.name_variant(totals.variant)}"
    return Link(label, address("/scores", game=totals.game, rules=totals.variant))
