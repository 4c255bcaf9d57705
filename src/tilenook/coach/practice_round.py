"""A round of practice, apart from any screen: its questions, nudges, verdicts and result."""

import re
import time
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, convert, json

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.drills import Drill, due_drills, has_more, key_of
from tilenook.coach.practice import Exercise
from tilenook.coach.review import FAULTS, Grade, GradedMove
from tilenook.coach.words import words_part
from tilenook.core.advice import Card
from tilenook.core.chance import seed_from
from tilenook.core.language import N_, _, ngettext
from tilenook.core.names import shown_name
from tilenook.core.text import sentences
from tilenook.core.words import Anagrams, Entry
from tilenook.store import Store
from tilenook.store.drills import Topic
from tilenook.store.scheduling import Attempt, days_until

LENGTH = 10
_MAX_ASKINGS = 3
"""How often one round asks a card that is missed each time."""
_IMPROVEMENT = 0.8
"""A try earns credit if it loses no more than this share of what the game's move did."""
_SOLVED = FAULTS["inaccuracy"] / 2
"""The cost below which a try solves a position. Being only just no fault is not enough."""
_PLAIN_NUDGE = N_("Think through each of your options before you choose.")
_OWN_FAULTS: dict[Grade | None, str] = {
    "inaccuracy": N_("Your move here ({move}) was an inaccuracy."),
    "mistake": N_("Your move here ({move}) was a mistake."),
    "blunder": N_("Your move here ({move}) was a blunder."),
}
_OTHERS_FAULTS: dict[Grade | None, str] = {
    "inaccuracy": N_("{name}'s move here ({move}) was an inaccuracy."),
    "mistake": N_("{name}'s move here ({move}) was a mistake."),
    "blunder": N_("{name}'s move here ({move}) was a blunder."),
}


class Verdict(NamedTuple):
    text: str
    tone: Literal["text", "accent", "good", "warning"]
    answer: str | None = None
    """Once the question is closed, the move to show, or for a card its answer."""


