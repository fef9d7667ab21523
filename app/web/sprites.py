"""The decks with a language's own letters for the Ace and the courts, such as B, D and K."""

import zlib
from functools import cache

from fastapi import APIRouter, HTTPException, Request, Response

from app.languages.language import Language, codes, language
from app.messages import Translator
from app.players.preferences import Preferences
from app.web.assets import SPRITES, Asset, asset_of, asset_url, drawn_sprite, response_with
from app.web.markup import LETTERS

router = APIRouter(include_in_schema=False)


@cache
def letters_folder(spoken: Translator) -> str:
    """Where a language's sprites are; nothing if its packs have A, J, Q and K.

    Its name changes when the letters do. static/js/common/sprite.js knows its shape.
    """
    letters = " ".join(map(spoken.text, LETTERS.values()))
    if not isinstance(spoken, Language) or letters == " ".join(LETTERS):
        return ""
    return f"letters/{spoken.code}/{zlib.crc32(letters.encode()):x}/"


def sprite_url(preferences: Preferences, spoken: Translator) -> str:
    folder = letters_folder(spoken) if preferences.local_letters else ""
    return _url(folder, SPRITES[preferences.faces].name)


@cache
def sprites_in(spoken: Language) -> dict[str, Asset]:
    """Those with its own letters, by their addresses."""
    folder = letters_folder(spoken)
    letters = {rank: spoken.text(letter) for rank, letter in LETTERS.items()}
    return {
        _url(folder, name): asset_of(name, drawn_sprite(template, letters))
        for name, template in SPRITES.values()
        if folder
    }


def _url(folder: str, name: str) -> str:
    return asset_url(name).removesuffix(name) + folder + name


@router.get("/static/{fingerprint}/letters/{code}/{checksum}/{name}")
def sprite_file(request: Request, code: str, name: str) -> Response:
    """A page from before an upgrade still gets its cards, but must not keep them."""
    for url, asset in sprites_in(language(code)).items() if code in codes() else ():
        if url.endswith(f"/{name}"):
            return response_with(request, asset, lasting=request.url.path == url)
    raise HTTPException(404)
