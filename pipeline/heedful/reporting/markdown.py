"""Writing Markdown in which text stays text."""

import re
from collections.abc import Iterable, Sequence


def literal(text: str) -> str:
    """For Markdown. An interval's brackets and an underscore within a word mean nothing there."""
    special = r"[\\`*<>|&~$#!@]|\](?=[(\[:])|(?<![^\W_])_|_(?![^\W_])|^[-+]"
    return re.sub(special, r"\\\g<0>", re.sub(r"\s", " ", text))


def markdown_lines(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    return [f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows]]
