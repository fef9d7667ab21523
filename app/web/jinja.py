"""The template environment."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.resources import resource_folder


@cache
def environment() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(resource_folder("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":")}
    return templates
