"""What is asked before a game is judged: whether to take help, or which word list to use."""

from urllib.parse import parse_qsl, urlencode

from tilenook.coach.review_cache import note_help
from tilenook.core.errors import BadInput, TilenookError, WordListNeeded, without_tip
from tilenook.core.language import _
from tilenook.core.text import sentences
from tilenook.screens.base import Actions, Command, Go, Query, Screen, State, possible
from tilenook.screens.visitor import Visitor


class AcceptHelp(Command, frozen=True):
    """Mark the game as helped, and go on."""


class ChooseList(Command, frozen=True):
    name: str


class QuestionState(State, frozen=True, kw_only=True):
    text: str
    lists: tuple[str, ...]
    game_address: str


class QuestionScreen(Screen[QuestionState]):
    commands = AcceptHelp | ChooseList

    def __init__(self, visitor: Visitor, query: Query, wanted: str, cause: TilenookError) -> None:
        super().__init__(visitor, query)
        self._game_id, self._wanted, self._cause = int(query["id"]), wanted, cause
        self._match = visitor.games.match(self._game_id)
        self._needs_list = isinstance(cause, WordListNeeded)
        # Only the owner is told the list's name, and may choose another.
        self._lists = tuple(getattr(cause, "choices", ()) if not visitor.guest else ())

    def actions(self) -> Actions:
        may_help = not (self._needs_list or self._match.header.has_guests)
        return possible({AcceptHelp: may_help, ChooseList: self._lists})

    def _state(self) -> QuestionState:
        title = _("This game is not over")
        text = _("What a friend holds stays secret until it ends. Come back then.")
        if self._needs_list:
            title = _("The word list is not here")
            text = _("The host no longer has this game's word list.")
        if self._lists:
            advice = _(
                "Whoever runs tilenook can add it, with: tilenook words add NAME FILE. Until "
                "then the game can be judged by another list, but those grades count for nothing."
            )
            text = sentences(without_tip(self._cause), advice)
        elif AcceptHelp in self.actions():
            text = _("Going on would mark it as helped, as a hint does.")
        return QuestionState(
            title=title,
            text=text,
            lists=self._lists,
            game_address=self.visitor.game_address(self._game_id),
        )

    def _handle(self, command: AcceptHelp | ChooseList) -> Go:
        if isinstance(command, AcceptHelp):
            if self._game_id < 0:
                self.visitor.games.referee(self._game_id).note_help("hint")
            note_help(self.store, max(self._game_id, 0), self._match)
            return Go(self._wanted, replace=True)
        if command.name not in self._lists:
            raise BadInput(_("That is not among the word lists here."))
        path, __, query = self._wanted.partition("?")
        return Go(f"{path}?{urlencode(dict(parse_qsl(query), list=command.name))}", replace=True)
