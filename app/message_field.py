"""The type of a model's field that holds a message. pydantic would make a plain `str` of it."""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, SerializationInfo, WithJsonSchema

from app.messages import from_json, to_json

# The context of `model_dump` and `model_dump_json` that keeps messages whole, for storing.
AS_MESSAGES = {"say": to_json}


def _read(value: object) -> str:
    text = from_json(value)
    if not isinstance(text, str):
        raise ValueError("Input should be a valid string")
    return text


def _write(text: str, info: SerializationInfo) -> Any:
    return info.context["say"](text) if info.context else text


MessageText = Annotated[
    str, PlainValidator(_read), PlainSerializer(_write), WithJsonSchema({"type": "string"})
]
