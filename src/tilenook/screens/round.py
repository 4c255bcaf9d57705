"""A round of practice: one game's mistakes, what is due from the queue, or a quiz of a search."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from msgspec import DecodeError, Struct, convert, json

from tilenook import catalog
from tilenook.coach import words
from tilenook.coach.drills import has_more, queue_cards
from tilenook.coach.levels import chosen_level, learned_words
from tilenook.coach.practice import Exercise, exercises_from
from tilenook.coach.practice_round import (
    LENGTH,
    Round,
    Verdict,
    format_unmet,
    what_is_left,
)
from tilenook.coach.review import Review
from tilenook.core.advice import AnyCard, Card
from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.core.names import shown_name
from tilenook.core.words import Anagrams, Entry
from tilenook.screens.base import (
    Actions,
    Command,
    Go,
    MakeMove,
    Query,
    Screen,
    State,
    address,
    possible,
)
from tilenook.screens.lookup import open_book
from tilenook.screens.parts import Activity, BoardState, Message
from tilenook.screens.rematch import Rematch, RematchOffer
from tilenook.screens.reviewing import kept_review, match_to_judge, own_seats, review_game
from tilenook.screens.visitor import Visitor
from tilenook.session.engine_jobs import GradeMove, WarmUp
from tilenook.store.drills import Topic


class AnswerCard(Command, frozen=True):
    text: str
    is_repeatable = True


class Nudge(Command, frozen=True):
    """Get a pointer towards the answer."""


class Reveal(Command, frozen=True):
    """See the answer."""


class Skip(Command, frozen=True):
    """Go on without answering, which counts as a miss."""


class Next(Command, frozen=True):
    """Go on from a drill that is answered."""


class AnotherRound(Command, frozen=True):
    """Begin a round of the same topic."""


RoundCommand: TypeAlias = (
    MakeMove | AnswerCard | Nudge | Reveal | Skip | Next | AnotherRound | Rematch
)


class CardState(Struct, frozen=True):
    question: str
    choices: tuple[str, ...]
    subject: str
    """Empty while it would give the answer away."""
    answer: str
    tiles: tuple[str, ...] = ()
    """Where all their words are to be found."""
    found: tuple[Entry, ...] = ()
    missed: tuple[Entry, ...] = ()


class RoundState(State, frozen=True, kw_only=True):
    topic: str
    count: str
    comment: Message
    card: CardState | None
    working: Activity | None
    """While past games are reviewed, or a try is judged."""
    result: str
    left: str
    is_quiz: bool
    is_rematch_waiting: bool
    done_address: str


class RoundScreen(Screen[RoundState]):
    """The round is kept in the store after each step, so that it outlives the program."""

    commands = RoundCommand

    def __init__(self, visitor: Visitor, query: Query) -> None:
        super().__init__(visitor, query)
        self._game_id, self._level = int(query.get("id", 0)), chosen_level(self.store)
        self._search = words.search_in(query) if "quiz" in query else None
        is_queue = not self._game_id and self._search is None
        self._topic = Topic(query.get("game", ""), query.get("code", "")) if is_queue else None
        if self._topic and self._topic.game:
            catalog.spec(self._topic.game)
        word_list = query.get("list", "")
        self._match = match_to_judge(visitor, self._game_id, word_list) if self._game_id else None
        self._rematch = RematchOffer(visitor, self._game_id)
        self._form = f"round of {visitor.guest[:2]}" if visitor.guest else "round"
        self._name = repr((self._game_id, self._topic, query.get("seat"), self._level))
        self._list: Query = {}
        if self._search is not None:
            self._list = words.list_settings(self.store, query, may_name_files=not visitor.server)
            self._name = repr((self._search, self._list))
        self.round, self._kept = Round.of(self.store, []), ""
        self._comment, self._tried = Message(), set[int]()
        self._review: Review | None = None

        self.refresh()
        if not self.round.drills or not (self.round.drill or "resumed" in query):
            self._begin()

    @property
    def stamp(self) -> str:
        return self.round.stamp

    @property
    def resume(self) -> dict[str, object]:
        return {"resumed": 1}

    @property
    def word_list(self) -> Query:
        card = self.round.drill
        if isinstance(card, Anagrams) and card.word_list in words.words_part().list_names():
            return {words.LIST: card.word_list}
        return self._list

    def actions(self) -> Actions:
        round_, drill, topic = self.round, None if self._working else self.round.drill, self._topic
        is_open, is_over = drill and round_.answer is None, not (round_.drill or self._working)
        is_endless = self._search is not None and round_.drills
        return possible(
            {
                MakeMove: is_open and isinstance(drill, Exercise),
                AnswerCard: is_open and not isinstance(drill, Exercise),
                Nudge: is_open and round_.can_nudge,
                Reveal: is_open and (not round_.can_nudge or isinstance(drill, Anagrams)),
                Skip: round_.drill and round_.answer is None,
                Next: drill and not is_open,
                AnotherRound: is_over
                and (is_endless or (topic and has_more(self.store, self._level, topic))),
                Rematch: self._rematch.is_waiting,
            }
        )

    def _state(self) -> RoundState:
        round_, drill, topic = self.round, self.round.drill, self._topic
        is_over, is_quiz = not (drill or self._working), self._search is not None
        left = what_is_left(self.store, self._level, topic) if is_over and topic else ""
        game = self.visitor.game_address(self._game_id)
        review = address(f"{game}/review", list=self.query.get("list"))
        return RoundState(
            title=_("Practice"),
            board=self._board(drill) if isinstance(drill, Exercise) else None,
            topic=_("Quiz") if is_quiz else round_.topic(),
            count=round_.count(),
            comment=self._comment,
            card=self._card(drill) if isinstance(drill, Card | Anagrams) else None,
            working=self._working,
            result=round_.result() if is_over else "",
            left=format_unmet(round_.unmet) if is_over and is_quiz and round_.drills else left,
            is_quiz=is_quiz,
            is_rematch_waiting=self._rematch.is_waiting,
            done_address="/practice/words" if is_quiz else "/practice" if topic else review,
        )

    def refresh(self) -> None:
        """Take up the round as it was kept, perhaps by another page."""
        if self._match:
            self._rematch.follow(self._match)
        kept = self.store.preferences.get(self._form).get(self._name, self._kept)
        if kept != self._kept:
            with suppress(DecodeError):
                self.round, self._kept = Round.resumed(self.store, kept), kept
                tell = self.round.standing
                if self.round.is_nudged and self.round.answer is None:  # Give the same nudge again.
                    self.round.is_nudged, tell = False, self.round.ask_for_help
                self._show(tell(), is_news=False)

    def _handle(self, command: RoundCommand) -> Go | None:
        round_ = self.round
        match command, round_.drill:
            case MakeMove(text), Exercise() as exercise:
                board = self._board(exercise)
                board.rules.check(board.view, move := board.rules.read_move(text, board.view))
                self._working = Activity(_("Thinking"))
                self._start("work", partial(self._judge, exercise, board.rules.write_move(move)))
            case AnswerCard(text), _:
                self._show(round_.judge_answer(text))
            case Nudge(), _:
                self._show(round_.ask_for_help())
            case Reveal(), _:
                self._show(round_.reveal())
            case Skip() | Next(), _:
                self._cancel("work")
                round_.go_on()
                self._show(round_.standing())
            case AnotherRound(), _:
                self._begin()
            case Rematch(), _:
                return self._rematch.accept()
        return None

    def _begin(self) -> None:
        """Deal a round. If a game must be reviewed first, this is called again after that."""
        store, visitor, topic, match = self.store, self.visitor, self._topic, self._match
        self.round, wanted = Round.of(store, []), []
        if self._search is not None:
            self._working = Activity(_("Reading the word list"))
            self._start("work", partial(self._deal_quiz, self._search))
            return
        if match and (review := self._review or kept_review(visitor, self._game_id, match)):
            seat, seats = self._number("seat") - 1, own_seats(visitor, self._game_id, match)
            is_chosen = 0 <= seat < match.rules.seats and not visitor.guest
            self.round = Round.of(
                store, exercises_from(match, review, [seat] if is_chosen else seats)
            )
        elif topic is None:
            wanted = [self._game_id]
        elif not (topic.code or store.drills.has_new_exercises(self._level, topic)):
            wanted = store.reviews.unassessed(self._level, topic.game)
        if wanted := [game_id for game_id in wanted if game_id not in self._tried]:
            self._working = Activity(_("Reviewing"))
            self._start("work", partial(self._review_first, wanted[0]))
            return
        if topic:
            due = Round.from_queue(store, self._level, topic).drills
            drawable = [d for d in due if not isinstance(d, Exercise) or visitor.has_board(d.game)]
            self.round = Round.of(store, drawable)
        self._show(self.round.standing())

    async def _deal_quiz(self, search: Query) -> None:
        """Any quiz but a ready one could be made to tell whether a word is good."""
        try:
            book = await open_book(self)
            if search not in (each.search for each in book.sets()):
                words.check_may_look(self.store)
            questions = await asyncio.to_thread(lambda: book.search(search).questions())
            quiz = words.next_quiz(self.store, book.name, questions, LENGTH)
            cards = await asyncio.to_thread(words.quiz_cards, book, quiz.words)
            queue_cards(self.store, words.word_game(), cards)
            self.round = Round.of(self.store, cards, quiz.unmet)
        except TilenookError as error:
            self.say(self.visitor.explain(error), "bad")
        self._show(self.round.standing())

    async def _review_first(self, game_id: int) -> None:
        visitor = self.visitor
        self._tried.add(game_id)
        try:
            match = self._match or await visitor.in_thread(
                partial(match_to_judge, visitor, game_id)
            )
            self._review = await review_game(visitor, game_id, match, self._show_work)
        except TilenookError as error:
            self.say(visitor.explain(error), "bad")
        self._begin()

    async def _judge(self, exercise: Exercise, move: str) -> None:
        board = self._board(exercise)
        try:
            known = learned_words(self.store, board.rules)
            job = GradeMove(board.view, move, exercise.level, words=known)
            tried = await self._ask_engine(board.rules, job)
        except TilenookError as error:
            self._comment, self._working = Message(self.visitor.explain(error), "bad"), None
        else:
            self._show(self.round.judge_move(tried))

    async def _warm_up(self, exercise: Exercise) -> None:
        with suppress(TilenookError):  # The first try will tell of it.
            await self.visitor.engine.ask(self._board(exercise).rules, WarmUp())

    def _show(self, verdict: Verdict, *, is_news: bool = True) -> None:
        self._comment, self._working = Message(verdict.text, verdict.tone), None
        if isinstance(drill := self.round.drill, Exercise) and "warming" not in self._tasks:
            self._start("warming", partial(self._warm_up, drill))
        if is_news:
            self._kept = json.encode(self.round).decode()
            self.store.preferences.remember(self._form, {self._name: self._kept})
        else:
            self._cancel("work")

    def _card(self, card: AnyCard) -> CardState:
        round_, answer = self.round, self.round.answer or ""
        if isinstance(card, Card):
            subject = card.subject if card.choices or answer else ""
            return CardState(card.question, card.choices, subject, answer)
        found = tuple(each for each in card.words if each.word in round_.found)
        missed = tuple(each for each in card.words if answer and each not in found)
        return CardState(round_.question(), (), "", answer, card.tiles, found, missed)

    def _board(self, exercise: Exercise) -> BoardState:
        rules, answer = catalog.restore_rules(exercise.game, exercise.options), self.round.answer
        return BoardState(
            f"exercise {exercise.key[:12]}",
            rules,
            convert(exercise.view, rules.view_type),
            tuple(map(shown_name, exercise.names)),
            "practice",
            not (answer or self._working),
            played=exercise.graded.move if answer else None,
            better=answer,
            heat=exercise.graded.heat if answer else b"",
        )
