"""A language: its catalogue, read from a `.po` file when it is first needed, and its locale."""

import gettext
from collections import defaultdict
from functools import cache
from pathlib import Path

from babel import Locale, numbers
from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.pofile import read_po

from app import values
from app.languages.checks import faults_of, texts_of
from app.messages import CONTEXT_END, Translator, Value
from app.resources import resource_folder

SOURCE = "en"
FOLDER = resource_folder("locales")


class Language(Translator):
    def __init__(self, code: str, catalog: Catalog) -> None:
        self.code = code
        self.locale = locale_of(code)
        self.counts = plural_counts(catalog)
        sound = [entry for entry in catalog if entry.id and not any(faults_of(entry, self.counts))]
        # The files in which each message is written.
        self.places = {id_of(entry): [file for file, _ in entry.locations] for entry in sound}
        self.plural_rule = catalog.plural_expr
        patterns = self.locale.list_patterns
        super().__init__(
            {
                id_of(entry): texts_of(entry.string) if entry.pluralizable else str(entry.string)
                for entry in sound
            },
            gettext.c2py(self.plural_rule),
            numbers.get_group_symbol(self.locale),
            {"and": dict(patterns["standard"]), "or": dict(patterns["or"])},
        )

    def value(self, value: Value, form: str) -> str:
        if value.id in values.WRITERS:
            return values.write(self, self.locale, value.id, **value.args)
        return super().value(value, form)


def id_of(entry: Entry) -> str:
    text = texts_of(entry.id)[0]
    return entry.context + CONTEXT_END + text if entry.context else text


def plural_counts(catalog: Catalog) -> dict[int, list[int]]:
    """For each plural form, the small numbers that take it."""
    form_of, counts = gettext.c2py(catalog.plural_expr), defaultdict(list)
    for count in range(200):
        counts[form_of(count)].append(count)
    return {form: counts[form] for form in range(catalog.num_plurals)}


def locale_of(code: str) -> Locale:
    return values.SOURCE_LOCALE if code == SOURCE else Locale.parse(code, sep="-")


def file_of(code: str) -> Path:
    return FOLDER / f"{code.replace('-', '_')}.po"


def read_catalog(code: str) -> Catalog:
    with file_of(code).open("rb") as file:
        return read_po(file, locale_of(code), abort_invalid=True)


@cache
def codes() -> tuple[str, ...]:
    return (SOURCE, *sorted(file.stem.replace("_", "-") for file in FOLDER.glob("*.po")))


@cache
def own_names() -> dict[str, str]:
    """What each language calls itself."""
    names = {code: Locale.parse(code, sep="-").display_name or code for code in codes()}
    return {code: name[0].upper() + name[1:] for code, name in names.items()}


@cache
def language(code: str) -> Language:
    return Language(code, Catalog(SOURCE) if code == SOURCE else read_catalog(code))
