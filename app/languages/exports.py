"""The parts of a catalogue that a browser gets: one for our scripts, one for the offline engine."""

from collections.abc import Collection, Sequence
from typing import Any

from app.languages.language import Language
from app.messages import parse


def key_of(id: str) -> int:
    """FNV-1a, as in static/js/common/messages.js."""
    key = 0x811C9DC5
    for letter in id:
        key = (key ^ ord(letter)) * 0x01000193 & 0xFFFFFFFF
    return key


def for_scripts(language: Language, files: Collection[str]) -> dict[int, str | dict[str, str]]:
    """Plural forms go by the names that `Intl.PluralRules` gives them."""
    forms = {
        language.locale.plural_form(count): form
        for form, counts in language.counts.items()
        for count in counts
    }

    def entry(texts: str | Sequence[str]) -> str | dict[str, str]:
        if isinstance(texts, str):
            return _simple(texts)
        other = texts[forms.get("other", -1)]
        named = {name: texts[form] for name, form in forms.items() if texts[form] != other}
        return {name: _simple(text) for name, text in (named | {"other": other}).items()}

    return {key_of(id): entry(texts) for id, texts in _part(language, files).items()}


def _part(language: Language, files: Collection[str]) -> dict[str, str | Sequence[str]]:
    return {
        id: texts
        for id, texts in language.catalogue.items()
        if any(file in files for file in language.places[id])
    }


def _simple(pattern: str) -> str:
    """Scripts know no forms of words."""
    return "".join(p if isinstance(p, str) else f"{{{p.name}}}" for p in parse(pattern))


def for_engine(language: Language, files: Collection[str]) -> dict[str, Any]:
    """What `app.offline.engine.Engine` takes, with the messages of these files."""
    return {
        "catalogue": _part(language, files),
        "plural_rule": language.plural_rule,
        "thousands": language.thousands,
        "lists": language.lists,
    }
