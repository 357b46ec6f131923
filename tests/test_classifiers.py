"""The classifiers that the pipeline trains."""

import zipfile
from itertools import permutations

import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

import tiny
from heedful.models.classifier import Classifier
from heedful.models.encoder import Encoder
from heedful.models.pooling import FIRST_TOKEN
from heedful.models.sentence_pairs import BiLstm, InferSent
from heedful.models.settings import Architecture
from heedful.models.untrained import new_classifier
from heedful.models.word_vectors import convert_word_vectors
from heedful.order.bag_of_words import BagOfWords
from heedful.order.permutations import permute_pair
from heedful.order.settings import Permutations
from heedful.order.training import classifier_objective
from heedful.runtime.settings import Training
from heedful.runtime.training import train
from heedful.sources.labels import THREE_WAY
from heedful.sources.pairs import Pair

PAIRS = [Pair.of(**row) for row in tiny.sample("nli_train.jsonl")[:12]]
TEXTS = [(pair.premise, pair.hypothesis) for pair in PAIRS]
KINDS = ["transformer", "infersent", "bilstm", "convnet"]
AWKWARD = ["Didn't", "can't.", "U.S.", "(well-known)", "it's", "gonna", "3.5%", "a/b", "I'd've"]
AWKWARD += ["我们", "学校", "GDP", "。", '"No,"', "e.g.,", "5km", ":)", "DON'T"]


@pytest.fixture(scope="module")
def base(tmp_path_factory, runtime):
    return Encoder.load(tiny.save_classifier(tmp_path_factory.mktemp("base")), runtime)


def predicted(classifier, texts):
    best = torch.tensor(classifier.probabilities(texts)).argmax(dim=1)
    return [classifier.labels[index] for index in best]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_learns_and_loads_as_it_was_saved(base, kind, tmp_path):
    made = new_classifier(base, Architecture(kind=kind, hidden=16), THREE_WAY, seed=0)
    settings = Training(epochs=40, batch_size=12, lr=0.01)
    train(classifier_objective("", made, PAIRS), settings, base.runtime, 0, tmp_path)
    made.save(tmp_path / "saved")
    loaded = Classifier.load(tmp_path / "saved", base.runtime)
    assert predicted(loaded, TEXTS) == [pair.label for pair in PAIRS]
    torch.testing.assert_close(
        loaded.probabilities(TEXTS), made.probabilities(TEXTS), atol=1e-5, rtol=0
    )


@pytest.mark.parametrize("kind", KINDS)
def test_a_pair_comes_out_in_a_batch_as_it_does_alone(base, kind):
    made = new_classifier(base, Architecture(kind=kind, hidden=16), THREE_WAY, seed=0)
    texts = [*TEXTS, ("A", "b c d e f g h i j k l m n o p q r s t u v"), ("<pad>", "")]
    alone = torch.tensor([made.probabilities([pair])[0] for pair in texts])
    torch.testing.assert_close(torch.tensor(made.probabilities(texts)), alone)


def test_a_new_transformer_keeps_the_base_s_layers_and_not_its_head(base):
    made = new_classifier(base, Architecture(), THREE_WAY, seed=1)
    old = Classifier.load(base.name, base.runtime).model
    torch.testing.assert_close(made.model.base_model.state_dict(), old.base_model.state_dict())
    assert not torch.equal(made.model.classifier.out_proj.weight, old.classifier.out_proj.weight)


@pytest.mark.parametrize("kind", [BiLstm, InferSent])
def test_the_two_directions_equal_a_stock_bidirectional_lstm(kind):
    ours, stock = kind(4, 3), torch.nn.LSTM(4, 3, batch_first=True, bidirectional=True)
    for lstm, suffix in zip(ours.directions, ["", "_reverse"], strict=True):
        for name, weight in lstm.named_parameters():
            getattr(stock, name + suffix).data = weight.data
    words, real = torch.randn(1, 7, 4), torch.arange(7)[None] < 5
    states, (last, _) = stock(words[:, :5])
    expected = states[0].amax(dim=0) if kind is InferSent else last.flatten()
    torch.testing.assert_close(ours(words, real)[0], expected)


def test_glove_vectors_make_a_base(tmp_path, runtime):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr("glove.txt", 'null 1 2\n" 3 4\n007 5 6\nrare 7 8\n')
    convert_word_vectors(tmp_path / "glove.zip", 3, tmp_path / "glove")
    base = Encoder.load(tmp_path / "glove", runtime)
    ids = torch.tensor(base.tokenizer('007 "null rare')["input_ids"])
    assert base.model.get_input_embeddings()(ids).tolist() == [[5, 6], [3, 4], [1, 2], [3, 4]]
    made = new_classifier(base, Architecture(kind="bilstm", hidden=4), THREE_WAY, seed=0)
    orders = [(" ".join(words), "null") for words in permutations(["007", "null"])]
    assert len(set(made.probabilities(orders))) == 2


@pytest.mark.parametrize("labels", [THREE_WAY, ("entailment", "non-entailment")])
def test_a_bag_of_words_learns_and_loads_as_it_was_saved(labels, tmp_path):
    wanted = [labels[index % len(labels)] for index in range(len(TEXTS))]
    pairs = [Pair.of(*texts, label) for texts, label in zip(TEXTS, wanted, strict=True)]
    BagOfWords.fit(pairs, "en", c=100).save(tmp_path / "bag")
    assert predicted(BagOfWords.load(tmp_path / "bag"), TEXTS) == wanted


@pytest.fixture(scope="module", params=["en", "zh"])
def bag(request):
    pairs = [Pair.of(word, AWKWARD[at - 1], THREE_WAY[at % 3]) for at, word in enumerate(AWKWARD)]
    return BagOfWords.fit(pairs, request.param, c=1)


@given(st.lists(st.sampled_from(AWKWARD), min_size=8, max_size=12, unique=True).map(" ".join))
def test_a_bag_of_words_cannot_tell_a_permutation_from_its_original(bag, text):
    settings = Permutations(count=3, language=bag.language)
    row = permute_pair(Pair.of(text, f"{text} not", "neutral"), settings, 0)
    for cue_free in (False, True):
        first, *others = bag.probabilities(row.texts(cue_free=cue_free))
        assert others == [first] * 3


@pytest.mark.parametrize("architecture", sorted(FIRST_TOKEN))
def test_narrowing_the_last_layer_changes_no_probability(architecture):
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.AutoConfig.for_model(
        architecture, vocab_size=len(tiny.tokenizer()), initializer_range=0.3, **sizes
    )
    config.update({"pad_token_id": 1, "pooler_hidden_size": 16})
    stock = transformers.AutoModelForSequenceClassification.from_config(config).eval()
    ours = Classifier.adopt(stock, tiny.tokenizer())
    for _ in range(2):
        expected = [stock(**tiny.tokenizer()(*each, return_tensors="pt")).logits for each in TEXTS]
        torch.testing.assert_close(
            torch.tensor(ours.probabilities(TEXTS)), torch.cat(expected).softmax(dim=1)
        )
        with torch.no_grad():  # packed weights must follow their owner's
            for weight in stock.parameters():
                weight *= 0.9
