"""Figures and dates as arguments of messages. Babel writes them, so the rules cannot use these.

>>> ordinal(22), percent(0.999), decimal(1234.5, 1), day(date(2026, 3, 1), "full")
('22nd', '99%', '1,234.5', 'Sunday, 1 March 2026')
"""

from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import Any, Literal

from babel import Locale, dates, numbers

from app.messages import ENGLISH, Message, Translator, Value, pgettext

# The source's spelling and dates are British.
SOURCE_LOCALE = Locale("en", "GB")
# Translators: A place in a ranking. The forms are CLDR's ordinal categories. Most languages
# need only the first, such as "{number}."
_ORDINAL = pgettext(
    "ordinal", "{number}th|one={number}st|two={number}nd|few={number}rd", number=0
).id
_SKELETONS = {
    "day_month": "MMMMd",
    "short": "MMMEd",
    "month": "yMMMM",
    "weekday": "cccc",
    "weekday_short": "cccccc",
}
DayStyle = Literal[
    "full", "long", "medium", "day_month", "short", "month", "weekday", "weekday_short"
]


def ordinal(number: int) -> Message:
    return _value("ordinal", number=number)


def decimal(number: float, places: int = 0) -> Message:
    return _value("decimal", number=number, places=places)


def percent(share: float, places: int = 0) -> Message:
    """Never rounded to all or to nothing."""
    steps = 100 * 10**places
    whole = round(steps * share)
    shown = min(max(whole, 1), steps - 1) if 0 < share < 1 else whole
    return _value("percent", share=shown / steps, places=places)


def day(when: date, style: DayStyle = "long") -> Message:
    return _value("day", iso=date.isoformat(when), style=style)


def _value(kind: str, **args: Any) -> Message:
    return Value.of(write(ENGLISH, SOURCE_LOCALE, kind, **args), kind, args)


def _ordinal(translator: Translator, locale: Locale, number: int) -> str:
    return translator.say(_ORDINAL, {"number": number}, form=locale.ordinal_form(number))


def _decimal(translator: Translator, locale: Locale, number: float, places: int) -> str:
    pattern = locale.decimal_formats[None]
    return numbers.format_decimal(number, _with_places(pattern.pattern, places), locale)


def _percent(translator: Translator, locale: Locale, share: float, places: int) -> str:
    pattern = locale.percent_formats[None]
    return numbers.format_percent(share, _with_places(pattern.pattern, places), locale)


def _with_places(pattern: str, places: int) -> str:
    return pattern.replace(".###", "").replace("0", f"0.{'0' * places}" if places else "0")


def _day(translator: Translator, locale: Locale, iso: str, style: str) -> str:
    when, skeleton = date.fromisoformat(iso), _SKELETONS.get(style)
    if skeleton and not style.startswith("weekday"):
        return dates.format_skeleton(skeleton, when, locale=locale)
    return dates.format_date(when, skeleton or style, locale)


WRITERS: dict[str, Callable[..., str]] = {
    "ordinal": _ordinal,
    "decimal": _decimal,
    "percent": _percent,
    "day": _day,
}


@lru_cache(maxsize=4096)
def write(translator: Translator, locale: Locale, kind: str, /, **args: Any) -> str:
    return WRITERS[kind](translator, locale, **args)
