"""Players' names: in any script, and unique ignoring case and Unicode form."""

import re
import unicodedata

from app.errors import Refusal
from app.messages import _, ngettext

LONGEST_NAME = 32
# What the site calls its bots and those who left, however it is spaced, punctuated or numbered.
_RESERVED = re.compile("(beginner|regular|expert)bots?|deletedplayers?")
# Persian and Indic spelling and emoji need these; other invisible characters only deceive.
_JOINERS = "\u200c\u200d"
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_UNSEEN = dict.fromkeys([*map(ord, _JOINERS + _BLANKS), *range(0xFE00, 0xFE10)])
# The other variation selectors, and the other characters that are drawn as nothing.
_ALSO_UNSEEN = dict.fromkeys(
    [
        *(0x17B4, 0x17B5, 0xFFFC, 0x13441, 0x13442, 0x16FE4, 0x1D159),
        *range(0x180B, 0x1810),
        *range(0xE0100, 0xE01F0),
    ]
)


def name_key(name: str) -> str:
    """Equal for names that read the same."""
    return unicodedata.normalize("NFKC", " ".join(twin_key(name).translate(_ALSO_UNSEEN).split()))


def twin_key(name: str) -> str:
    """A finer key, which a stored name keeps where another player has its `name_key`."""
    folded = unicodedata.normalize("NFKC", name).translate(_UNSEEN).casefold()
    printable = "".join(char for char in " ".join(folded.split()) if char.isprintable())
    return unicodedata.normalize("NFKC", printable)


def clean_name(typed: str, longest: int = LONGEST_NAME) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    for char in name:
        if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Co") and char not in _JOINERS:
            raise Refusal(
                "bad_name",
                _("A name cannot hold the invisible character U+{code}.", code=f"{ord(char):04X}"),
            )
    if not name_key(name):
        raise Refusal("bad_name", _("A name needs at least one visible character."))
    if len(name) > longest:
        raise Refusal(
            "bad_name",
            ngettext(
                "A name is at most {count} character long.",
                "A name is at most {count} characters long.",
                longest,
            ),
        )
    if _RESERVED.fullmatch("".join(filter(str.isalpha, name_key(name)))):
        raise Refusal(
            "bad_name",
            _("That name is kept for the site's bots and deleted players. Choose another."),
        )
    return name
