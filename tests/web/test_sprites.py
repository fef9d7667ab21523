"""The letters on the cards come from a language's catalogue."""

import re

from babel.messages import Catalog

from app.languages.language import Language
from app.players.preferences import Preferences
from app.web.assets import all_assets, asset_url
from app.web.language_assets import assets_in
from app.web.sprites import sprite_url, sprites_in


def with_letters(code, *letters):
    catalog = Catalog(code)
    for rank, letter in zip("AJQK", letters, strict=True):
        catalog.add(rank, letter, context="card letter")
    return Language(code, catalog)


def glyphs(sprite):
    return dict(re.findall(r'id="rank-(\w)" ([^\n]+)', sprite.body.decode()))


def test_only_the_letters_that_differ_are_drawn_anew_and_are_kept_for_offline_play():
    german, plain = with_letters("de", *"ABDK"), glyphs(all_assets()["cards.svg"])
    own = glyphs(assets_in(german, "Patience")[sprite_url(Preferences(), german)])
    assert [rank for rank in plain if own[rank] != plain[rank]] == ["J", "Q"]
    assert sprite_url(Preferences(local_letters=False), german) == asset_url("cards.svg")
    corrected = with_letters("de", *"AUOK")
    assert sprite_url(Preferences(), corrected) != sprite_url(Preferences(), german)


def test_a_language_with_the_usual_letters_has_no_deck_of_its_own():
    spanish = with_letters("es", *"AJQK")
    assert (sprites_in(spanish), sprite_url(Preferences(), spanish)) == ({}, asset_url("cards.svg"))


def test_a_letter_that_is_not_drawn_is_set_as_text():
    for sprite in sprites_in(with_letters("sv", "&", "Kn", "D", "K")).values():
        assert glyphs(sprite)["J"].endswith(">Kn</text>")
        assert glyphs(sprite)["A"].endswith(">&amp;</text>")
