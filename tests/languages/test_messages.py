import json
import pickle
import zipfile
from datetime import date
from io import BytesIO

import pytest

from app.languages.exports import for_scripts, key_of
from app.languages.language import language
from app.messages import _, all_of, from_json, ngettext, pgettext, sentences, to_json
from app.offline.bundle import python_bundle
from app.offline.engine import Engine
from app.rules.cards import CARDS, rank_name
from app.values import day, ordinal, percent
from app.web.jinja import environment
from tests.support.pseudo import catalogues_in

RUSSIAN = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\n"

#: static/js/a.js
msgid "{count} move"
msgid_plural "{count} moves"
msgstr[0] "{count} ход"
msgstr[1] "{count} хода"
msgstr[2] "{count} ходов"

msgctxt "rank"
msgid "Queen|a=a Queen|plural=Queens"
msgstr "дама|acc=даму"

msgid "Put {rank:a} on the {card}."
msgstr "{Rank:acc} положите на {card}."

msgid "Ask <a>{name}</a>."
msgstr "<a>{name}</a> знает: \"1 < 2\" <img src=x>."

msgid "Tags"
msgstr "<script>alert(1)</script>"

msgid "Hello, {name}"
msgstr "Привет, {nmae}"

#, fuzzy
msgid "Unsure"
msgstr "Может быть"

#: app/rules/sources.py
msgid "The {card} is covered. Only the top card of that pile can move."
msgstr "{card} закрыта."
"""


@pytest.fixture(scope="module")
def russian(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    (folder / "ru.po").write_text(RUSSIAN, "utf-8")
    with catalogues_in(folder):
        yield language("ru")


def test_a_message_is_english_text_and_survives_every_journey(russian):
    put = _("Put {rank:a} on the {card}.", rank=rank_name(12), card=CARDS["KH"])
    message = sentences(put, None, all_of([ordinal(2), "Ann", 1200]))
    stored = from_json(json.loads(json.dumps(to_json(message))))
    for copy in (message, stored, pickle.loads(pickle.dumps(message)), str(ValueError(message))):
        assert copy == "Put a Queen on the King of hearts. 2nd, Ann and 1,200"
        assert russian.text(copy) == "Даму положите на K♥. 2th, Ann и 1\xa0200"
    assert language("en").text(put) == "Put a Queen on the K♥."
    assert russian.text(from_json("Stored as text.")) == "Stored as text."


def test_plurals_agree_in_python_templates_and_scripts(russian):
    template = environment(russian).from_string(
        '{{ ngettext("{count} move", "{count} moves", n) }}'
    )
    for count, text in {0: "ходов", 1: "ход", 2: "хода", 5: "ходов", 21: "ход"}.items():
        said = russian.text(ngettext("{count} move", "{count} moves", count))
        assert said == template.render(n=count) == f"{count} {text}"
    forms = {"one": "{count} ход", "few": "{count} хода", "other": "{count} ходов"}
    assert for_scripts(russian, {"static/js/a.js"}) == {key_of("{count} move"): forms}


def test_figures_and_dates_are_the_locales(russian):
    assert russian.text(day(date(2030, 3, 1), "day_month")) == "1 марта"
    assert russian.text(percent(0.125, places=1)) == "12,5\xa0%"


def test_neither_a_name_nor_a_catalogue_can_add_markup(russian):
    source = '{{ _("Ask <a>{name}</a>.", a=link("/?a&b"), name=name) }} {{ _("Tags") }}'
    html = environment(russian).from_string(source).render(name="<b>{a}</b></a>")
    assert html == (
        '<a href="/?a&amp;b">&lt;b&gt;{a}&lt;/b&gt;&lt;/a&gt;</a> знает: '
        "&#34;1 &lt; 2&#34; &lt;img src=x&gt;. Tags"
    )


def test_a_faulty_translation_gives_way_to_the_english(russian):
    for message in (_("Hello, {name}", name="Ann"), _("Unsure"), pgettext("verb", "Absent")):
        assert russian.text(message) == message


def test_the_offline_engine_speaks_the_language_of_its_bundle(russian):
    packed = zipfile.Path(BytesIO(python_bundle(russian)), "language.json").read_bytes()
    engine = Engine(json.loads(packed))
    kept = engine.deal("golf", "", "1", "off")["kept"]
    request = json.dumps({"operation": "explain", "kept": kept, "card": "JD"})
    assert json.loads(engine.answer(request))["reason"] == "J♦ закрыта."
    assert len(json.loads(packed)["catalogue"]) == 1
