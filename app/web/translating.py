"""Says the messages in an answer's data. What holds none is not copied."""

from collections.abc import Awaitable, Callable
from copy import copy
from dataclasses import fields, is_dataclass
from functools import wraps
from inspect import Parameter, signature
from typing import Any, TypeVar

from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.messages import ENGLISH, Message, Translator
from app.rules.cards import Card
from app.web.language import api_language

T = TypeVar("T")
_PLAIN = frozenset({str, int, float, bool, type(None), Card})
# Most of a move's answer, and never a word in it.
_WORDLESS = frozenset({"piles", "legal", "effects", "layouts", "fits"})


def translated(value: T, translator: Translator) -> T:
    return value if translator is ENGLISH else _said(value, translator)


def _said(value: Any, translator: Translator) -> Any:
    if isinstance(value, Message):
        return translator.text(value)
    if isinstance(value, dict):
        changes = _changes(value.items(), translator)
        return value | changes if changes else value
    if isinstance(value, list | tuple):
        if not (changes := _changes(enumerate(value), translator)):
            return value
        items = (changes.get(index, item) for index, item in enumerate(value))
        return getattr(value, "_make", type(value))(items)
    if isinstance(value, BaseModel):
        changes = _changes(vars(value).items(), translator)
        return value.model_copy(update=changes) if changes else value
    if is_dataclass(value):
        changes = _changes(((f.name, getattr(value, f.name)) for f in fields(value)), translator)
        value = copy(value) if changes else value
        for name, item in changes.items():
            object.__setattr__(value, name, item)
    return value


def _changes(items: Any, translator: Translator) -> dict[Any, Any]:
    return {
        key: said
        for key, item in items
        if type(item) not in _PLAIN
        and key not in _WORDLESS
        and (said := _said(item, translator)) is not item
    }


class TranslatedRoute(APIRoute):
    """Translates what an endpoint returns, before FastAPI makes JSON of it."""

    def __init__(self, path: str, endpoint: Callable[..., Awaitable[Any]], **options: Any) -> None:
        if signature(endpoint).return_annotation is not Response:
            endpoint = _translating(endpoint)
        super().__init__(path, endpoint, **options)


def _translating(endpoint: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
    @wraps(endpoint)
    async def answer(connection: HTTPConnection, **given: Any) -> Any:
        return translated(await endpoint(**given), api_language(connection.scope))

    # FastAPI reads what to pass from the signature.
    own = signature(endpoint)
    first = Parameter("connection", Parameter.POSITIONAL_OR_KEYWORD, annotation=HTTPConnection)
    answer.__signature__ = own.replace(parameters=[first, *own.parameters.values()])  # type: ignore[attr-defined]
    return answer
