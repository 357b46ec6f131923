"""PersonaChat dialogues, and the highlights that Ji et al. collected on them."""

import re
from collections.abc import Iterable, Iterator

from heedful.sources.examples import Example
from heedful.sources.records import Record
from heedful.sources.settings import Source

_PLACEHOLDER = re.compile(r"__ ?silence ?__", re.IGNORECASE)


def parse_dialogue(record: Record, source: Source) -> Iterator[Example]:
    """An example for each turn of the second speaker, who is the one with the persona."""
    persona = _sentences(record.texts("persona", "personality"))
    turns = _turns(record)
    record.require_within("turns", len(turns), "turns")
    history = _sentences(turns)
    for reply in range(1, len(turns), 2):
        if not turns[reply]:
            raise record.error(f"turn {reply + 1} is empty; fill it in or end the dialogue there")
        # With no persona, a reply to the opening placeholder has no input at all.
        if any(sentences := persona + history[:reply]):
            yield Example.of(sentences, _detokenise(turns[reply]), persona_lines=len(persona))


def parse_highlighted_reply(record: Record, source: Source) -> Iterator[Example]:
    persona, history = record.texts("persona_splits"), record.texts("utterance_history")
    highlights = record.indices("persona_highlight_index", persona) + tuple(
        len(persona) + index for index in record.indices("utterance_highlight_index", history)
    )
    target = _detokenise(record.text("response"))
    yield Example.of(_sentences(persona + history), target, highlights, persona_lines=len(persona))


def _turns(record: Record) -> tuple[str, ...]:
    if "utterances" not in record.fields or not record.listed("utterances"):
        return record.texts("turns")
    # The Hub's copy repeats the history at every turn, and the last candidate is the reply.
    last = Record.of(record.place, record.listed("utterances")[-1], {})
    return last.texts("history") + last.texts("candidates")[-1:]


def _sentences(texts: Iterable[str]) -> tuple[str, ...]:
    """The opening placeholder becomes an empty sentence: it has no tokens, and indices hold."""
    return tuple("" if _PLACEHOLDER.fullmatch(text) else _detokenise(text) for text in texts)


def _detokenise(text: str) -> str:
    """The training dialogues put a space before punctuation, and the highlighted set does not."""
    return re.sub(r" (?=[.,!?;:](?: |$))", "", " ".join(text.split()))
