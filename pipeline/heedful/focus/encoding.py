"""Sentences as tokens, with the sentence that each token belongs to."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import torch

from heedful.errors import InputError
from heedful.focus.prompts import tokenize_task
from heedful.focus.settings import Layout, cased
from heedful.models.generator import NO_TARGET, Generator
from heedful.runtime.batching import pad
from heedful.sources.examples import Example

NO_SENTENCE = -1

Span = tuple[int, int]  # start and end, in characters


@dataclass(frozen=True)
class Encoded:
    input_ids: tuple[int, ...]
    sentence_of: tuple[int, ...]  # for each input token
    target_ids: tuple[int, ...]
    highlighted: frozenset[int] = frozenset()  # token positions
    cut: int = 0  # how many of the input's tokens did not fit

    def size(self) -> int:
        return len(self.input_ids) + len(self.target_ids)

    def prompt(self) -> Encoded:
        return replace(self, target_ids=())

    def sentences(self) -> list[int]:
        """The sentences that have tokens: not the empty ones, nor those that were cut."""
        return sorted(set(self.sentence_of) - {NO_SENTENCE})

    def highlighted_sentences(self) -> list[int]:
        return sorted({self.sentence_of[at] for at in self.highlighted})

    def positions(self, sentences: Collection[int]) -> frozenset[int]:
        return frozenset(at for at, owner in enumerate(self.sentence_of) if owner in sentences)

    def highlight(self, sentences: Collection[int]) -> Encoded:
        return replace(self, highlighted=self.positions(sentences))

    def pad_over(self, positions: Collection[int], pad_id: int) -> Encoded:
        """Replace these tokens. Length and positions stay, and the pads are attended to."""
        ids = tuple(pad_id if at in positions else id_ for at, id_ in enumerate(self.input_ids))
        return replace(self, input_ids=ids)


@dataclass(frozen=True)
class Batch:
    input_ids: torch.Tensor  # [rows, tokens]
    attention_mask: torch.Tensor  # [rows, tokens]
    highlighted: torch.Tensor  # [rows, tokens], bool
    targets: torch.Tensor  # [rows, steps]

    @classmethod
    def of(cls, generator: Generator, rows: Sequence[Encoded]) -> Batch:
        marks = [[at in row.highlighted for at in range(len(row.input_ids))] for row in rows]
        return cls(
            generator.pad_inputs([row.input_ids for row in rows], generator.pad_id),
            generator.pad_inputs([[1] * len(row.input_ids) for row in rows], 0),
            generator.pad_inputs(marks, 0).bool(),
            pad([row.target_ids for row in rows], NO_TARGET, generator.runtime.device),
        )

    def log_likelihood(self, generator: Generator, copies: int = 1) -> torch.Tensor:
        """Each run of `copies` rows must differ only in their targets: its input is read once."""
        memory = generator.structure.encode(self.input_ids[::copies], self.attention_mask[::copies])
        return generator.log_likelihood(memory, self.attention_mask, self.targets)


def require_room(generator: Generator, input_tokens: int, target_tokens: int) -> None:
    both = (input_tokens, target_tokens)
    if (needed := sum(both) if generator.decoder_only else max(both)) > generator.window:
        raise InputError(
            f"{input_tokens} tokens in and {target_tokens} out need a window of {needed}, but"
            f" {generator.name} takes {generator.window}; lower the limit on one of them"
        )


def encode(generator: Generator, layout: Layout, examples: Sequence[Example]) -> list[Encoded]:
    """Tokenise each input whole, and cut it without looking at its highlights."""
    require_room(generator, layout.max_input_tokens, layout.max_target_tokens)
    if not examples:
        return []
    joined = [_join(layout, example.sentences) for example in examples]
    inputs, targets = tokenize_task(
        generator,
        layout,
        [text for text, _ in joined],
        [cased(layout, example.target) for example in examples],
    )
    rows = []
    for example, (_, spans), tokens, target in zip(examples, joined, inputs, targets, strict=True):
        offsets = tokens["offset_mapping"]
        owners, marks = _owners(offsets, spans), _marks(layout, example, spans)
        kept = _kept_positions(layout, owners, example)
        highlighted = frozenset(
            position
            for position, at in enumerate(kept)
            for start, end in marks.get(owners[at], ())
            if offsets[at][0] < end and start < offsets[at][1]
        )
        ids, sentence_of = ([each[at] for at in kept] for each in (tokens["input_ids"], owners))
        cut = len(owners) - len(kept)
        rows.append(Encoded(tuple(ids), tuple(sentence_of), tuple(target), highlighted, cut))
    return rows


def _join(layout: Layout, sentences: Sequence[str]) -> tuple[str, dict[int, Span]]:
    """The input text, and where each sentence that is not empty stands in it.

    Space that a sentence ends with, such as a line break, takes the place of the separator.
    """
    pieces, end, gap = [layout.prefix], len(layout.prefix), ""
    spans: dict[int, Span] = {}
    for index, sentence in enumerate(sentences):
        if words := sentence.rstrip():
            pieces += [gap, shown := cased(layout, words)]
            spans[index] = (end + len(gap), end := end + len(gap) + len(shown))
            gap = sentence[len(words) :] or layout.separator
    return "".join(pieces), spans


def _owners(offsets: Sequence[Span], spans: dict[int, Span]) -> list[int]:
    """A token belongs to the sentence that holds its last character: its first may be a space."""
    indices, owners = list(spans), []
    for _, end in offsets:
        found = bisect_right(indices, end - 1, key=lambda index: spans[index][0]) - 1
        inside = found >= 0 and end <= spans[indices[found]][1]
        owners.append(indices[found] if inside else NO_SENTENCE)
    return owners


def _marks(layout: Layout, example: Example, spans: dict[int, Span]) -> dict[int, list[Span]]:
    """For each highlighted sentence, where its highlights stand in the input text."""

    def moved(index: int, at: int) -> int:
        # Lower-casing can change the length of a text.
        return spans[index][0] + len(cased(layout, example.sentences[index][:at]))

    return {
        index: [(moved(index, start), moved(index, end)) for start, end in example.spans(index)]
        for index in spans.keys() & example.highlights
    }


def _kept_positions(layout: Layout, owners: Sequence[int], example: Example) -> list[int]:
    """Cut the text at one end. The prefix and the special tokens around it stay."""
    inside = [at for at, owner in enumerate(owners) if owner != NO_SENTENCE]
    body = range(inside[0], inside[-1] + 1) if inside else range(0)
    excess = max(0, len(owners) - layout.max_input_tokens)
    if excess >= len(body):
        raise InputError(
            f"none of the text of the example with target {example.target!r:.60} reaches the"
            " model; give it sentences, or raise `max_input_tokens` above the prefix's length"
        )
    cut = body[:excess] if layout.keep == "end" else body[len(body) - excess :]
    return [at for at in range(len(owners)) if at not in cut]
