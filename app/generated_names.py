"""The names that the site gives: stored in English, and shown in each reader's language."""

import secrets
from functools import cache, lru_cache

from app.messages import Message, _, joined, pgettext

NAMELESS = _("Deleted player")
# By their strength.
BOT_NAMES = {"beginner": _("Beginner bot"), "regular": _("Regular bot"), "expert": _("Expert bot")}
_STAND_INS: dict[str, Message] = {name: name for name in (NAMELESS, *BOT_NAMES.values())}
_MOODS = (
    # Translators: A guest is called something like "Brave Otter 123". Give each of these adjectives
    # the forms that your animals need, as in "Mutiger|f=Mutige|n=Mutiges". Keep them distinct.
    pgettext("guest", "Amber"),
    pgettext("guest", "Bold"),
    pgettext("guest", "Brave"),
    pgettext("guest", "Bright"),
    pgettext("guest", "Brisk"),
    pgettext("guest", "Calm"),
    pgettext("guest", "Cheery"),
    pgettext("guest", "Clever"),
    pgettext("guest", "Cosy"),
    pgettext("guest", "Dapper"),
    pgettext("guest", "Deft"),
    pgettext("guest", "Eager"),
    pgettext("guest", "Fair"),
    pgettext("guest", "Gentle"),
    pgettext("guest", "Glad"),
    pgettext("guest", "Golden"),
    pgettext("guest", "Happy"),
    pgettext("guest", "Jolly"),
    pgettext("guest", "Keen"),
    pgettext("guest", "Kind"),
    pgettext("guest", "Lively"),
    pgettext("guest", "Lucky"),
    pgettext("guest", "Mellow"),
    pgettext("guest", "Merry"),
    pgettext("guest", "Nimble"),
    pgettext("guest", "Noble"),
    pgettext("guest", "Patient"),
    pgettext("guest", "Plucky"),
    pgettext("guest", "Quick"),
    pgettext("guest", "Quiet"),
    pgettext("guest", "Sunny"),
    pgettext("guest", "Swift"),
)


def guest_name() -> str:
    return f"{secrets.choice(_animals(secrets.choice(_MOODS)))} {secrets.randbelow(9900) + 100}"


def name_to_show(stored: str, is_guest: bool = True) -> str:
    """A message if the site gave the name. An account's is typed to sign in, so it stays text."""
    return _as_message(stored) if is_guest else stored


@lru_cache(maxsize=4096)
def _as_message(stored: str) -> str:
    words = stored.rstrip("0123456789").rstrip()
    moods = (mood for mood in _MOODS if words.startswith(f"{mood} "))
    named = (name for mood in moods for name in _animals(mood) if name == words != stored)
    if given := _STAND_INS.get(words) or next(named, None):
        message = joined(" ", [given, stored[len(words) + 1 :]])
        return message if message == stored else stored
    return stored


@cache
def _animals(mood: Message) -> tuple[Message, ...]:
    return (
        # Translators: A guest's name. Pick the adjective's form for the animal: "{mood:f} Eule".
        pgettext("guest", "{mood} Badger", mood=mood),
        pgettext("guest", "{mood} Beaver", mood=mood),
        pgettext("guest", "{mood} Bison", mood=mood),
        pgettext("guest", "{mood} Crane", mood=mood),
        pgettext("guest", "{mood} Dolphin", mood=mood),
        pgettext("guest", "{mood} Falcon", mood=mood),
        pgettext("guest", "{mood} Ferret", mood=mood),
        pgettext("guest", "{mood} Finch", mood=mood),
        pgettext("guest", "{mood} Fox", mood=mood),
        pgettext("guest", "{mood} Gecko", mood=mood),
        pgettext("guest", "{mood} Hare", mood=mood),
        pgettext("guest", "{mood} Hedgehog", mood=mood),
        pgettext("guest", "{mood} Heron", mood=mood),
        pgettext("guest", "{mood} Ibex", mood=mood),
        pgettext("guest", "{mood} Koala", mood=mood),
        pgettext("guest", "{mood} Lark", mood=mood),
        pgettext("guest", "{mood} Lemur", mood=mood),
        pgettext("guest", "{mood} Lynx", mood=mood),
        pgettext("guest", "{mood} Marten", mood=mood),
        pgettext("guest", "{mood} Moose", mood=mood),
        pgettext("guest", "{mood} Otter", mood=mood),
        pgettext("guest", "{mood} Owl", mood=mood),
        pgettext("guest", "{mood} Panda", mood=mood),
        pgettext("guest", "{mood} Puffin", mood=mood),
        pgettext("guest", "{mood} Raven", mood=mood),
        pgettext("guest", "{mood} Robin", mood=mood),
        pgettext("guest", "{mood} Seal", mood=mood),
        pgettext("guest", "{mood} Sparrow", mood=mood),
        pgettext("guest", "{mood} Stoat", mood=mood),
        pgettext("guest", "{mood} Swan", mood=mood),
        pgettext("guest", "{mood} Walrus", mood=mood),
        pgettext("guest", "{mood} Wren", mood=mood),
    )
