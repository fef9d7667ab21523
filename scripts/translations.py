"""Brings the catalogues in locales/ up to date with the source, and says what they still need.

`python -m scripts.translations` does all of them. With a language's code, such as `it` or
`pt-BR`, it does that one, and starts its file if there is none.
"""

import sys
from collections.abc import Iterator
from importlib.metadata import version
from io import BytesIO

from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.pofile import write_po

from app.languages.checks import faults_of, texts_of
from app.languages.language import codes, file_of, id_of, locale_of, plural_counts, read_catalog
from app.messages import PLACEHOLDER, forms_of
from scripts.extraction import extract

_HEADER = """\
# Patience in {name}. docs/languages.md says how to write and check a translation.
#
# Glossary:
#"""


def _empty(code: str) -> Catalog:
    locale = locale_of(code)
    header = _HEADER.format(name=locale.english_name)
    catalog = Catalog(locale, header_comment=header, project="Patience", fuzzy=False)
    catalog.version, catalog.revision_date = version("patience"), catalog.creation_date
    catalog.msgid_bugs_address = catalog.last_translator = catalog.language_team = ""
    return catalog


def updated(code: str) -> Catalog:
    """The source's messages, in its order, with the translations that the file has for them."""
    catalog = read_catalog(code) if file_of(code).exists() else _empty(code)
    old = {id_of(entry): entry for entry in catalog if entry.id}
    for entry in old.values():
        catalog.delete(entry.id, entry.context)
    for source in filter(lambda entry: entry.id, extract().template):
        entry = source.clone()
        entry.flags.clear()
        entry.string = ("",) * catalog.num_plurals if entry.pluralizable else ""
        if (known := old.get(id_of(entry))) and known.pluralizable == entry.pluralizable:
            entry.string, entry.user_comments = known.string, known.user_comments
            if known.fuzzy or texts_of(known.id) != texts_of(entry.id):
                entry.flags.add("fuzzy")
        catalog[entry.id] = entry
    return catalog


def save(code: str, catalog: Catalog) -> None:
    text = BytesIO()
    write_po(text, catalog, width=0, include_lineno=False, ignore_obsolete=True)
    file_of(code).write_bytes(text.getvalue())


def faults_in(catalog: Catalog) -> Iterator[str]:
    entries = {id_of(entry): entry for entry in catalog if entry.id}
    sources = {id_of(entry): entry for entry in extract().template if entry.id}
    yield from (f"{id!r} is missing" for id in sources.keys() - entries.keys())
    yield from (f"{id!r} is no longer used" for id in entries.keys() - sources.keys())
    yield from (f"{id!r} is obsolete" for id in catalog.obsolete)
    counts = plural_counts(catalog)
    texts = [text for entry in entries.values() for text in texts_of(entry.string)]
    forms = {form for text in texts for form in forms_of(text)}
    for id, entry in entries.items():
        faults = list(faults_of(entry, counts))
        asked = {form for text in texts_of(entry.string) for _, form in PLACEHOLDER.findall(text)}
        faults += (f"asks for the form {form}, which no word has" for form in asked - forms - {""})
        if id in sources and _facts(entry) != _facts(sources[id]):
            faults.append("is out of date")
        yield from (f"{id!r} {fault}" for fault in dict.fromkeys(faults))


def _facts(entry: Entry) -> tuple[list[str], set[str]]:
    """Its English, and the places that decide whether a browser gets it."""
    return texts_of(entry.id), {
        file for file, _ in entry.locations if not file.startswith("templates/")
    }


def main(wanted: list[str]) -> int:
    faults = list(extract().faults)
    for code in wanted or codes()[1:]:
        save(code, catalog := updated(code))
        faults += (f"{code}: {fault}" for fault in faults_in(catalog))
    print("\n".join(faults) or "The catalogues are complete.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
