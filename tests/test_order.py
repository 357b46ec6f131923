"""Prediction, acceptance and hardening."""

import math

import pytest
import torch
import transformers

import tiny
from heedful.errors import InputError
from heedful.models.classifier import Classifier
from heedful.models.pointer import Pointer
from heedful.order.acceptance import score_predictions
from heedful.order.hardening import hardening_objective
from heedful.order.permutations import permute_pair
from heedful.order.prediction import prediction_job
from heedful.order.rows import Prediction
from heedful.order.settings import Hardening, Permutations
from heedful.runtime.settings import Training
from heedful.sources.pairs import Pair

PAIRS = [Pair.of(**row) for row in tiny.sample("nli_test.jsonl")[:4]]
SHORT = Pair.of("A cat sleeps.", "It rests.", "entailment")
CLASSES = ("contradiction", "neutral", "entailment")
C, N, E = (0.8, 0.1, 0.1), (0.1, 0.8, 0.1), (0.1, 0.1, 0.8)


@pytest.fixture(scope="module")
def classifier(tmp_path_factory, runtime):
    return Classifier.load(tiny.save_classifier(tmp_path_factory.mktemp("classifier")), runtime)


def metrics(*examples, classes=CLASSES):
    """From (gold label, probabilities of the original and of each permutation)."""
    rows = [Prediction("", label, classes, tuple(texts), ()) for label, *texts in examples]
    totals = {}
    for _, ratios in score_predictions(rows):
        for name, ratio in ratios.items():
            totals[name] = totals.get(name, 0) + torch.tensor(ratio, dtype=torch.float64)
    return {
        name: (top / bottom).item() if bottom else None for name, (top, bottom) in totals.items()
    }


def test_acceptance_by_hand():
    assert metrics(
        ("entailment", E, E, E, N),  # right, Pr 2/3
        ("entailment", E, N, N, C),  # right, Pr 0
        ("neutral", C, N, E, E),  # wrong, Pr 1/3: not above chance
        ("neutral", C, C, C, C),  # wrong, Pr 0
        ("contradiction", C),  # too short to permute
        (None,),
    ) == pytest.approx(
        {
            "left_out": 2 / 6,
            "accuracy": 2 / 4,
            "accuracy_all": 3 / 5,
            "omega_max": 2 / 4,
            "omega_rand": 1 / 4,
            "p_c": 2 / 3,
            "p_f": 1 / 3,
            "p_c_all": 1 / 3,
            "p_f_all": 1 / 6,
            "entropy": -0.8 * math.log(0.8) - 0.2 * math.log(0.1),
            "predicted_entailment": 4 / 12,
            "predicted_neutral": 4 / 12,
            "predicted_contradiction": 4 / 12,
        }
    )


def test_a_model_that_ignores_order():
    found = metrics(("entailment", E, E, E), ("neutral", C, C, C))
    assert [found[name] for name in ("p_c", "p_f", "p_c_all", "p_f_all")] == [1, None, 1, 0]


def test_two_classes_on_either_side_merge_neutral_and_contradiction():
    split = (0.3, 0.3, 0.4)  # entailment leads, but not over the other two together
    data = metrics(("non-entailment", split, N, E), ("entailment", E, E, C))
    assert (data["accuracy"], data["p_c"], data["omega_rand"]) == (1, 0.5, 0)
    model = metrics(("neutral", (0.9, 0.1), (0.6, 0.4)), classes=("non-entailment", "entailment"))
    assert (model["accuracy"], model["omega_rand"]) == (1, 1)


def test_abstaining_accepts_nothing_and_is_an_error_on_an_original():
    right, abstains = (0.1, 0.1, 0.7, 0.1), (0.2, 0.2, 0.1, 0.5)
    classes = (*CLASSES, "unreadable")
    found = metrics(
        ("entailment", right, right, abstains, abstains),  # Pr 1/3: chance is still 1/3
        ("entailment", abstains, abstains, abstains, abstains),
        ("entailment", abstains),
        classes=classes,
    )
    expected = {"accuracy": 1 / 2, "accuracy_all": 1 / 3, "omega_max": 1 / 2, "omega_rand": 0}
    expected |= {"abstained": 2 / 3, "abstained_short": 1, "predicted_unreadable": 5 / 6}
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert metrics(("non-entailment", abstains), classes=classes)["accuracy_all"] == 0


