"""Attention offset, the baselines that rewrite inputs, and evaluation, on every architecture."""

import math
import random
from dataclasses import replace
from functools import partial

import pytest
import torch

from chats import CONTEXT, DECODING, EXAMPLES, LAYOUT, encoder_decoders
from heedful.errors import InputError
from heedful.focus.baselines import keywords, padding
from heedful.focus.encoding import NO_SENTENCE, encode
from heedful.focus.evaluation import Steering, evaluation_job, random_highlights
from heedful.focus.generation import generate
from heedful.focus.likelihood import log_likelihoods
from heedful.focus.offset import offset
from heedful.focus.settings import Evaluation, Keywords, Layout
from heedful.sources.examples import Example

SHORTER = Layout(max_input_tokens=200)
KEYWORDS = Keywords(count=1, max_words=2)


@encoder_decoders
def test_an_offset_of_log_2_counts_each_highlighted_token_twice(generator, rows):
    steered = log_likelihoods(generator, rows, partial(offset, amount=math.log(2)))
    for row in rows:
        ids = torch.tensor([row.input_ids])
        states = generator.structure.encode(ids, torch.ones_like(ids))
        doubled = torch.cat([states, states[:, sorted(row.highlighted)]], dim=1)
        output = generator.model(encoder_outputs=(doubled,), labels=torch.tensor([row.target_ids]))
        assert steered[row] == pytest.approx(-output.loss.item() * len(row.target_ids), abs=1e-3)


@encoder_decoders
def test_an_offset_reaches_every_beam_of_its_own_row(generator, rows):
    """So large an offset leaves only the highlights, as a mask over all else would."""
    texts = generate(generator, rows, DECODING, partial(offset, amount=1000.0))
    for row, text in zip(rows, texts, strict=True):
        ids = torch.tensor([row.input_ids])
        encoded = generator.model.get_encoder()(input_ids=ids)
        mask = torch.tensor([[int(at in row.highlighted) for at in range(ids.shape[1])]])
        options = {"num_beams": 3, "min_new_tokens": 5, "max_new_tokens": 5}
        options |= {
            "forced_bos_token_id": 0,
            "forced_eos_token_id": None,
            "encoder_no_repeat_ngram_size": 0,
        }
        output = generator.model.generate(encoder_outputs=encoded, attention_mask=mask, **options)
        assert text == generator.tokenizer.decode(output[0], skip_special_tokens=True).strip()


def test_padding_hides_all_but_the_highlights(generator, rows):
    baseline, pad_id = padding(generator, LAYOUT, None), generator.blank_id
    seen = baseline.evaluation(EXAMPLES[0], rows[0])
    assert {at for at, id_ in enumerate(seen.input_ids) if id_ == pad_id} == rows[0].positions(
        {2, 3}
    )

    example = Example.of(("i like dogs.",) * 10, "fine.")
    (row,) = encode(generator, LAYOUT, [example])
    counts = set()
    for seed in range(40):
        ids = baseline.training(example, row, random.Random(seed)).input_ids
        counts.add(len({row.sentence_of[at] for at, id_ in enumerate(ids) if id_ == pad_id}))
    assert counts == {3, 4, 5}


@encoder_decoders
def test_keywords_come_from_the_target_in_training_and_the_highlights_after(generator):
    example = Example.of(("i have a siamese cat.", "hello there."), "i love the piano.", (0,))
    (row,) = encode(generator, SHORTER, [example])
    baseline = keywords(generator, SHORTER, KEYWORDS)

    def added(seen):
        owned = list(zip(seen.input_ids, seen.sentence_of, strict=True))
        assert [id_ for id_, owner in owned if owner != NO_SENTENCE] == list(row.input_ids[1:-1])
        return generator.tokenizer.decode(
            [id_ for id_, owner in owned if owner == NO_SENTENCE][1:-1]
        )

    assert added(baseline.evaluation(example, row)) == "siamese cat |"
    assert added(baseline.training(example, row, random.Random(0))) in ("piano |", "love |")
    with pytest.raises(InputError, match="lower `max_input_tokens` to 224"):
        keywords(generator, LAYOUT, KEYWORDS)


def test_random_highlights_are_as_many_as_the_person_s_and_repeat(generator, rows):
    drawn = [random_highlights(EXAMPLES[1], rows[1], seed) for seed in range(30)]
    assert {tuple(row.highlighted_sentences()) for row in drawn} == {(0, 2), (0, 3), (2, 3)}
    assert drawn[0] == random_highlights(EXAMPLES[1], rows[1], 0)


def test_evaluation_swaps_phrases_and_probes_past_the_lead(generator):
    examples = [
        Example.of(CONTEXT, "my dog.", phrases=((0, 9, 12),)),
        Example.of(CONTEXT, "my dog.", phrases=((0, 0, 6),)),
    ]
    control = partial(offset, amount=3.0)
    settings = Evaluation(decoding=DECODING, lead=3)
    job = evaluation_job(generator, LAYOUT, Steering("offset", control), settings, examples)
    first, second = job.compute(examples)
    assert first.swapped == (second.log_likelihood,) != (first.log_likelihood,)
    assert (first.non_lead, first.sentence_indices) == (3, (0, 2, 3))
    probe = encode(generator, LAYOUT, [replace(examples[0], highlights=(3,), phrases=())])
    assert [first.non_lead_generation] == generate(generator, probe, DECODING, control)
