"""Text with [[highlights]], as sentences."""

import re
from bisect import bisect_left, bisect_right
from io import StringIO
from operator import itemgetter

from heedful.errors import InputError
from heedful.sources.examples import Example
from heedful.sources.limits import require_within
from heedful.sources.sentences import sentence_spans

# In `[[[1] a [2]]]` the outer brackets are the marks.
_MARKS = re.compile(r"\\\[\[|\[\[|\]\](?!\])")


def parse_marked(text: str, target: str = "") -> Example:
    """A mark may hold part of a sentence, or several. `\\[[` stands for two brackets."""
    require_within("the text", len(text), "characters")
    plain, marks = _unmarked(text)
    require_within("the text", len(marks), "highlights")
    spans = sentence_spans(plain)
    require_within("the text", len(spans), "sentences")
    if not spans:
        raise InputError("the text is empty")
    sentences, whole, phrases = [], [], []
    for index, (start, end) in enumerate(spans):
        gap = plain[end : spans[index + 1][0]] if index + 1 < len(spans) else ""
        # Line breaks are kept, since a prompt's layout can matter.
        sentences.append(plain[start:end] + (gap if gap.strip(" ") else ""))
        begun = bisect_left(marks, end, key=itemgetter(0))
        for first, last in marks[bisect_right(marks, start, key=itemgetter(1)) : begun]:
            if first <= start and end <= last:
                whole.append(index)
            else:
                phrases.append((index, max(first, start) - start, min(last, end) - start))
    return Example.of(tuple(sentences), target, tuple(whole), tuple(phrases))


def as_marked(example: Example) -> str:
    """The inverse of `parse_marked`, up to spacing."""
    text = ""
    for index, sentence in enumerate(example.sentences):
        for piece, marked in example.pieces(index):
            text += ("[[{}]]" if marked else "{}").format(piece.replace("[[", "\\[["))
        text += " " * bool(sentence[-1:].strip())
    return text.strip()


def _unmarked(text: str) -> tuple[str, list[tuple[int, int]]]:
    plain, marks, at = StringIO(newline=""), list[tuple[int, int]](), 0
    opened: tuple[int, int] | None = None  # in the plain text, and in the given one
    for found in _MARKS.finditer(text):
        plain.write(text[at : found.start()])
        at = found.end()
        if found[0] == "[[":
            if opened:
                break
            opened = (plain.tell(), found.start())
        elif found[0] == "]]" and opened:
            if not text[opened[1] + 2 : found.start()].strip():
                raise InputError(f"the highlight at {text[opened[1] :]!r:.40} is empty; remove it")
            marks.append((opened[0], plain.tell()))
            opened = None
        else:
            plain.write(found[0].removeprefix("\\"))
    if opened:
        raise InputError(
            f"the highlight at {text[opened[1] :]!r:.40} is not closed; end it with ]], or write"
            " \\[[ for plain brackets"
        )
    return plain.getvalue() + text[at:], marks
