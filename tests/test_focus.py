"""Likelihoods, vectors and generation, on every architecture."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import torch

import tiny
from chats import DECODING, EXAMPLES, LAYOUT, stock_log_likelihood
from heedful.errors import InputError
from heedful.focus.baselines import vanilla
from heedful.focus.encoding import Batch
from heedful.focus.evaluation import Steering, evaluation_job
from heedful.focus.generation import generate
from heedful.focus.likelihood import log_likelihoods
from heedful.focus.metrics import swap_accuracy
from heedful.focus.offset import offset
from heedful.focus.settings import Evaluation
from heedful.focus.storage import StoredVectors, save_vectors
from heedful.focus.training import vectors_objective, wrong_highlights
from heedful.focus.vectors import FocusVectors
from heedful.models.generator import Generator
from heedful.runtime.settings import Training
from heedful.runtime.training import train


@pytest.fixture(params=[0, 1.5], ids=["paper", "with_offset"])
def vectors(generator, request):
    made = FocusVectors(generator).requires_grad_(False)
    made.offset.fill_(request.param)
    rng = torch.Generator().manual_seed(0)
    for weight in made.parameters():
        weight.data += torch.randn(weight.shape, generator=rng)
    return made


def logits(generator, batch):
    memory = generator.structure.encode(batch.input_ids, batch.attention_mask)
    return generator.target_logits(memory, batch.attention_mask, batch.targets)


def test_a_batch_s_likelihoods_are_those_of_the_stock_model(generator, rows):
    expected = {row: stock_log_likelihood(generator, row.input_ids, row.target_ids) for row in rows}
    assert log_likelihoods(generator, rows) == pytest.approx(expected, abs=1e-3)


def test_vectors_have_the_paper_s_size_and_start_as_the_identity(generator, rows):
    fresh, sites = FocusVectors(generator), 2 if generator.decoder_only else 2 + 1
    assert sum(weight.numel() for weight in fresh.parameters()) == 4 * sites * 32
    assert log_likelihoods(generator, rows, fresh.steer) == log_likelihoods(generator, rows)


@pytest.mark.parametrize("generator", ["bart"], indirect=True)
def test_the_formula_by_hand(generator):
    vectors = FocusVectors(generator)
    vectors.scale.data[1] = torch.tensor([[0.5], [3.0]])
    vectors.bias.data[1] = torch.tensor([[-2.0], [4.0]])
    steered = vectors(torch.full((1, 2, 32), 10.0), 1, torch.tensor([[True, False]]), strength=0.5)
    assert steered[0, :, 0].tolist() == [10 * 2 + 2, 10 * 0.75 - 1]


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_no_highlight_or_no_strength_is_the_base_model_bit_for_bit(
    generator, rows, vectors, precision
):
    generator = Generator.load(generator.name, replace(generator.runtime, precision=precision))
    batch = Batch.of(generator, [rows[0].highlight(()), rows[1]])
    base, first = logits(generator, batch), len(rows[0].target_ids)
    with vectors.steer(generator, batch.highlighted):
        steered = logits(generator, batch)
    assert torch.equal(steered[:first], base[:first])
    assert not torch.equal(steered[first:], base[first:])
    with vectors.steer(generator, batch.highlighted, strength=0):
        assert torch.equal(logits(generator, batch), base)


def test_steering_reaches_no_other_thread_and_outlives_no_error(generator, rows, vectors):
    batch = Batch.of(generator, rows)
    base = logits(generator, batch)
    with vectors.steer(generator, batch.highlighted), ThreadPoolExecutor(1) as pool:
        assert torch.equal(pool.submit(logits, generator, batch).result(), base)
    with pytest.raises(KeyboardInterrupt), vectors.steer(generator, batch.highlighted):
        raise KeyboardInterrupt
    assert torch.equal(logits(generator, batch), base)


def test_steered_rows_in_a_batch_come_out_as_they_do_alone(generator, rows, vectors):
    together = log_likelihoods(generator, rows, vectors.steer)
    texts = generate(generator, rows, DECODING, vectors.steer)
    for row, text in zip(rows, texts, strict=True):
        alone = log_likelihoods(generator, [row], vectors.steer)
        assert together[row] == pytest.approx(alone[row], abs=1e-3)
        assert [text] == generate(generator, [row], DECODING, vectors.steer)


@pytest.mark.parametrize("generator", ["bart"], indirect=True)
def test_generation_is_steered_and_ignores_the_checkpoint_s_own_settings(generator, rows, vectors):
    plain = generate(generator, rows, DECODING)
    assert generate(generator, rows, DECODING, vectors.steer) != plain
    opinionated = Generator.load(generator.name, generator.runtime)
    own = opinionated.model.generation_config
    own.update(forced_bos_token_id=50, do_sample=True, max_length=2, num_return_sequences=2)
    assert generate(opinionated, rows, DECODING) == plain
    assert own.forced_bos_token_id == 50


def test_blended_vectors_are_the_vectors_at_that_strength_beside_an_offset(
    generator, rows, vectors
):
    vectors.offset.zero_()
    batch = Batch.of(generator, rows)
    with vectors.steer(generator, batch.highlighted, 0.7), offset(generator, batch.highlighted, 2):
        expected = logits(generator, batch)
    vectors.blend(0.7, 2)
    with vectors.steer(generator, batch.highlighted):
        torch.testing.assert_close(logits(generator, batch), expected, atol=1e-3, rtol=0)


def test_the_contrastive_loss_by_its_formula(generator, rows, vectors):
    wrong = [wrong_highlights(row, seed=0) for row in rows[:2]]
    assert not any(
        one.highlighted & other.highlighted for one, other in zip(rows, wrong, strict=False)
    )
    log_p = log_likelihoods(generator, rows + wrong, vectors.steer)
    expected = sum(
        2 * math.log1p(math.exp(log_p[other] - log_p[own])) - log_p[own]
        for own, other in zip(rows, wrong, strict=False)
    )
    loss = vectors_objective(vectors, generator, rows, contrast=2, seed=0).loss(rows[:2])
    assert loss.item() == pytest.approx(expected, abs=1e-2)


@pytest.mark.parametrize("contrast", [0, 2])
def test_trained_vectors_steer_a_frozen_model(generator, rows, contrast, tmp_path):
    def swaps(steering):
        settings = Evaluation(decoding=DECODING, generation_limit=0)
        outputs = evaluation_job(generator, LAYOUT, steering, settings, EXAMPLES).compute(EXAMPLES)
        return [swap_accuracy(output) for output in outputs]

    vectors, before = FocusVectors(generator), generator.fingerprint()
    objective = vectors_objective(vectors, generator, rows[:2], contrast, seed=0)
    train(objective, Training(epochs=40, batch_size=2, lr=0.1), generator.runtime, 0, tmp_path)
    assert generator.fingerprint() == before
    assert (vectors.scale != 1).any(dim=-1).all(), "a site was not reached"
    assert swaps(Steering("vanilla", rewrite=vanilla(generator, LAYOUT, None).evaluation)) == [
        (0.5, 1),
        (0.5, 1),
        (0, 0),
    ]
    assert swaps(Steering("focus", vectors.steer)) == [(1, 1), (1, 1), (0, 0)]


@pytest.mark.parametrize("generator", ["bart"], indirect=True)
def test_stored_vectors_load_only_on_their_own_weights(generator, vectors, tmp_path):
    save_vectors(tmp_path / "focus", vectors, generator, LAYOUT)
    halved = Generator.load(generator.name, replace(generator.runtime, precision="bf16"))
    stored = StoredVectors.read(tmp_path / "focus")
    loaded = stored.on(halved)
    assert stored.layout == LAYOUT
    torch.testing.assert_close(loaded.state_dict(), vectors.state_dict(), rtol=0, atol=0)

    other = Generator.load(tiny.save_generator(tmp_path / "other", seed=1), generator.runtime)
    with pytest.raises(InputError, match=f"{generator.name}.*not on {other.name}"):
        stored.on(other)
