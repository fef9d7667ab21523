"""The template environment."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app import messages
from app.messages import CONTEXT_END, ENGLISH
from app.resources import resource_folder
from app.web.markup import link, one_line, say_in_html, tag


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
    templates.globals.update(
        _=lambda text, /, **args: say_in_html(ENGLISH, one_line(text), args),
        pgettext=lambda context, text, /, **args: say_in_html(
            ENGLISH, context + CONTEXT_END + one_line(text), args
        ),
        ngettext=lambda one, many, count, /, **args: say_in_html(
            ENGLISH, one_line(one), args | {"count": count}, one_line(many)
        ),
        link=link,
        tag=tag,
        all_of=messages.all_of,
        one_of=messages.one_of,
        sentences=messages.sentences,
    )
    templates.filters.update(text=ENGLISH.text)
    return templates
