"""Examples for focus control: sentences, a target and, optionally, highlights."""

from dataclasses import dataclass

from heedful.sources.identity import content_id


@dataclass(frozen=True)
class Example:
    id: str
    group_id: str  # shared by the examples that have the same sentences
    sentences: tuple[str, ...]
    target: str
    highlights: tuple[int, ...]  # the sentences that are highlighted, in whole or in part
    # (sentence, start, end) in characters. Of a sentence that has any, only these are highlighted.
    phrases: tuple[tuple[int, ...], ...]
    persona_lines: int  # in dialogue, how many of the first sentences are the persona

    @classmethod
    def of(
        cls,
        sentences: tuple[str, ...],
        target: str,
        highlights: tuple[int, ...] = (),
        phrases: tuple[tuple[int, ...], ...] = (),
        persona_lines: int = 0,
    ) -> Example:
        marked = tuple(sorted({*highlights, *(phrase[0] for phrase in phrases)}))
        row_id = content_id(sentences, target, marked, persona_lines, *phrases)
        return cls(row_id, content_id(sentences), sentences, target, marked, phrases, persona_lines)

    def spans(self, sentence: int) -> list[tuple[int, int]]:
        """The highlighted (start, end) characters of one of the `highlights`."""
        phrases = [(start, end) for index, start, end in self.phrases if index == sentence]
        return phrases or [(0, len(self.sentences[sentence]))]

    def pieces(self, sentence: int) -> list[tuple[str, bool]]:
        """A sentence's text in order, with whether each part is highlighted."""
        text, pieces, done = self.sentences[sentence], list[tuple[str, bool]](), 0
        for start, end in self.spans(sentence) if sentence in self.highlights else ():
            start, end = max(start, done), min(max(end, done), len(text.rstrip()))
            pieces += [(text[done:start], False), (text[start:end], True)]
            done = end
        return [piece for piece in (*pieces, (text[done:], False)) if piece[0]]