class Round(Struct, dict=True):
    """Only the first try at each asking counts. A card that is missed is asked again at the end.

    Its fields are all that is needed to go on with it.
    """

    drills: Sequence[Drill]
    unmet: int
    """In a quiz, how many of its questions are still new after this round."""
    began: float
    index: Annotated[int, Meta(ge=0)] = 0
    is_nudged: bool = False
    answer: str | None = None
    """That of the last verdict, once the drill is closed."""
    attempts: dict[int, Attempt] = {}
    found: tuple[str, ...] = ()
    """Of the words that this card asks for."""
    has_slipped: bool = False
    """Whether a word was tried that these tiles do not make."""

    @classmethod
    def of(cls, store: Store, drills: Sequence[Drill], unmet: int = 0) -> "Round":
        return cls(drills, unmet, time.time())._noting_in(store)

    @classmethod
    def from_queue(cls, store: Store, level: str, topic: Topic) -> "Round":
        return cls.of(store, due_drills(store, level, topic, LENGTH))

    @classmethod
    def resumed(cls, store: Store, text: str) -> "Round":
        return json.decode(text, type=cls)._noting_in(store)

    def _noting_in(self, store: Store) -> "Round":
        self._store = store
        return self

    @property
    def stamp(self) -> str:
        """The words found are no part of it, so that the next may be sent before a reply comes."""
        about = self.index, self.is_nudged, self.answer, self.attempts, self.began
        return f"{seed_from(repr(about))}"

    @property
    def drill(self) -> Drill | None:
        return self.drills[self.index] if self.index < len(self.drills) else None

    @property
    def can_nudge(self) -> bool:
        return not self.is_nudged and not (isinstance(self.drill, Card) and self.drill.choices)

    def topic(self) -> str:
        if isinstance(drill := self.drill, Exercise):
            return f"{_(catalog.spec(drill.game).title)}, {drill.graded.turn_name}"
        decks = {k: v for spec in catalog.GAMES.values() for k, v in spec.coach.decks.items()}
        return _(decks.get(drill.deck, N_("Practice"))) if drill else ""

    def count(self) -> str:
        if self.drill is None:
            return ""
        if self.index < (firsts := self._firsts):
            return _("{number} of {count}").format(number=self.index + 1, count=firsts)
        told = _("Again: {number} of {count}")
        return told.format(number=self.index + 1 - firsts, count=len(self.drills) - firsts)

    def question(self) -> str:
        """That of a card."""
        if not isinstance(card := self.drill, Anagrams):
            return card.question if isinstance(card, Card) else ""
        n = len(card.words) - (0 if self.answer else len(self.found))
        if self.answer:
            told = ngettext("These tiles make {n} word.", "These tiles make {n} words.", n)
        elif self.found:
            told = ngettext("Find {n} more word.", "Find {n} more words.", n)
        else:
            told = ngettext("Find {n} word.", "Find {n} words.", n)
        return told.format(n=n)

    def standing(self) -> Verdict:
        """What to say of the drill on coming to it: its question, or its answer if it is closed."""
        drill = self.drill
        if drill is None or isinstance(drill, Anagrams):
            return Verdict("", "text", self.answer)
        if isinstance(drill, Card):
            return Verdict(drill.explanation if self.answer else "", "text", self.answer)
        graded = drill.graded
        if self.answer:
            best = _("The best is {move}.").format(move=wording.short(graded.best_name))
            return Verdict(sentences(best, _lesson(graded)), "text", self.answer)
        told = _((_OWN_FAULTS if drill.is_own else _OTHERS_FAULTS).get(graded.grade, ""))
        name = shown_name(drill.names[graded.seat])
        told = told.format(name=name, move=wording.short(graded.move_name))
        return Verdict(sentences(told, _("Find a better move.")), "accent")

    def judge_move(self, tried: GradedMove) -> Verdict:
        exercise = self.drill
        assert isinstance(exercise, Exercise)
        graded = exercise.graded
        if refusal := _refusal(exercise, tried.move):
            return Verdict(refusal, "accent")
        if not tried.is_fault and tried.cost < _SOLVED:
            self._note("improved" if self.is_nudged else "solved")
            if tried.move == graded.best:
                praise = _("Solved: that is the best move.")
            elif tried.grade == "best":
                praise = _("Solved: that is as good as the coach's move, {move}.")
            else:
                praise = _("Solved: that is nearly as good as the coach's move, {move}.")
            self.answer, praise = tried.move, praise.format(move=wording.short(graded.best_name))
            return Verdict(sentences(praise, _lesson(graded)), "good", self.answer)
        if not tried.is_fault or tried.shown_loss <= _IMPROVEMENT * graded.shown_loss:
            self._note("improved")
            units = wording.units_of(catalog.restore_rules(exercise.game, exercise.options))
            gain = units.loss(max(graded.shown_loss - tried.shown_loss, 0))
            told = _("Better: that gains {gain} on the game's move. There is more to find.")
            return Verdict(told.format(gain=gain), "good")
        self._note("missed")
        told = _("That is no better than the game's move.")
        return Verdict(sentences(told, self._nudge(exercise)), "warning")

    def judge_answer(self, answer: str) -> Verdict:
        card = self.drill
        if isinstance(card, Anagrams):
            return self._judge_word(card, answer)
        assert isinstance(card, Card)
        is_right = answer.strip().casefold() in map(str.casefold, card.answers)
        self._note("missed" if not is_right else "improved" if self.is_nudged else "solved")
        if not is_right and self.can_nudge:
            return Verdict(sentences(_("Not that."), self._nudge(card)), "warning")
        if is_right:
            self._store.vocabulary.add(*words_part().taught_by(card))
        wrong = _("Wrong: the answer is {answer}.") if card.choices else _("Wrong.")
        self.answer = card.answers[0]
        told = sentences(
            _("Right.") if is_right else wrong.format(answer=self.answer), card.explanation
        )
        return Verdict(told, "good" if is_right else "warning", self.answer)

    def ask_for_help(self) -> Verdict:
        """A nudge at first, and then the answer."""
        drill = self.drill
        assert drill
        return Verdict(self._nudge(drill), "accent") if self.can_nudge else self.reveal()

    def reveal(self) -> Verdict:
        drill = self.drill
        assert drill
        self._note("missed")
        if isinstance(drill, Anagrams):
            self.answer, n = drill.subject, len(drill.words) - len(self.found)
            told = ngettext("You missed {n} word.", "You missed {n} words.", n)
            return Verdict(told.format(n=n), "warning", self.answer)
        self.answer = drill.answers[0] if isinstance(drill, Card) else drill.graded.best
        return self.standing()

    def go_on(self) -> None:
        """A card that is skipped waits for a later round."""
        self._note("missed")
        drill, was_missed = self.drill, self.answer and self.attempts[self.index] == "missed"
        is_card = isinstance(drill, Card | Anagrams)
        if drill and is_card and was_missed and self.drills.count(drill) < _MAX_ASKINGS:
            self.drills = [*self.drills, drill]
        self.index, self.is_nudged, self.answer = self.index + 1, False, None
        self.found, self.has_slipped = (), False

    def result(self) -> str:
        if not self.drills:
            return _("There is nothing to practise here.")
        counts = Counter(self.attempts.get(at) for at in range(self._firsts))
        solved, closer = _("You solved {solved} of {count} at the first try."), counts["improved"]
        more = ngettext("You came closer on {n} more.", "You came closer on {n} more.", closer)
        solved = solved.format(solved=counts["solved"], count=self._firsts)
        return sentences(solved, more.format(n=closer) if closer else "")

    @property
    def _firsts(self) -> int:
        """How many drills the round began with."""
        return sum(each not in self.drills[:at] for at, each in enumerate(self.drills))

    def _judge_word(self, card: Anagrams, typed: str) -> Verdict:
        """Accents may be left off. Only a false word of the right tiles counts against a player."""
        typed, words = "".join(typed.upper().split()), [each.word for each in card.words]
        alike = [word for word in words if _plain(word) == _plain(typed)]
        word = typed if typed in words else min(alike, key=self.found.count, default="")
        if word in self.found:
            return Verdict(_("You have found {word} already.").format(word=word), "text")
        if typed in card.unasked:
            return Verdict(_("That is a word, but it is not asked for."), "text")
        if sorted(_plain(typed)) != sorted(_plain(card.subject)):
            return Verdict(_("Use each of the tiles once."), "text")
        if not word:
            self.has_slipped = True
            return Verdict(_("{word} is not a word.").format(word=typed), "warning")
        self.found += (word,)
        if len(self.found) == len(words):
            self._note("improved" if self.is_nudged or self.has_slipped else "solved")
            self._store.vocabulary.add(card.language, words)
            self.answer = word
        return Verdict(_("Right."), "good", self.answer)

    def _nudge(self, drill: Drill) -> str:
        self.is_nudged = True
        if isinstance(drill, Anagrams):
            left = [each for each in drill.words if each.word not in self.found]
            return _clue(next((e for e in left if e.word == drill.subject), left[0]), drill.tiles)
        if isinstance(drill, Card):
            return _("It begins with {letter}.").format(letter=drill.answers[0][0])
        habit = wording.habit_of(drill.game, drill.graded.habit)
        return _(habit.nudge if habit else _PLAIN_NUDGE)

    def _note(self, attempt: Attempt) -> None:
        if self.drill and self.index not in self.attempts:
            self.attempts[self.index] = attempt
            self._store.drills.note_attempt(key_of(self.drill), attempt)


