"""The baselines that only rewrite the input, each for a model fine-tuned on such inputs."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from heedful.errors import InputError
from heedful.focus.encoding import NO_SENTENCE, Encoded
from heedful.focus.settings import BaselineName, Keywords, Layout, cased
from heedful.models.generator import Generator
from heedful.models.tokens import tokenize
from heedful.sources.examples import Example

KEYWORD_TOKENS = 32
_PADDED_SHARE = (0.3, 0.5)


@dataclass(frozen=True)
class Baseline:
    training: Callable[[Example, Encoded, random.Random], Encoded]
    evaluation: Callable[[Example, Encoded], Encoded]


def vanilla(generator: Generator, layout: Layout, settings: Keywords | None) -> Baseline:
    """Highlights are ignored."""
    return Baseline(lambda example, row, rng: row, lambda example, row: row.highlight(()))


def padding(generator: Generator, layout: Layout, settings: Keywords | None) -> Baseline:
    """All text but the highlights is padded over; in training, 30 to 50% of the sentences."""
    pad_id = generator.blank_id

    def training(example: Example, row: Encoded, rng: random.Random) -> Encoded:
        sentences = row.sentences()
        hidden = rng.sample(sentences, round(rng.uniform(*_PADDED_SHARE) * len(sentences)))
        return row.pad_over(row.positions(hidden), pad_id)

    def evaluation(example: Example, row: Encoded) -> Encoded:
        # If the cut took every highlight, the model still gets an input, as other methods do.
        hidden = row.positions(row.sentences()) - row.highlighted if row.highlighted else ()
        return row.pad_over(hidden, pad_id)

    return Baseline(training, evaluation)


def keywords(generator: Generator, layout: Layout, settings: Keywords | None) -> Baseline:
    """Key phrases of the highlights are put before the input; in training, those of the target."""
    assert settings is not None
    try:
        from yake import KeywordExtractor
    except ImportError:
        raise InputError(
            "the `keywords` baseline needs YAKE, which is under the AGPL: pip install yake"
        ) from None
    if layout.max_input_tokens + KEYWORD_TOKENS > generator.window:
        raise InputError(
            f"`keywords` adds up to {KEYWORD_TOKENS} tokens to an input; lower `max_input_tokens`"
            f" to {generator.window - KEYWORD_TOKENS}"
        )
    extractor = KeywordExtractor(lan="en", n=settings.max_words, top=settings.count)
    tokens = partial(tokenize, generator.tokenizer, add_special_tokens=False)

    def with_keywords(row: Encoded, text: str) -> Encoded:
        phrases = "; ".join(phrase for phrase, _ in extractor.extract_keywords(cased(layout, text)))
        ids = tokens(text=[f"{phrases} |"])[0]["input_ids"][-KEYWORD_TOKENS:]
        # They go in after the cut, so that this method sees as much text as the others.
        at = min(row.positions(row.sentences()))
        return Encoded(
            (*row.input_ids[:at], *ids, *row.input_ids[at:]),
            (*row.sentence_of[:at], *[NO_SENTENCE] * len(ids), *row.sentence_of[at:]),
            row.target_ids,
        )

    def evaluation(example: Example, row: Encoded) -> Encoded:
        marked = [
            example.sentences[index][start:end]
            for index in row.highlighted_sentences()
            for start, end in example.spans(index)
        ]
        return with_keywords(row, " ".join(marked))

    return Baseline(lambda example, row, rng: with_keywords(row, example.target), evaluation)


BASELINES: dict[BaselineName, Callable[[Generator, Layout, Keywords | None], Baseline]] = {
    "vanilla": vanilla,
    "padding": padding,
    "keywords": keywords,
}
