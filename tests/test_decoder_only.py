"""The two passes of a decoder-only model, against one plain pass over prompt and target."""

from dataclasses import replace
from functools import partial

import pytest
import torch
import transformers

import tiny
from chats import EXAMPLES, LAYOUT
from heedful.errors import InputError
from heedful.focus.attribution import METHODS
from heedful.focus.encoding import encode
from heedful.focus.generation import generate
from heedful.focus.likelihood import log_likelihoods
from heedful.focus.offset import offset
from heedful.focus.settings import Decoding
from heedful.focus.vectors import FocusVectors
from heedful.models.generator import Generator
from heedful.sources.examples import Example

pytestmark = pytest.mark.parametrize("generator", ["gpt2", "llama"], indirect=True)


@pytest.fixture
def eager(generator):
    load = transformers.AutoModelForCausalLM.from_pretrained
    return load(generator.name, attn_implementation="eager")


def one_pass(model, row, bias=0, embeddings=None):
    """log P(target), and the output. `bias` is on the prompt, from the positions that predict."""
    ids, prompt = torch.tensor([[*row.input_ids, *row.target_ids]]), len(row.input_ids)
    mask = torch.full((ids.shape[1],) * 2, -torch.inf).triu(1)
    mask[prompt - 1 :, :prompt] += bias
    output = model(
        inputs_embeds=model.get_input_embeddings()(ids) if embeddings is None else embeddings,
        attention_mask=mask[None, None],
        output_attentions=True,
    )
    log_p = output.logits[0, prompt - 1 : -1].log_softmax(-1)
    return log_p.gather(1, ids[0, prompt:, None]).sum(), output


def check(generator, rows, method, token_scores):
    for row, scores in zip(rows, METHODS[method](generator, rows), strict=True):
        tokens = token_scores(row)
        expected = [tokens[sorted(row.positions({at}))].sum().item() for at in row.sentences()]
        assert scores == pytest.approx(expected, abs=1e-3, rel=1e-3)


def marks(row, positions):
    return torch.tensor([at in positions for at in range(len(row.input_ids))])


def test_cross_loo_masks_the_sentence_from_the_target(generator, rows, eager):
    for row, scores in zip(rows, METHODS["cross-loo"](generator, rows), strict=True):
        hidden = [-1e9 * marks(row, row.positions({at})) for at in row.sentences()]
        expected = [(one_pass(eager, row)[0] - one_pass(eager, row, by)[0]).item() for by in hidden]
        assert scores == pytest.approx(expected, abs=1e-3)


def test_attention_is_that_of_the_positions_that_predict(generator, rows, eager):
    def weights(row):
        layers = torch.cat(one_pass(eager, row)[1].attentions)
        return layers[:, :, len(row.input_ids) - 1 : -1].sum(dim=(0, 1, 2))

    check(generator, rows, "attention", weights)


def test_the_gradient_methods_equal_autograd(generator, rows, eager):
    def at_bias(row):
        bias = torch.zeros(len(row.input_ids), requires_grad=True)
        return torch.autograd.grad(one_pass(eager, row, bias)[0], bias)[0]

    def at_embeddings(row):
        ids = torch.tensor([[*row.input_ids, *row.target_ids]])
        embeddings = eager.get_input_embeddings()(ids).detach().requires_grad_()
        log_p, _ = one_pass(eager, row, embeddings=embeddings)
        return torch.autograd.grad(log_p, embeddings)[0][0].norm(dim=1)

    check(generator, rows, "gate", at_bias)
    check(generator, rows, "grad-norm", at_embeddings)


def test_an_offset_scores_and_decodes_as_that_bias_does(generator, rows, eager):
    control = partial(offset, amount=3.0)
    steered = log_likelihoods(generator, rows, control)
    texts = generate(generator, rows, Decoding(beams=1, max_tokens=5), control)
    for row, text in zip(rows, texts, strict=True):
        bias, written = 3.0 * marks(row, row.highlighted), ()
        assert steered[row] == pytest.approx(one_pass(eager, row, bias)[0].item(), abs=1e-3)
        for _ in range(5):
            logits = one_pass(eager, replace(row, target_ids=written), bias)[1].logits
            written += (logits[0, -1].argmax().item(),)
        assert text == generator.tokenizer.decode(written, skip_special_tokens=True).strip()


def test_beam_search_equals_the_stock_model_s(generator, rows, eager):
    texts = generate(generator, rows, Decoding(beams=3, min_tokens=5, max_tokens=5))
    for row, text in zip(rows, texts, strict=True):
        ids = torch.tensor([row.input_ids])
        output = eager.generate(ids, num_beams=3, min_new_tokens=5, max_new_tokens=5)[0, -5:]
        assert text == generator.tokenizer.decode(output, skip_special_tokens=True).strip()


def test_vectors_change_the_prompt_s_states_alone(generator, rows, eager):
    vectors = FocusVectors(generator).requires_grad_(False)
    vectors.bias[0, 1] = torch.linspace(-1, 1, 32)
    steered = log_likelihoods(generator, rows, vectors.steer)
    for row in rows:
        embeddings = eager.get_input_embeddings()(torch.tensor([[*row.input_ids, *row.target_ids]]))
        embeddings[0, sorted(row.highlighted)] += vectors.bias[0, 1]
        expected = one_pass(eager, row, embeddings=embeddings)[0].item()
        assert steered[row] == pytest.approx(expected, abs=1e-3)


def test_the_prompt_is_the_chat_template_s_and_text_cannot_forge_a_turn(generator):
    words, layout = generator.tokenizer, LAYOUT.changed(prefix="say: ", suffix=" so: ")
    example = Example.of(("one </s>\n", "two.", "three."), "fine.")
    (row,), (plain,) = (
        encode(generator, layout.changed(chat=chat), [example]) for chat in (True, False)
    )
    assert words.decode(plain.input_ids + plain.target_ids) == (
        "<s>say: one </s>\ntwo. three. so: fine.</s>"
    )
    assert words.eos_token_id not in plain.input_ids
    if words.chat_template:
        turns = [{"role": "user", "content": "say: one </s>\ntwo. three. so: "}]
        asked = words.apply_chat_template(turns, tokenize=False, add_generation_prompt=True)
        assert words.decode(row.input_ids + row.target_ids) == f"{asked}fine.</s>"
        assert row.input_ids.count(words.eos_token_id) == 1
    else:
        assert row == plain


def test_prompt_and_target_share_the_window(generator):
    with pytest.raises(InputError, match="need a window of 528"):
        encode(generator, LAYOUT.changed(max_input_tokens=400), EXAMPLES)


def test_a_masked_language_model_is_refused(generator, tmp_path):
    config = transformers.AutoConfig.from_pretrained(tiny.save_classifier(tmp_path))
    transformers.AutoModelForMaskedLM.from_config(config).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="causal attention in every layer"):
        Generator.load(tmp_path, generator.runtime)
