"""A quiz of words in line mode."""

from contextlib import suppress

from tilenook.coach import words
from tilenook.coach.drills import queue_cards
from tilenook.coach.practice_round import LENGTH, Round, format_unmet
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.settings import Settings
from tilenook.core.words import Anagrams, WordBook
from tilenook.drawing.columns import aligned
from tilenook.line.console import Console, Leave
from tilenook.store import Store

_HELP = N_(
    "Type each word that the tiles make. ? gives a nudge, ! gives up, and :q leaves. "
    "Your progress is saved."
)


def play_quiz(console: Console, store: Store, book: WordBook, search: Settings) -> None:
    """Round after round, until every question has been asked."""
    if not (questions := book.search(search).questions()):
        raise BadInput(_("No word fits."))
    console.say(_(_HELP))
    with suppress(Leave):
        while True:
            quiz = words.next_quiz(store, book.name, questions, LENGTH)
            queue_cards(store, words.word_game(), cards := words.quiz_cards(book, quiz.words))
            round_ = Round.of(store, cards)
            while isinstance(card := round_.drill, Anagrams):
                _ask(console, round_, card)
            console.say(f"\n{round_.result()} {format_unmet(quiz.unmet)}")
            if not quiz.unmet:
                return


def _ask(console: Console, round_: Round, card: Anagrams) -> None:
    console.say(f"\n{round_.count()}: {' '.join(card.tiles)}")
    while round_.answer is None:
        # QUIT and EXIT are words, so they cannot be the way out here.
        if (text := console.read(round_.question()).strip()) == ":q":
            raise Leave
        if text:
            asked = {"?": round_.ask_for_help, "!": round_.reveal}.get(text)
            console.say((asked() if asked else round_.judge_answer(text)).text)
    rows = (
        (e.front_hooks.lower(), e.word, e.back_hooks.lower(), e.definition or "")
        for e in card.words
    )
    console.say(aligned((_("Front hooks"), _("Word"), _("Back hooks"), _("Meaning")), rows))
    round_.go_on()
