"""The interface's languages: English, and one for each catalogue in `locale/`."""

import gettext
import hashlib
import locale
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from msgspec import DecodeError, Struct, json

from tilenook.core.language import CATALOGUE, ENGLISH, Catalogue, format_number

FOLDER = Path(__file__).with_name("locale")


class _Compiled(Struct):
    """What a .po file holds. Babel takes a third of a second to read one, so this is cached."""

    locale: str
    plural_rule: str
    separators: str
    """Those for thousands and for decimals."""
    forms: dict[str, list[str]]
    for_browser: dict[str, dict[str, str]]
    """By CLDR's plural category, since that is what a browser can tell."""


class _NumberFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        is_number = format_spec and isinstance(value, int | float)
        return format_number(value, format_spec) if is_number else format(value, format_spec)


class _WithNumbers(str):
    """A message with a placeholder such as `{n:,}`."""

    def format(self, *__: object, **values: object) -> str:
        return self.format_map(values)

    def format_map(self, mapping: Mapping[str, Any]) -> str:  # type: ignore[override]
        return _NumberFormatter().vformat(self, (), mapping)


class Translations(Catalogue):
    def __init__(self, path: Path) -> None:
        compiled = _compiled(path)
        self.code, self.locale = path.stem, compiled.locale
        self.for_browser = {
            "locale": self.locale.replace("_", "-"),
            "messages": compiled.for_browser,
        }
        self._forms, self._plural = compiled.forms, gettext.c2py(compiled.plural_rule)
        self._separators = str.maketrans(",.", compiled.separators)

    def gettext(self, message: str) -> str:
        return self._ready(self._forms.get(message, [message])[0])

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        if forms := self._forms.get(f"{singular}\0"):
            return self._ready(forms[self._plural(abs(int(count)))])
        return super().ngettext(singular, plural, count)

    def number(self, value: float, spec: str) -> str:
        return format(value, spec).translate(self._separators)

    def _ready(self, text: str) -> str:
        return _WithNumbers(text) if re.search(r"\{\w+:", text) else text


@cache
def codes() -> tuple[str, ...]:
    return ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))


@cache
def catalogue(code: str) -> Catalogue:
    return Catalogue() if code == ENGLISH else Translations(FOLDER / f"{code}.po")


def use_language(wanted: Iterable[str]) -> None:
    """From now on in this task, use the first that there is. Each may be as "pt-BR;q=0.9" is."""
    plain = (re.split("[^a-z]", each.strip().lower())[0] for each in wanted)
    CATALOGUE.set(catalogue(next((code for code in plain if code in codes()), ENGLISH)))


def system_languages() -> list[str]:
    """As gettext reads them. Windows has no such variables."""
    given = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    found = next(filter(None, given), "").split(":")
    if os.name == "nt":
        from ctypes import windll  # type: ignore[attr-defined]

        found.append(locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), ""))
    return found


def own_name(code: str) -> str:
    """What its speakers call a language."""
    from babel import Locale

    return (Locale(code).language_name or code).capitalize()


def _compiled(path: Path) -> _Compiled:
    from tilenook.cache import cache_folder, mark_used
    from tilenook.folders import replacing

    digest = hashlib.sha256(path.read_bytes() + Path(__file__).read_bytes()).hexdigest()
    mark_used(kept := cache_folder() / "languages" / f"{digest[:16]}.json")
    with suppress(OSError, DecodeError):
        return json.decode(kept.read_bytes(), type=_Compiled)
    compiled = _compile(path)
    with suppress(OSError), replacing(kept) as draft:
        draft.write_bytes(json.encode(compiled))
    return compiled


def _compile(path: Path) -> _Compiled:
    from babel import Locale, numbers
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        messages = read_po(file)
    place = Locale.parse(messages.locale)
    separators = numbers.get_group_symbol(place) + numbers.get_decimal_symbol(place)
    compiled = _Compiled(f"{place}", messages.plural_expr, separators, {}, {})
    plural = gettext.c2py(messages.plural_expr)
    categories = {place.plural_form(count): plural(count) for count in range(200)}
    for message in messages:
        name: Any = message.id
        text: Any = message.string
        key, forms = (f"{name[0]}\0", [*text]) if message.pluralizable else (name, [text])
        if key and all(forms):
            compiled.forms[key] = forms
            if any(source.endswith(".js") for source, __ in message.locations):
                wanted = categories if message.pluralizable else {"other": 0}
                compiled.for_browser[key] = {kind: forms[at] for kind, at in wanted.items()}
    return compiled
