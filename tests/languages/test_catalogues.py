"""`python -m scripts.translations` mends what it can of these faults, and lists the rest."""

import pytest
from babel.messages import Catalog

from app.languages.checks import faults_of
from app.languages.exports import key_of
from app.languages.language import codes, id_of, plural_counts, read_catalog
from scripts.extraction import extract
from scripts.translations import faults_in
from tests.support.pseudo import PSEUDO


def test_each_message_is_a_literal_that_gets_its_arguments_and_has_a_key_of_its_own():
    template, faults = extract()
    assert faults == []
    keys = [key_of(id_of(entry)) for entry in template]
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize("code", codes()[1:])
def test_each_catalogue_is_complete_and_sound(code):
    faults = list(faults_in(read_catalog(code)))
    assert not faults, "\n".join(faults[:30])


@pytest.mark.parametrize(
    ("english", "russian", "fault"),
    [
        ("Hi", "", "is not translated"),
        ("Hi, {name}", "Привет", "lacks {name}"),
        ("Hi", "Привет, {name}", "has no argument {name}"),
        ("Hi", "Привет, {имя}", "has a stray brace"),
        ("<b>Hi</b>", "<i>Привет</i>", "differs in its tags"),
        ("<b>Hi</b>", "</b>Привет<b>", "differs in its tags"),
        (("A move", "{count} moves"), ("Ход", "{count} хода", "{count} ходов"), "lacks {count}"),
        (("A move", "{count} moves"), ("{count} ход", "{count} хода"), "needs 3 plural forms"),
    ],
)
def test_a_faulty_translation_is_found(english, russian, fault):
    catalog = Catalog("ru")
    assert list(faults_of(catalog.add(english, russian), plural_counts(catalog))) == [fault]


@pytest.mark.usefixtures("pseudo")
def test_a_catalogue_that_the_source_has_left_behind_is_found():
    catalog = read_catalog(PSEUDO)
    catalog.delete("Language")
    catalog.add("Gone", "Ψ")
    catalog["Undo"].flags.add("fuzzy")
    catalog["{rank} of clubs"].locations.clear()
    assert set(faults_in(catalog)) == {
        "'Language' is missing",
        "'Gone' is no longer used",
        "'Undo' is marked fuzzy",
        "'{rank} of clubs' is out of date",
    }
