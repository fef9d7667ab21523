"""Solvitaire's JSON."""

import json
import re

from app.formats.board import BadBoard, Board, Lines, Spot
from app.formats.board_lines import UNKNOWN, unreadable
from app.messages import _
from app.rules.cards import RANKS, find_card
from app.rules.errors import quoted
from app.rules.piles import Role

_TABLEAU = "tableau piles"
_OTHERS = {
    "stock": Role.STOCK,
    "waste": Role.WASTE,
    "hole": Role.WASTE,
    "reserve": Role.RESERVE,
    "cells": Role.CELL,
    "foundations": Role.FOUNDATION,
    "foundation": Role.FOUNDATION,
}
_AS_TYPED = str.maketrans("“”\t", '"" ')
_RANK_AS_NUMBER = re.compile(r"^(1[0-3]?)(?![0-9])")


def read_solvitaire(text: str) -> Board:
    """
    >>> read_solvitaire('{"tableau piles": [["7h", "10S"], []], "stock": ["AC"]}').lengths
    [2, 0]
    """
    try:
        parts = json.loads(text.translate(_AS_TYPED), object_pairs_hook=_named_once)
    except json.JSONDecodeError as error:
        raise BadBoard(
            _(
                "The JSON is broken in its line {line}: {problem}.",
                line=error.lineno,
                problem=error.msg.removesuffix(" at"),
            )
        ) from None
    except RecursionError:
        raise BadBoard(_("The JSON is nested too deeply to be a deal.")) from None
    except BadBoard:
        raise
    except ValueError:
        raise BadBoard(_("The JSON has a number where a card belongs.")) from None
    if _TABLEAU not in parts:
        raise BadBoard(
            _("This JSON is not a deal of Solvitaire's: it has no {text}.", text=quoted(_TABLEAU))
        )
    columns = _listed(parts.pop(_TABLEAU), _TABLEAU)
    lines = [[_spot(card) for card in _listed(column, _TABLEAU)] for column in columns]
    if all(spot.face_down for line in lines for spot in line):
        # The whole file is in lower case, which marks nothing.
        lines = [[Spot(spot.card) for spot in line] for line in lines]
    board = Board(lines, Lines.COLUMNS)
    # The hole's card lies on top of any waste.
    for name, value in sorted(parts.items(), reverse=True):
        if name not in _OTHERS:
            raise BadBoard(
                _("{text} is not a part of a deal that can be played here.", text=quoted(name))
            )
        cards = [value] if isinstance(value, str) else _listed(value, name)
        flat = [card for item in cards for card in (item if isinstance(item, list) else [item])]
        board.others.setdefault(_OTHERS[name], []).extend(_spot(card).card for card in flat)
    return board


def _named_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    parts: dict[str, object] = {}
    for key, value in pairs:
        name = " ".join(key.lower().replace("_", " ").split())
        if name in parts:
            raise BadBoard(_("The JSON has {text} twice.", text=quoted(name)))
        parts[name] = value
    return parts


def _listed(value: object, name: str) -> list[object]:
    if not isinstance(value, list):
        if name == _TABLEAU:
            raise BadBoard(_("{text} must be a list of lists of cards.", text=quoted(name)))
        raise BadBoard(_("{text} must be a list of cards.", text=quoted(name)))
    return value


def _spot(value: object) -> Spot:
    if not isinstance(value, str):
        raise BadBoard(_('Each card in the JSON must be in quotes, like "10H".'))
    text = value.strip()
    card = find_card(_RANK_AS_NUMBER.sub(lambda rank: RANKS[int(rank[1]) - 1], text))
    if UNKNOWN.fullmatch(text):
        raise unreadable(text)
    if text and not card:
        raise BadBoard(
            _('{text} in the JSON is not a card. Cards look like "10H".', text=quoted(value))
        )
    return Spot(card, face_down=text[-1:].islower())
