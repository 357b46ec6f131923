"""Beam search on news, against transformers' `generate`."""

from functools import partial
from pathlib import Path

import torch
import transformers

from benchmarks.contest import GENERATOR, Contest, Match, Run, read, runtime
from heedful.focus.encoding import encode
from heedful.focus.generation import generate
from heedful.focus.likelihood import no_control
from heedful.focus.settings import Decoding, Layout
from heedful.focus.vectors import FocusVectors
from heedful.models.generator import Generator
from heedful.sources.examples import Example

LAYOUT = Layout(max_input_tokens=768)
DECODING = Decoding(beams=4, min_tokens=60, max_tokens=60, no_repeat_ngram=3)


def ours(precision: str, steered: bool) -> list[Run]:
    generator = Generator.load(GENERATOR, runtime(precision))
    vectors = FocusVectors(generator)
    vectors.blend(1, 1e-6)  # all the work of `focus-plus`, toward the same text
    control = vectors.steer if steered else no_control
    return [lambda rows: generate(generator, encode(generator, LAYOUT, rows), DECODING, control)]


def stock(precision: str, settings: list[tuple[int, str]]) -> list[Run]:
    on = runtime(precision)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(GENERATOR, dtype=on.dtype)
    tokenizer = transformers.AutoTokenizer.from_pretrained(GENERATOR)
    model.to(on.device).generation_config.update(forced_eos_token_id=None)

    @torch.inference_mode()
    def run(size: int, attention: str, examples: list[Example]) -> list[str]:
        model.set_attn_implementation(attention)
        texts = [" ".join(each.sentences) for each in examples]
        ordered, found = sorted(texts, key=len), dict[str, str]()
        for some in (ordered[start : start + size] for start in range(0, len(texts), size)):
            inputs = tokenizer(
                some, truncation=True, max_length=LAYOUT.max_input_tokens, padding=True
            )
            output = model.generate(
                **inputs.convert_to_tensors("pt").to(on.device),
                num_beams=DECODING.beams,
                min_new_tokens=DECODING.min_tokens,
                max_new_tokens=DECODING.max_tokens,
                no_repeat_ngram_size=DECODING.no_repeat_ngram,
            )
            found.update(
                zip(some, tokenizer.batch_decode(output, skip_special_tokens=True), strict=True)
            )
        return [found[text].strip() for text in texts]

    return [partial(run, *each) for each in settings]


def same(least: float, one: list[str], other: list[str]) -> tuple[bool, str]:
    count = sum(a == b for a, b in zip(one, other, strict=True))
    return count >= least * len(one), f"{count} of {len(one)} texts equal"


def rows(data: Path) -> list[Example]:
    file = data / "cnn_dailymail/human_highlights.jsonl.gz"
    return read(file, format="news-highlights", where={"split": "test"})


NEWS = Contest(
    rows,
    (1, 8),
    {
        "plain": partial(ours, "auto", steered=False),
        "steered": partial(ours, "auto", steered=True),
        "plain, fp32": partial(ours, "fp32", steered=False),
        "generate, docs": partial(stock, "fp32", [(8, "sdpa")]),
        "generate, best": partial(stock, "auto", [(2, "sdpa"), (2, "eager"), (8, "eager")]),
    },
    [
        # In bf16, rounding may tip a close choice of beam.
        Match("plain", ("generate, docs", "generate, best"), partial(same, 0.5)),
        Match("steered", ("generate, docs", "generate, best"), partial(same, 0.5)),
        Match("plain, fp32", ("generate, docs",), partial(same, 1)),
    ],
)
