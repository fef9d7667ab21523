"""pydantic's complaints as messages. They name the field but never its value: a password, maybe."""

from collections.abc import Mapping
from typing import Any

from app.messages import Message, _, ngettext, sentences
from app.rules.errors import quoted


def describe_link(problem: Mapping[str, Any]) -> Message:
    part = quoted(str(problem["loc"][-1]))
    if problem["type"].startswith("date"):
        return _(
            "The {part} in this link is not a date. Dates are written like 2030-01-31.", part=part
        )
    return sentences(_("The {part} in this link cannot be used.", part=part), _bound(problem))


def describe_request(problem: Mapping[str, Any]) -> tuple[str, Message]:
    if problem["type"] == "json_invalid":
        cause, place = problem["ctx"]["error"], problem["loc"][-1]
        detailed = f"The body is not valid JSON: {cause} (at character {place})."
        return "bad_json", _in_detail(_("The body is not valid JSON in UTF-8."), detailed)
    if not (path := ".".join(str(part) for part in problem["loc"][1:])):
        return "bad_request", _("The body must be a JSON object.")
    field = quoted(path)
    if problem["type"] == "missing":
        return "bad_request", _("{field} is missing.", field=field)
    if problem["type"] == "extra_forbidden":
        return "bad_request", _("{field} is not a field of this request.", field=field)
    detailed = f"{field}: {problem['msg'].removeprefix('Value error, ').rstrip('.')}."
    return "bad_request", _in_detail(_for_a_form(field, problem), detailed)


def _for_a_form(field: str, problem: Mapping[str, Any]) -> Message:
    """The mistakes that can be typed into one."""
    match problem["type"], problem.get("ctx"):
        case "value_error", {"error": ValueError(args=[Message() as reason])}:
            return reason
        case "string_too_long", {"max_length": int(most)}:
            return ngettext(
                "{field} can have at most {count} character.",
                "{field} can have at most {count} characters.",
                most,
                field=field,
            )
    return sentences(_("The value of {field} cannot be used.", field=field), _bound(problem))


def _bound(problem: Mapping[str, Any]) -> Message | None:
    match problem.get("ctx"):
        case {"ge": int(least)}:
            return _("It should be greater than or equal to {least}.", least=least)
        case {"le": int(most)}:
            return _("It should be less than or equal to {most}.", most=most)
        case {"expected": str(choices)} if "'" in choices:
            # pydantic gives them only as its English list: 'a', 'b' or 'c'.
            return _("Choose from {choices}.", choices=", ".join(choices.split("'")[1::2]))
    return None


def _in_detail(message: Message, english: str) -> Message:
    """A program, which asks for no language, gets pydantic's exact words."""
    return type(message).of(english, message.id, message.args, message.plural)