def test_predictions_equal_the_transformers_pipeline_s(classifier):
    rows = [permute_pair(pair, Permutations(count=3), 0) for pair in [*PAIRS, SHORT]]
    predictions = prediction_job(classifier, 3, cue_free=True).compute(rows)
    stock = transformers.pipeline("text-classification", classifier.name, top_k=None, device="cpu")
    assert len(predictions[-1].probabilities) == 1
    for row, prediction in zip(rows, predictions, strict=True):
        texts = row.texts(cue_free=False) + row.texts(cue_free=True)
        for pair, ours in zip(texts, prediction.probabilities + prediction.cue_free, strict=True):
            scores = stock({"text": pair[0], "text_pair": pair[1]})
            expected = {each["label"].lower(): each["score"] for each in scores}
            assert dict(zip(prediction.classes, ours, strict=True)) == pytest.approx(
                expected, abs=1e-4
            )


def test_unnamed_outputs_need_a_stated_order(tmp_path, runtime):
    folder = tiny.save_classifier(tmp_path / "model", ["LABEL_0", "LABEL_1", "LABEL_2"])
    with pytest.raises(InputError, match="give the model's `labels`"):
        prediction_job(Classifier.load(folder, runtime), 3, cue_free=False)
    Pointer(source=str(folder), labels=CLASSES).save(tmp_path / "pointer")
    Classifier.load(tmp_path / "pointer", runtime).save(tmp_path / "saved")
    assert Classifier.load(tmp_path / "saved", runtime).labels == CLASSES


def test_a_checkpoint_with_no_classifier_head_is_refused(tmp_path, runtime):
    tiny.save_classifier(tmp_path / "bare")
    transformers.AutoModel.from_pretrained(tmp_path / "bare").save_pretrained(tmp_path / "bare")
    with pytest.raises(InputError, match="is not a sequence classifier: it has no weights"):
        Classifier.load(tmp_path / "bare", runtime)
    with pytest.raises(InputError, match="Generation, not a sequence classifier"):
        Classifier.load(tiny.save_generator(tmp_path), runtime)


@pytest.mark.parametrize(
    ("method", "texts", "penalty"),
    [
        ("max-entropy", 3, lambda prediction: -prediction.entropy()),
        ("abstain", 3, lambda prediction: -prediction.logits[3]),
        ("control", 1, None),
    ],
)
def test_the_loss_is_cross_entropy_plus_the_mean_penalty(classifier, method, texts, penalty):
    classifier = Classifier.load(classifier.name, classifier.runtime)
    training = Training(epochs=1, batch_size=1, lr=1)
    settings = Hardening(training=training, permutations=2, weight=0.7)
    pairs = [*PAIRS, SHORT]
    objective = hardening_objective(classifier, pairs, "en", method, settings, seed=0)
    items, expected = objective.items(0), 0
    assert [len(item.texts) for item in items] == [texts] * 4 + [1]
    assert items != objective.items(1)
    for pair, item in zip(pairs, items, strict=True):
        original, *permuted = [
            torch.distributions.Categorical(logits=classifier.log_probabilities([text])[0])
            for text in item.texts
        ]
        expected -= original.log_prob(torch.tensor(CLASSES.index(pair.label)))
        expected += 0.7 * sum(penalty(each) for each in permuted) / 2
    assert objective.loss(items).item() == pytest.approx(expected.item(), abs=1e-3)


def test_an_extra_output_leaves_the_odds_among_the_others(classifier, tmp_path):
    texts = [(pair.premise, pair.hypothesis) for pair in PAIRS]
    grown = Classifier.load(classifier.name, classifier.runtime)
    grown.add_output("unreadable", seed=0)
    grown.save(tmp_path / "grown")
    loaded = Classifier.load(tmp_path / "grown", classifier.runtime)
    assert loaded.labels == (*CLASSES, "unreadable")
    before, after = (torch.tensor(each.probabilities(texts)) for each in (classifier, loaded))
    torch.testing.assert_close(after[:, :3] / after[:, :3].sum(dim=1, keepdim=True), before)
