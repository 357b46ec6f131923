import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from heedful.errors import InputError
from heedful.sources.marks import as_marked, parse_marked


def marked_parts(text):
    found = parse_marked(text)
    return [found.sentences[at][a:b].strip() for at in found.highlights for a, b in found.spans(at)]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("It rained. [[It rained.]] We left.", ["It rained."]),
        ("It [[rained. We]] left. [[Good]] [[news]].", ["rained.", "We", "Good", "news"]),
        ("[[One. Two.\n\nThree.]]", ["One.", "Two.", "Three."]),
        ("[[[1] See [2]]] and a[b[0]].", ["[1] See [2]"]),
        (r"Use \[[this]] link.", []),
        ("你好。[[今天下雨了。]]再见。", ["今天下雨了。"]),
    ],
)
def test_marks_hold_what_stands_between_them(text, parts):
    assert marked_parts(text) == parts
    assert marked_parts(as_marked(parse_marked(text))) == parts


def test_only_the_marked_copy_is_highlighted_and_line_breaks_stay():
    found = parse_marked("It rained.\n\n[[It rained.]] We left.")
    assert found.sentences == ("It rained.\n\n", "It rained.", "We left.")
    assert (found.highlights, found.phrases) == ((1,), ())


@pytest.mark.parametrize("text", ["a [[b", "[[a [[b]] c]]", "a [[ ]] b", "[[]]", " \n"])
def test_broken_marks_are_refused(text):
    with pytest.raises(InputError, match=r"not closed|empty"):
        parse_marked(text)


PIECES = [
    "[[",
    "]]",
    "[",
    "]",
    "\\",
    "a",
    "B",
    ". ",
    "。",
    "\n",
    "\r",
    " ",
    '"',
    "\u2028",
    "😀",
    "\0",
]


@given(st.lists(st.sampled_from(PIECES), max_size=24).map("".join) | st.text())
@example("a\x1c\nb")
def test_any_text_is_refused_or_keeps_every_character_but_its_marks(text):
    try:
        found = parse_marked(text)
    except InputError:
        return

    def letters(some):
        return [each for each in some if not each.isspace() and each not in "[]\\"]

    assert letters("".join(found.sentences)) == letters(text)
    assert all(0 <= start < end <= len(found.sentences[at]) for at, start, end in found.phrases)
