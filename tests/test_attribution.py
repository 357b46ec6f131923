"""Each method against a slow, independent way to the same numbers, on every architecture."""

import pytest
import torch
import transformers
from captum.attr import FeatureAblation

from chats import EXAMPLES, LAYOUT, encoder_decoders, stock_log_likelihood
from heedful.focus.agreement import MODEL_FREE, agreement_ratios
from heedful.focus.annotation import annotate
from heedful.focus.attribution import METHODS, attribution_job
from heedful.focus.encoding import encode
from heedful.focus.ranking import Attribution
from heedful.focus.settings import HighlightCount
from heedful.sources.examples import Example


def by_sentence(row, token_scores):
    owners = torch.tensor(row.sentence_of)
    return [token_scores[owners == index].sum().item() for index in row.sentences()]


def check(generator, rows, method, slow, tolerance=1e-3):
    for row, scores in zip(rows, METHODS[method](generator, rows), strict=True):
        assert scores == pytest.approx(slow(row), abs=tolerance, rel=tolerance)


@pytest.fixture
def eager(generator):
    load = transformers.AutoModelForSeq2SeqLM.from_pretrained
    return load(generator.name, attn_implementation="eager")


def forward(model, row, **options):
    options.setdefault("input_ids", torch.tensor([row.input_ids]))
    output = model(labels=torch.tensor([row.target_ids]), **options)
    return -output.loss * len(row.target_ids), output


def test_empty_sentences_are_skipped_with_indices_kept(generator):
    found = attribution_job(generator, LAYOUT, "loo").compute(EXAMPLES)
    assert [each.sentence_indices for each in found] == [(0, 2, 3), (0, 2, 3), (0,)]


def test_loo_equals_captum_s_feature_ablation(generator, rows):
    def slow(row):
        ablation = FeatureAblation(
            lambda ids: torch.tensor(
                [stock_log_likelihood(generator, ids[0].tolist(), row.target_ids)]
            )
        )
        scores = ablation.attribute(
            torch.tensor([row.input_ids]),
            baselines=generator.blank_id,
            feature_mask=torch.tensor([row.sentence_of]) + 1,
        )
        return [scores[0, row.sentence_of.index(index)].item() for index in row.sentences()]

    check(generator, rows, "loo", slow)


@encoder_decoders
def test_cross_loo_equals_dropping_the_sentence_s_encoder_states(generator, rows, eager):
    def slow(row):
        whole, output = forward(eager, row)
        kept = [
            output.encoder_last_hidden_state[:, torch.tensor(row.sentence_of) != index]
            for index in row.sentences()
        ]
        without = [forward(eager, row, input_ids=None, encoder_outputs=(k,))[0] for k in kept]
        return [(whole - each).item() for each in without]

    check(generator, rows, "cross-loo", slow)


@encoder_decoders
def test_attention_equals_the_eager_model_s_weights(generator, rows, eager):
    def slow(row):
        layers = forward(eager, row, output_attentions=True)[1].cross_attentions
        return by_sentence(row, torch.cat(layers).sum(dim=(0, 1, 2)))

    check(generator, rows, "attention", slow)


@encoder_decoders
def test_the_gradient_methods_equal_autograd_through_inputs_embeds(generator, rows, eager):
    def gradients(row):
        table = eager.get_encoder().get_input_embeddings()
        embeddings = table(torch.tensor([row.input_ids])).detach().requires_grad_()
        log_p, _ = forward(eager, row, input_ids=None, inputs_embeds=embeddings)
        return torch.autograd.grad(log_p, embeddings)[0][0], embeddings[0]

    check(generator, rows, "grad-norm", lambda row: by_sentence(row, gradients(row)[0].norm(dim=1)))
    check(generator, rows, "grad-input", lambda row: by_sentence(row, torch.mul(*gradients(row))))


@encoder_decoders
def test_gate_is_the_slope_of_the_likelihood_in_an_attention_bias(generator, rows, eager):
    def slow(row):
        states = forward(eager, row)[1].encoder_last_hidden_state
        bias = torch.zeros(1, 1, 1, len(row.input_ids), requires_grad=True)
        log_p, _ = forward(
            eager, row, input_ids=None, encoder_outputs=(states,), attention_mask=bias
        )
        return by_sentence(row, torch.autograd.grad(log_p, bias)[0].flatten())

    check(generator, rows, "gate", slow)


@pytest.mark.parametrize(
    ("sentences", "expected"), [(1, (0,)), (7, (6,)), (8, (6, 7)), (40, (37, 38, 39))]
)
def test_annotation_takes_a_clamped_quarter_of_the_sentences(sentences, expected):
    attribution = Attribution("", tuple(range(sentences)), tuple(map(float, range(sentences))))
    count = HighlightCount(share=0.25, min=1, max=3)
    assert annotate(EXAMPLES[1], attribution, count).highlights == expected


def test_annotation_of_a_summary_takes_as_many_sentences_as_it_has():
    example = Example.of(tuple("abcde"), "One thing. Mr. Smith left. It rained.")
    attribution = Attribution("", (0, 1, 2, 3, 4), (5.0, 1.0, 4.0, 3.0, 2.0))
    count = HighlightCount(share=1, of="target", min=2, max=5)
    assert annotate(example, attribution, count).highlights == (0, 2, 3)


def test_the_model_free_rows_by_hand():
    sentences = ("i sew.", "i have cats.", "hi there", "any pets?", "tell me")
    example = Example.of(sentences, "yes, a cat", (1, 4), persona_lines=2)
    found = {
        name: agreement_ratios(example, {index: score(example, index) for index in range(5)})
        for name, score in MODEL_FREE.items()
    }
    assert {name: [value for value, _ in each.values()] for name, each in found.items()} == {
        "random": [2 / 5, 1 / 2],
        "first": [0, 0],
        "last": [1, 1],
        "overlap": [1, 1],
    }


def test_paired_highlights_are_the_best_persona_line_and_the_best_turn():
    scores = Attribution("", (0, 1, 2, 3), (0.1, 0.2, 5.0, 4.0))
    count = HighlightCount(share=0.5, min=1, max=3)
    chat, news = (Example.of(tuple("abcd"), "x", persona_lines=lines) for lines in (2, 0))
    assert annotate(chat, scores, count, paired=True).highlights == (1, 2)
    assert annotate(news, scores, count, paired=True).highlights == (2, 3)


def test_gate_loo_is_cross_loo_on_gate_s_best_three_with_the_rest_below(generator):
    long = Example.of(("i sew.", "hi.", "i ski a lot.", "no.", "do you?", "well."), "i do.")
    rows = encode(generator, LAYOUT, [long, *EXAMPLES])
    for found, slopes, exact in zip(
        *(METHODS[name](generator, rows) for name in ("gate-loo", "gate", "cross-loo")), strict=True
    ):
        order = sorted(range(len(slopes)), key=lambda at: -slopes[at])
        best, rest = ([found[at] for at in part] for part in (order[:3], order[3:]))
        assert best == pytest.approx([exact[at] for at in order[:3]], abs=1e-3)
        assert [min(best), *rest] == sorted([min(best), *rest], reverse=True)
