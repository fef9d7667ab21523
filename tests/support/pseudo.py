"""A stretched pseudo-language, in which any Latin word on a page is text that nobody marked.

It passes for Greek, so that Babel and `Intl` write no Latin letters either. Like any language it
is one `.po` file, but in a folder that only tests use.
"""

import json
import re
from contextlib import contextmanager
from html.parser import HTMLParser
from string import ascii_letters
from unittest.mock import patch

from app.languages import language as languages
from app.languages.checks import TAG, texts_of
from app.messages import PLACEHOLDER, forms_of
from scripts import translations

PSEUDO = "el"
_GREEK = str.maketrans(ascii_letters, "αβςδεφγηιξκλμνοπϙρστυϋωχψζΑΒϹΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΥΫΩΧΨΖ")
_PIECE = re.compile(rf"{PLACEHOLDER.pattern}|{TAG.pattern}|(?P<word>[A-Za-z]+)")


def stretched(pattern):
    """A third longer, as German and Russian are."""

    def piece(found):
        word = found["word"]
        return (word + word[-1] * (len(word) // 3)).translate(_GREEK) if word else found[0]

    forms = forms_of(pattern).items()
    return "|".join(f"{form}=" * bool(form) + _PIECE.sub(piece, text) for form, text in forms)


@contextmanager
def catalogues_in(folder):
    """For servers in this process."""
    with patch.object(languages, "FOLDER", folder):
        _forget()
        yield
    _forget()


def _forget():
    for cached in (languages.codes, languages.own_names, languages.language):
        cached.cache_clear()


@contextmanager
def pseudo_language(folder):
    with catalogues_in(folder):
        catalog = translations.updated(PSEUDO)
        for entry in catalog:
            texts = tuple(map(stretched, texts_of(entry.id)))
            entry.string = texts if entry.pluralizable else texts[0]
        translations.save(PSEUDO, catalog)
        yield


# Names, and what is typed.
_NOT_WORDS = re.compile(r"\S*[/@=]\S*|\b(Patience|English|UTC|HTTPS|Ctrl|Esc|[A-Z\d-]{2,})\b")


def latin_words(text):
    return re.findall(r"\b[A-Za-z]{2,}\b", _NOT_WORDS.sub("", text))


class _Reader(HTMLParser):
    _NOT_READ = frozenset({"script", "style", "code", "kbd", "pre", "textarea"})
    _READ = ("title", "alt", "placeholder", "abbr", "label", "aria-label", "aria-description")
    _READ_META = ("description", "og:title", "og:description", "og:image:alt")

    def __init__(self):
        super().__init__()
        self.texts, self._skipping = [], []

    def handle_starttag(self, tag, attrs):
        given = {name: value or "" for name, value in attrs}
        is_foreign = given.get("translate") == "no" or (tag != "html" and "lang" in given)
        is_skipped = bool(self._skipping) or is_foreign
        if tag != "input" and (is_foreign or tag in (*self._NOT_READ, *self._skipping[-1:])):
            self._skipping.append(tag)
        if is_skipped:
            return
        self.texts += (given[name] for name in self._READ if name in given)
        # Scripts show some of these. Those that have a space and a capital are no codes.
        data = (value for name, value in given.items() if name.startswith("data-"))
        self.texts += (value for value in data if re.match(r"[A-Z][a-z]+ ", value))
        if given.get("name", given.get("property")) in self._READ_META and tag == "meta":
            self.texts.append(given["content"])

    def handle_endtag(self, tag):
        if self._skipping[-1:] == [tag]:
            self._skipping.pop()

    def handle_data(self, data):
        if not self._skipping:
            self.texts.append(data)


def unmarked_in_html(html):
    reader = _Reader()
    reader.feed(html)
    found = {" ".join(text.split()) for text in reader.texts if latin_words(text)}
    data = re.findall(
        r'<script type="application/json"[^>]*>(\{"\w+":\S.*?)</script>', html, re.DOTALL
    )
    return found | unmarked_in_json([json.loads(text) for text in data])


def unmarked_in_json(value, key=""):
    """A code has no capital followed by small letters, nor two words."""
    if isinstance(value, dict):
        return {text for key, item in value.items() for text in unmarked_in_json(item, key)}
    if isinstance(value, list):
        return {text for item in value for text in unmarked_in_json(item, key)}
    is_prose = isinstance(value, str) and re.search(r"\b[A-Z][a-z]{2,}|[a-z]{2} [a-z\d]", value)
    return {f"{key}: {value}"} if is_prose and latin_words(value) else set()
