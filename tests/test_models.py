"""Models that need more than loading: longer positions, and an encoder with no attention."""

from types import SimpleNamespace

import pytest
import torch

import tiny
from heedful.errors import InputError
from heedful.focus.encoding import encode
from heedful.focus.likelihood import likelihood_objective, log_likelihoods
from heedful.focus.settings import Layout
from heedful.focus.vectors import FocusVectors
from heedful.models.generator import Generator
from heedful.models.pointer import Pointer
from heedful.runtime.settings import Training
from heedful.runtime.training import train
from heedful.sources.examples import Example


@pytest.mark.parametrize("generator", ["blenderbot", "bart"], indirect=True)
def test_lengthened_positions_keep_the_trained_rows(generator, rows, tmp_path):
    Pointer(source=generator.name, positions=600).save(tmp_path / "pointer")
    Generator.load(tmp_path / "pointer", generator.runtime).save(tmp_path / "saved")
    longer = Generator.load(tmp_path / "saved", generator.runtime)
    assert log_likelihoods(longer, rows) == log_likelihoods(generator, rows)
    long = encode(longer, Layout(max_input_tokens=600), [Example.of(("a b",) * 400, "ok")])
    assert len(long[0].input_ids) == 600
    assert log_likelihoods(longer, long)[long[0]] < 0


@pytest.mark.parametrize("generator", ["t5"], indirect=True)
def test_positions_that_are_not_learned_cannot_be_lengthened(generator, tmp_path):
    Pointer(source=generator.name, positions=600).save(tmp_path / "pointer")
    with pytest.raises(InputError, match="remove its `positions`"):
        Generator.load(tmp_path / "pointer", generator.runtime)


class LstmEncoder(torch.nn.Module):
    config = SimpleNamespace(hidden_size=32)

    def __init__(self, words):
        super().__init__()
        self.embed = torch.nn.Embedding(words, 32)
        self.layers = torch.nn.ModuleList(torch.nn.LSTM(32, 32, batch_first=True) for _ in "12")

    def forward(self, input_ids, attention_mask):
        states = self.embed(input_ids)
        for layer in self.layers:
            states = states + layer(states)[0]
        return (states,)


class LstmModel(torch.nn.Module):
    """Predicts each word from the previous one and the mean of the encoder's states."""

    config = SimpleNamespace(is_encoder_decoder=True)
    generation_config = SimpleNamespace(decoder_start_token_id=1)

    def __init__(self, words):
        super().__init__()
        self.encoder, self.head = LstmEncoder(words), torch.nn.Linear(32, words)

    def get_encoder(self):
        return self.encoder

    def get_decoder(self):
        return torch.nn.ModuleList([self.head])

    def get_output_embeddings(self):
        return self.head

    def forward(self, encoder_outputs, attention_mask, decoder_input_ids, use_cache):
        context = encoder_outputs[0].mean(dim=1, keepdim=True)
        return SimpleNamespace(logits=self.head(context + self.encoder.embed(decoder_input_ids)))


def test_vectors_steer_an_lstm_encoder(runtime, tmp_path):
    """The model learns to name either input word; the vectors then pick one, in unseen pairs."""
    torch.manual_seed(0)
    tokenizer = tiny.tokenizer("pieces")
    lstm = Generator("lstm", LstmModel(len(tokenizer)), tokenizer, runtime)
    words = ["i", "you", "the", "a", "my", "to", "and", "do"]
    pairs = [(one, other) for one in words for other in words if one != other]
    examples = [Example.of(pair, pair[at], (at,)) for pair in pairs for at in (0, 1)]
    rows = encode(lstm, Layout(max_input_tokens=8), examples)
    seen, unseen = rows[:-14], rows[-14:]
    settings = Training(epochs=15, batch_size=16, lr=0.02)
    train(
        likelihood_objective("", lstm.model, lstm, lambda _: seen), settings, runtime, 0, tmp_path
    )
    lstm.model.requires_grad_(False)
    vectors = FocusVectors(lstm)
    objective = likelihood_objective("", vectors, lstm, lambda _: seen, vectors.steer)
    train(objective, settings, runtime, 0, tmp_path)
    swapped = [row.highlight({1 - row.highlighted_sentences()[0]}) for row in unseen]
    log_p = log_likelihoods(lstm, unseen + swapped, vectors.steer)
    assert all(log_p[own] > log_p[other] for own, other in zip(unseen, swapped, strict=True))