def what_is_left(store: Store, level: str, topic: Topic) -> str:
    if has_more(store, level, topic):
        return _("There is more to practise.")
    if (due := store.drills.next_due(level, topic)) is None:
        return _("When the coach finds a mistake in a game that you have finished, it comes here.")
    days = days_until(due)
    later = ngettext("Come back in {n} day.", "Come back in {n} days.", days).format(n=days)
    return sentences(
        _("Nothing more is due here."), later if days > 1 else _("Come back tomorrow.")
    )


def format_unmet(n: int) -> str:
    if not n:
        return _("You have now met every question of this quiz.")
    told = ngettext("This quiz has {n:,} more question.", "This quiz has {n:,} more questions.", n)
    return told.format(n=n)


def _plain(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))


def _clue(entry: Entry, tiles: Sequence[str]) -> str:
    """Its first tile and its meaning, less the words that would give it away."""

    def hide(found: re.Match[str]) -> str:
        text = found[0].upper()
        is_akin = text[2:] and (text in entry.word or entry.word[:4] in text)
        return "___" if is_akin or (text[1:] and found[0].isupper()) else found[0]

    letter = max(filter(entry.word.startswith, tiles), key=len)
    told = _("A word begins with {letter}.")
    if entry.definition:
        told = _("A word begins with {letter}, and means: {clue}.")
    return told.format(letter=letter, clue=re.sub(r"\w+", hide, entry.definition or ""))


def _refusal(exercise: Exercise, move: str) -> str:
    rules = catalog.restore_rules(exercise.game, exercise.options)
    view, best = convert(exercise.view, rules.view_type), exercise.graded.best or move
    moves = rules.read_move(move), rules.read_move(best)
    return catalog.spec(exercise.game).coach.refuse_try(rules, view, *moves)


def _lesson(graded: GradedMove) -> str:
    told = _("The game's move ({move}) fell short.").format(move=wording.short(graded.move_name))
    return sentences(told, graded.reason)
