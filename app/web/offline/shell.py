"""One shell for every table page, and the parts in which the variants differ.

The shell is whatever their pages share, so the table's templates need not know of it.
"""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import reduce
from typing import TypedDict


class Tables(TypedDict):
    """A variant's page is its first part, the shell's first piece, its second part, and so on."""

    shell: list[str]
    parts: list[str]
    variants: dict[str, list[int]]


def factor(pages: Mapping[str, str]) -> Tables:
    """
    >>> factor({"a": "<p>\\nA\\n</p>", "b": "<p>\\nB\\n</p>"})["parts"]
    ['', 'A\\n', 'B\\n']
    """
    lines = {variant: page.splitlines(keepends=True) for variant, page in pages.items()}
    shared = reduce(_shared_lines, lines.values())
    gaps = {variant: list(_gaps(page, shared)) for variant, page in lines.items()}
    slots = [at for at in range(len(shared) + 1) if not at or any(g[at] for g in gaps.values())]
    parts: dict[str, int] = {}
    variants = {
        variant: [parts.setdefault(own[at], len(parts)) for at in slots]
        for variant, own in gaps.items()
    }
    shell = ["".join(shared[at:end]) for at, end in zip(slots, [*slots[1:], None], strict=True)]
    return Tables(shell=shell, parts=list(parts), variants=variants)


def _shared_lines(one: list[str], other: list[str]) -> list[str]:
    blocks = SequenceMatcher(a=one, b=other, autojunk=False).get_matching_blocks()
    return [line for at, _, size in blocks for line in one[at : at + size]]


def _gaps(page: list[str], shared: Sequence[str]) -> Iterator[str]:
    """What the page has before each shared line, and after the last."""
    start = 0
    for line in shared:
        end = page.index(line, start)
        yield "".join(page[start:end])
        start = end + 1
    yield "".join(page[start:])
