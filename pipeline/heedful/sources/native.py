"""Two corpora's own text layouts, as the rows that their Hub copies have."""

import re
from collections.abc import Iterator
from typing import Any

from heedful.errors import InputError

_NUMBERED = re.compile(r"\s*([0-9]{1,9}) (.*)")
_PERSONA = re.compile(r"(your|partner's) persona: ?(.*)")


def is_parlai(text: str) -> bool:
    return text.lstrip().startswith("1 ")


def parlai_dialogues(name: object, text: str) -> Iterator[tuple[str, object]]:
    """Lines are numbered from 1 in each dialogue. A turn's reward and candidates are ignored."""
    dialogues: dict[str, Any] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        if not (found := _NUMBERED.fullmatch(line)):
            raise InputError(f"{name}, line {number}: a line of ParlAI text starts with its number")
        if found[1] == "1" or not dialogues:
            dialogue = dialogues[f"line {number}"] = {"persona": [], "turns": []}
        if persona := _PERSONA.fullmatch(found[2]):
            dialogue["persona"] += [persona[2]] * (persona[1] == "your")
        elif len(turns := found[2].split("\t")[:2]) == 2:
            dialogue["turns"] += turns
        else:
            raise InputError(f"{name}, line {number}: expected a turn, a tab and the reply")
    yield from dialogues.items()


def story(text: str) -> dict[str, str]:
    """A CNN/DailyMail article, and then each line of its summary after an `@highlight`."""
    article, *highlights = re.split(r"(?m)^[ \t]*@highlight[ \t]*$", text)
    return {"article": article, "highlights": "\n".join(map(str.strip, highlights))}
