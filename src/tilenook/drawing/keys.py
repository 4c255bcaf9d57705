"""Keys, each declared once as a Textual binding. The footer and the help page show them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen
from textual.scroll_view import ScrollView

from tilenook.core.language import N_, _

ARROWS = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}
"""Each arrow key's step, down and to the right."""
_LEGEND = "legend"
_NAMES = {
    "escape": "Esc",
    "backspace": "Bksp",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    **dict(zip(ARROWS, "←↑→↓", strict=True)),
}


def _names(keys: str) -> list[str]:
    return [name.replace("comma", ",") for name in keys.split(",")]


def _label(name: str) -> str:
    return _NAMES.get(name, name if len(name) == 1 else name.title().replace("+", "-"))


def key(keys: str, action: str, footer: str = "", help: str = "") -> Binding:
    """Keys, with commas between. With a `footer` word or a line of `help`, they are shown there."""
    label = _label(_names(keys)[0]).replace("Ctrl-", "^")
    return Binding(keys, action, footer, bool(footer), label, tooltip=help)


def legend(label: str, action: str, footer: str = "", help: str = "") -> Binding:
    """Stands for several keys, such as the arrows. It is shown while their action is possible."""
    return Binding(f"({label})", action, footer, bool(footer), label, tooltip=help, id=_LEGEND)


BACK = key("escape,q", "back", N_("back"), N_("Go back"))
HELP = key("?,f1", "help", N_("help"))


def possible(node: DOMNode, pressed: str | None = None) -> Iterator[Binding]:
    """A node's bindings for a key, or else for the footer, that it can act on now.

    Textual's own look-up goes through every binding for every key, which would slow each frame.
    """
    for binding in _by_key(type(node)).get(pressed, ()):
        if node.check_action(binding.action.partition("(")[0], ()):
            yield binding


def translated(binding: Binding) -> Binding:
    word = _(binding.description)
    return binding if word == binding.description else replace(binding, description=word)


def declared(kind: type) -> list[Binding]:
    """A class's bindings, and then those that it inherits, short of scrolling and focus."""
    own = (
        vars(base) for base in kind.__mro__ if base not in (*Screen.__mro__, *ScrollView.__mro__)
    )
    return [binding for names in own for binding in names.get("BINDINGS", ())]


def help_rows(bindings: Iterable[Binding]) -> list[tuple[str, str]]:
    def label(binding: Binding) -> str:
        names = map(_label, _names(binding.key))
        return binding.key_display or "" if binding.id == _LEGEND else ", ".join(names)

    return [(label(binding), _(binding.tooltip)) for binding in bindings if binding.tooltip]


@cache
def _by_key(kind: type) -> dict[str | None, list[Binding]]:
    found: dict[str | None, list[Binding]] = {None: []}
    for binding in declared(kind):
        singles = [replace(binding, key=name) for name in _names(binding.key)]
        found[None] += singles[: binding.show]
        for single in singles if binding.id != _LEGEND else ():
            found.setdefault(single.key, []).append(single)
    return found
