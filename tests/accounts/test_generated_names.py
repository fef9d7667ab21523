"""The names that the site gives are messages, and those that people choose are text."""

import pytest

from app.generated_names import guest_name, name_to_show
from app.messages import ENGLISH, Message, Translator

GERMAN = Translator(
    {
        "guest\x04Brave": "Mutiger|f=Mutige",
        "guest\x04{mood} Otter": "{mood} Otter",
        "guest\x04{mood} Owl": "{mood:f} Eule",
        "Expert bot": "Profi-Bot",
    },
    ENGLISH.plural_index,
    ".",
    ENGLISH.lists,
)


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Brave Otter 1234", "Mutiger Otter 1234"),
        ("Brave Owl 100", "Mutige Eule 100"),
        ("Expert bot", "Profi-Bot"),
        ("Expert bot 2", "Profi-Bot 2"),
        *((chosen, chosen) for chosen in ("Brave Owl", "Brave Owl7", "Brave Ann 100", "12")),
    ],
)
def test_a_given_name_agrees_with_its_animal_and_keeps_its_number(stored, shown):
    assert name_to_show(stored) == stored
    assert GERMAN.text(name_to_show(stored)) == shown


def test_a_new_guests_name_is_a_message_until_an_account_signs_in_with_it():
    name = guest_name()
    assert isinstance(name_to_show(name), Message)
    assert not isinstance(name_to_show(name, is_guest=False), Message)
