"""Real checkpoints from the Hub, at the precision that this machine would use."""

from dataclasses import replace

import pytest
import torch

import heedful
import tiny
from heedful.focus.attribution import attribution_job
from heedful.focus.bertscore import bertscore
from heedful.focus.encoding import Batch, encode
from heedful.focus.settings import Layout
from heedful.focus.vectors import FocusVectors
from heedful.models.classifier import Classifier
from heedful.models.encoder import Encoder
from heedful.models.generator import Generator
from heedful.order.acceptance import outcomes
from heedful.order.permutations import permute_pair
from heedful.order.prediction import prediction_job
from heedful.order.settings import Permutations
from heedful.runtime.device import Runtime
from heedful.runtime.settings import RuntimeSettings
from heedful.sources.examples import Example
from heedful.sources.pairs import Pair

pytestmark = pytest.mark.slow

SENTENCES = ("I keep bees.", "My sister repairs old violins.", "It rained all week.")


@pytest.fixture(
    scope="module",
    params=[
        "google-t5/t5-small",
        "facebook/bart-base",
        "openai-community/gpt2",
        "HuggingFaceTB/SmolLM2-135M-Instruct",
    ],
)
def real(request):
    return Generator.load(request.param, Runtime.pick(RuntimeSettings()))


@pytest.mark.parametrize("method", ["loo", "cross-loo"])
def test_leave_one_out_finds_the_sentence_that_was_copied(real, method):
    examples = [Example.of(SENTENCES, sentence) for sentence in SENTENCES]
    found = attribution_job(real, Layout(), method).compute(examples)
    assert [each.top(1) for each in found] == [(0,), (1,), (2,)]


def test_awkward_text_maps_to_its_own_sentence(real):
    sentences = ("Café’s  </s> 😀", "你好 <pad>", "plain words")
    (row,) = encode(real, Layout(prefix="reply: "), [Example.of(sentences, "ok")])
    special = set(real.tokenizer.all_special_ids) - {real.tokenizer.unk_token_id}
    assert not special & {row.input_ids[at] for at in row.positions({0, 1, 2})}
    last = [row.input_ids[at] for at in sorted(row.positions({2}))]
    assert real.tokenizer.decode(last).strip() == "plain words"


@torch.inference_mode()  # as in use: a pass that needs gradients runs on other kernels
def test_no_highlight_leaves_the_logits_bit_for_bit(real):
    vectors = FocusVectors(real)
    vectors.scale.data *= 1.5
    batch = Batch.of(real, encode(real, Layout(), [Example.of(SENTENCES, "Bees are fine.")]))

    def plain(batch):
        memory = real.structure.encode(batch.input_ids, batch.attention_mask)
        return real.target_logits(memory, batch.attention_mask, batch.targets)

    def logits(batch):
        with vectors.steer(real, batch.highlighted):
            return plain(batch)

    base = plain(batch)
    assert torch.equal(logits(batch), base)
    assert not torch.equal(logits(replace(batch, highlighted=batch.attention_mask.bool())), base)


def test_a_real_classifier_s_labels_are_matched_by_name():
    name = "cross-encoder/nli-MiniLM2-L6-H768"
    job = prediction_job(Classifier.load(name, Runtime.pick(RuntimeSettings())), 0, cue_free=False)
    rows = [
        permute_pair(Pair.of(**row), Permutations(count=1), 0)
        for row in tiny.sample("nli_test.jsonl")
    ]
    right = [outcome.correct for _, outcome in outcomes(job.compute(rows))]
    assert sum(right) / len(right) > 2 / 3  # which two swapped labels could hardly reach


def test_bertscore_equals_the_bert_score_package_s(runtime):
    """The values are those of bert-score 0.3.13 under transformers 4.46.3, but for the last."""
    expected = {
        (
            "The vote passed after a long night.",
            "After a long night, the bill was approved.",
        ): 0.933998,
        ("i have a siamese cat.", "do you like dogs?"): 0.858471,
        ("Café prices rose 5%.", "Café prices rose 5%."): 1,
        ("Turnout was the lowest since 1990. Counting ended at dawn.", "Low turnout."): 0.886784,
        ("Nothing was said.", ""): 0,
    }
    encoder = Encoder.load("FacebookAI/roberta-large", runtime)
    assert bertscore(encoder, 17, list(expected)) == pytest.approx([*expected.values()], abs=1e-4)


def test_a_steered_stock_summariser_starts_its_first_word_once():
    text = "The vote passed. [[Turnout was the lowest since 1990.]] Counting ended at dawn."
    words = heedful.generate("facebook/bart-large-cnn", text).split()
    assert "Turnout" in words
    assert set(words) < set(text.replace("[[", "").replace("]]", "").split())
