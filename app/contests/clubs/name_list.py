"""A list of names, as it is typed, or pasted from a document or a spreadsheet."""

import re

from app.errors import Refusal
from app.messages import _
from app.players.names import clean_name, name_key
from app.rules.errors import line_named, placed

_NUMBER_OR_BULLET = re.compile(r"^(\d+[.)\t,;]|[-*•·–]\s)\s*")
# What stands round the cells of a row, and the mark that a file may begin with.
_PADDING = ' \t,;"\ufeff'


def read_names(text: str) -> list[str]:
    """One on each line. A row of several cells is one name."""
    lines = [_NUMBER_OR_BULLET.sub("", line.strip(_PADDING)) for line in text.splitlines()]
    filled = {number: line.strip(_PADDING) for number, line in enumerate(lines, 1) if line}
    if not filled or (len(filled) == 1 and re.search("[,;]", "".join(filled.values()))):
        raise Refusal("bad_list", _("Put each name on a line of its own."))
    names: dict[str, str] = {}
    for number, line in filled.items():
        try:
            name = clean_name(re.sub(r'"?[;\t]"?|","|,(?=\S)', " ", line))
        except Refusal as refusal:
            raise Refusal(refusal.code, placed(line_named(number), str(refusal))) from None
        if name_key(name) in names:
            raise Refusal(
                "bad_list",
                _(
                    "Line {line}: “{name}” is in the list twice. Add an initial, say.",
                    line=number,
                    name=name,
                ),
            )
        names[name_key(name)] = name
    return list(names.values())
