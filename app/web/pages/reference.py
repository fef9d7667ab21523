"""The API's reference page, written out from its OpenAPI description."""

import json
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from fastapi import FastAPI, Response
from markupsafe import Markup, escape

from app.web.caller import Asking
from app.web.jinja import environment
from app.web.pages.page import page, page_router

Schema = Mapping[str, Any]
_BOUNDS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "exclusiveMaximum": "below {}",
    "maxLength": "up to {} characters",
}

router = page_router()


@router.get("/docs")
async def reference_page(caller: Asking) -> Response:
    topics, routes = _written_out(caller.request.app)
    return await page(caller, "reference.html", topics=topics, routes=routes)


@lru_cache(maxsize=1)
def _written_out(app: FastAPI) -> tuple[list[str], Markup]:
    """Once, since it takes as long as ten other pages."""
    description = app.openapi()
    topics: dict[str, list[Schema]] = defaultdict(list)
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            topics[operation["tags"][0]].append(operation | {"method": method, "path": path})
    template = environment().get_template("parts/reference.html")
    routes = template.render(
        topics=topics,
        shapes=description["components"]["schemas"],
        type_of=type_of,
        notes_on=notes_on,
        with_code=with_code,
    )
    return list(topics), Markup(routes)


def type_of(schema: Schema) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#shape-{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return Markup(" or ").join(map(type_of, choices))
    if values := [schema["const"]] if "const" in schema else schema.get("enum"):
        return Markup(" or ").join(Markup("<code>{}</code>").format(json.dumps(v)) for v in values)
    if "prefixItems" in schema:
        parts = (
            Markup("{}: {}").format(part["title"].lower(), type_of(part))
            if "title" in part
            else type_of(part)
            for part in schema["prefixItems"]
        )
        return Markup("[{}]").format(Markup(", ").join(parts))
    if "items" in schema:
        return Markup("list of {}").format(_bracketed(schema["items"]))
    if isinstance(values := schema.get("additionalProperties"), dict):
        return Markup("map to {}").format(_bracketed(values))
    return escape(schema.get("format") or schema.get("type", "anything"))


def _bracketed(schema: Schema) -> Markup:
    has_choices = "anyOf" in schema or "enum" in schema
    return Markup("({})" if has_choices else "{}").format(type_of(schema))


def notes_on(schema: Schema) -> str:
    """Bounds, default and example, as sentences."""
    notes = [
        wording.format(f"{int(part[bound]):,}" if part[bound] % 1 == 0 else part[bound])
        for part in schema.get("anyOf", [schema])
        for bound, wording in _BOUNDS.items()
        if bound in part
    ]
    if schema.get("default") is not None:
        notes.append(f"by default `{json.dumps(schema['default'])}`")
    if examples := [f"`{json.dumps(example)}`" for example in schema.get("examples", [])]:
        notes.append(f"for example {' or '.join(examples)}")
    text = ", ".join(notes)
    return text and f"{text[0].upper()}{text[1:]}."


def with_code(text: str) -> Markup:
    """Descriptions are Markdown, of which they use only backticks."""
    return Markup().join(
        Markup("<code>{}</code>").format(part) if index % 2 else part
        for index, part in enumerate(text.split("`"))
    )
