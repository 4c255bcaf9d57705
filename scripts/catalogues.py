"""Bring the catalogues in `locale/` up to date with the source, and say what is left to translate.

`python -m scripts.catalogues de` also begins one for another language.
"""

import re
import sys
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from tilenook.languages import FOLDER

_KINDS = [("**.py", "python"), ("**.js", "javascript"), ("**.html", "jinja2.ext:babel_extract")]
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def messages_in_source() -> dict[Any, list[str]]:
    """Each message, or pair of singular and plural, with its files."""
    found: dict[Any, list[str]] = {}
    options = {"**.js": {"template_string": True}}
    for path, _line, message, *_rest in extract_from_dir(FOLDER.parent, _KINDS, options, _KEYWORDS):
        key = message if isinstance(message, str) else message[:2]
        if message and (name := Path(path).as_posix()) not in found.setdefault(key, []):
            found[key].append(name)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def faults_in(catalogue: Catalog, source: dict[Any, list[str]]) -> list[str]:
    known: dict[Any, Any] = {message.id: message for message in catalogue if message.id}
    faults = [f"Missing: {name!r}" for name in source if name not in known]
    for name, message in known.items():
        forms = message.string if isinstance(message.string, tuple) else (message.string or "",)
        wanted = _placeholders(name if isinstance(name, str) else name[1])
        # A singular may spell its number out.
        spare = set() if isinstance(name, str) else wanted - _placeholders(name[0])
        if name not in source or _for_browser(source[name]) != _for_browser(
            dict(message.locations)
        ):
            faults.append(f"Stale: {name!r}")
        elif not all(forms) or message.fuzzy:
            faults.append(f"Not translated: {name!r}")
        elif any(_placeholders(f) | (set() if n else spare) != wanted for n, f in enumerate(forms)):
            faults.append(f"Its placeholders differ: {name!r}")
    return faults


def update(catalogue: Catalog, source: dict[Any, list[str]]) -> Catalog:
    """Only the files are noted, as lines would change with every edit."""
    old = {message.id: message for message in catalogue if message.id}
    for name, message in old.items():
        catalogue.delete(name, message.context)
    for name, files in source.items():
        message = old.get(name) or Message(name, "" if isinstance(name, str) else None)
        message.locations = [(file, None) for file in files]  # type: ignore[misc]
        message.flags &= {"fuzzy"}
        # Babel would take a plural for the same message as its singular.
        message.context = "plural" if message.pluralizable else None
        catalogue[name] = message
    return catalogue


def write(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True)


def _placeholders(text: str) -> set[str]:
    return set(re.findall(r"\{[^{}]*\}?|\}", text))


def _for_browser(files: Any) -> bool:
    return any(name.endswith(".js") for name in files)


def main() -> None:
    source = messages_in_source()
    for locale in sys.argv[1:]:
        if not (path := FOLDER / f"{locale.partition('_')[0]}.po").exists():
            write(path, Catalog(locale, project="tilenook", header_comment="#", fuzzy=False))
    for path in sorted(FOLDER.glob("*.po")):
        write(path, catalogue := update(read(path), source))
        faults = faults_in(catalogue, source)
        print(
            f"{path.name}: {len(source):,} messages, {len(faults):,} to mend",
            *faults[:20],
            sep="\n  ",
        )


if __name__ == "__main__":
    main()
