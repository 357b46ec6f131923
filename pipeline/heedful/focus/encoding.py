"""Sentences as tokens, with the sentence that each token belongs to."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import torch

from heedful.errors import InputError
from heedful.focus.settings import Layout
from heedful.models.generator import NO_TARGET, Generator
from heedful.models.tokens import tokenize
from heedful.runtime.batching import pad
from heedful.sources.examples import Example

NO_SENTENCE = -1


@dataclass(frozen=True)
class Encoded:
    input_ids: tuple[int, ...]
    sentence_of: tuple[int, ...]  # for each input token
    target_ids: tuple[int, ...]
    highlighted: frozenset[int] = frozenset()  # token positions

    def size(self) -> int:
        return len(self.input_ids) + len(self.target_ids)

    def sentences(self) -> list[int]:
        """The sentences that have tokens: not the empty ones, nor those that were cut."""
        return sorted(set(self.sentence_of) - {NO_SENTENCE})

    def positions(self, sentences: Collection[int]) -> frozenset[int]:
        return frozenset(at for at, owner in enumerate(self.sentence_of) if owner in sentences)

    def highlight(self, sentences: Collection[int]) -> "Encoded":
        return replace(self, highlighted=self.positions(sentences))

    def pad_over(self, sentences: Collection[int], pad_id: int) -> "Encoded":
        """Replace these sentences' tokens. Length and positions stay, and pads are attended to."""
        hidden = self.positions(sentences)
        ids = tuple(pad_id if at in hidden else id_ for at, id_ in enumerate(self.input_ids))
        return replace(self, input_ids=ids)


@dataclass(frozen=True)
class Batch:
    input_ids: torch.Tensor  # [rows, tokens]
    attention_mask: torch.Tensor  # [rows, tokens]
    highlighted: torch.Tensor  # [rows, tokens], bool
    targets: torch.Tensor  # [rows, steps]

    @classmethod
    def of(cls, generator: Generator, rows: Sequence[Encoded]) -> "Batch":
        device = generator.runtime.device
        marks = [[at in row.highlighted for at in range(len(row.input_ids))] for row in rows]
        return cls(
            pad([row.input_ids for row in rows], generator.tokenizer.pad_token_id, device),
            pad([[1] * len(row.input_ids) for row in rows], 0, device),
            pad(marks, 0, device).bool(),
            pad([row.target_ids for row in rows], NO_TARGET, device),
        )


def encode(generator: Generator, layout: Layout, examples: Sequence[Example]) -> list[Encoded]:
    """Tokenise each input whole, and cut it without looking at its highlights."""
    if (longest := max(layout.max_input_tokens, layout.max_target_tokens)) > generator.window:
        raise InputError(
            f"the layout allows {longest} tokens, but {generator.name} takes {generator.window};"
            " lower `max_input_tokens` or `max_target_tokens`"
        )
    if not examples:
        return []
    joined = [_join(layout, example.sentences) for example in examples]
    inputs = tokenize(
        generator.tokenizer, text=[text for text, _ in joined], return_offsets_mapping=True
    )
    targets = tokenize(
        generator.tokenizer,
        text_target=[_cased(layout, example.target) for example in examples],
        truncation=True,
        max_length=layout.max_target_tokens,
    )
    rows = []
    for example, (_, spans), tokens, target in zip(examples, joined, inputs, targets, strict=True):
        owners = _owners(tokens["offset_mapping"], spans)
        kept = _kept_positions(layout, owners, example)
        row = Encoded(
            tuple(tokens["input_ids"][at] for at in kept),
            tuple(owners[at] for at in kept),
            tuple(target["input_ids"]),
        )
        rows.append(row.highlight(example.highlights))
    return rows


def _cased(layout: Layout, text: str) -> str:
    return text.lower() if layout.lowercase else text


def _join(layout: Layout, sentences: Sequence[str]) -> tuple[str, list[tuple[int, int, int]]]:
    """The input text, and (start, end, index) for each sentence that is not empty."""
    text = layout.prefix
    spans: list[tuple[int, int, int]] = []
    for index, sentence in enumerate(sentences):
        if sentence := _cased(layout, sentence.strip()):
            text += layout.separator if spans else ""
            spans.append((len(text), len(text) + len(sentence), index))
            text += sentence
    return text, spans


def _owners(offsets: Sequence[tuple[int, int]], spans: Sequence[tuple[int, int, int]]) -> list[int]:
    """A token belongs to the sentence that holds its last character: its first may be a space."""
    owners = []
    for _, end in offsets:
        found = bisect_right(spans, end - 1, key=lambda span: span[0]) - 1
        owners.append(spans[found][2] if found >= 0 and end <= spans[found][1] else NO_SENTENCE)
    return owners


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
