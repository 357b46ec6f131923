"""Sentence attribution, against Captum's `FeatureAblation`."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from captum.attr import FeatureAblation

from benchmarks.contest import GENERATOR, Contest, Match, Run, read, runtime
from heedful.focus.attribution import attribution_job
from heedful.focus.encoding import NO_SENTENCE, Encoded, encode
from heedful.focus.settings import AttributionName, Layout
from heedful.models.generator import Generator
from heedful.runtime.shards import run_job
from heedful.sources.examples import Example


def ours(layout: Layout, method: AttributionName) -> list[Run]:
    job = attribution_job(Generator.load(GENERATOR, runtime()), layout, method)
    return [lambda rows: [each.scores for each in run_job(job, rows, len(rows))]]


def captum(layout: Layout, precision: str, settings: list[tuple[int, str]]) -> list[Run]:
    on = runtime(precision)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(GENERATOR, dtype=on.dtype)
    tokenizer = transformers.AutoTokenizer.from_pretrained(GENERATOR)
    stock = Generator(GENERATOR, model.to(on.device), tokenizer, on)  # only to tokenise alike

    def log_p(ids: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        previous = model.prepare_decoder_input_ids_from_labels(target)
        logits = model(ids, decoder_input_ids=previous, use_cache=False).logits.float()
        return logits.log_softmax(-1).gather(2, target[..., None]).sum(dim=(1, 2))

    def scores(row: Encoded, perturbations: int) -> list[float]:
        ids, owners, target = (
            torch.tensor([each], device=on.device)
            for each in (row.input_ids, row.sentence_of, row.target_ids)
        )
        # Tokens of no sentence are their own baseline, and join a sentence's group.
        free, first = owners == NO_SENTENCE, min(row.sentences())
        found = FeatureAblation(log_p).attribute(
            ids,
            baselines=ids.where(free, tokenizer.pad_token_id),
            feature_mask=owners.clamp(min=first) - first,
            additional_forward_args=target,
            perturbations_per_eval=perturbations,
        )
        return [found[0, row.sentence_of.index(index)].item() for index in row.sentences()]

    @torch.inference_mode()
    def run(perturbations: int, attention: str, examples: list[Example]) -> list[list[float]]:
        model.set_attn_implementation(attention)
        return [scores(row, perturbations) for row in encode(stock, layout, examples)]

    return [partial(run, *each) for each in settings]


def correlated(least: float, one: Any, other: Any) -> tuple[bool, str]:
    found = np.corrcoef(np.concatenate(one), np.concatenate(other))[0, 1]
    return found > least, f"r = {found:.3f}"


def contest(file: str, kind: str, layout: Layout, sizes: tuple[int, int]) -> Contest:
    def rows(data: Path) -> list[Example]:
        return read(data / file, format=kind, where={"split": "test"})

    peers = ("Captum, docs", "Captum, best")
    return Contest(
        rows,
        sizes,
        {
            **{each: partial(ours, layout, each) for each in ("gate-loo", "cross-loo", "loo")},
            "Captum, docs": partial(captum, layout, "fp32", [(1, "sdpa")]),
            "Captum, best": partial(
                captum, layout, "auto", [(4, "sdpa"), (4, "eager"), (32, "sdpa")]
            ),
        },
        [
            # These two are other estimates, which docs/results.md compares on people's highlights.
            Match("gate-loo", peers, partial(correlated, 0)),
            Match("cross-loo", peers, partial(correlated, 0)),
            Match("loo", peers, partial(correlated, 0.99)),
        ],
    )


DIALOGUE = contest(
    "personachat/human_highlights.json.gz",
    "persona-highlights",
    Layout(separator="\n", lowercase=True, max_input_tokens=256, keep="end"),
    (2, 20),
)
NEWS = contest("cnn_dailymail/human_highlights.jsonl.gz", "news-highlights", Layout(), (1, 4))
