"""`audit`, `permute` and `harden`, as commands and from Python."""

import json
import math
from pathlib import Path

import datasets
import pandas as pd
import pytest
import torch
import transformers

import heedful
import tiny

PAIRS = tiny.sample("nli_test.jsonl")[:15]
REVIEWS = [
    {"text": f"The {thing} that we had there last night was really {word}.", "label": label}
    for thing in ("soup", "wine", "room", "view", "band", "cake")
    for word, label in (("good", "positive"), ("bad", "negative"))
]
FIGURES = ["accuracy", "omega_max", "omega_rand", "p_c", "p_f"]


@pytest.fixture(autouse=True)
def _files(command):
    pd.DataFrame(PAIRS).to_csv("pairs.csv", index=False)
    numbered = pd.DataFrame(REVIEWS).assign(label=[1, 0] * 6).rename(columns={"text": "Review"})
    numbered.to_csv("reviews.csv", index=False)


def by_words(texts):
    return [{"Positive": "good" in text, "Negative": "good" not in text} for text in texts]


def test_an_exact_audit_equals_a_count_over_the_permute_command_s_rows(command):
    command("permute pairs.csv --output out.jsonl --permutations 6")
    rows = pd.read_json("out.jsonl", lines=True, dtype=False)
    assert list(rows) == ["example_id", "permutation", "premise", "hypothesis", "label"]
    stock = transformers.pipeline("text-classification", "m/nli", device="cpu")
    said = stock([{"text": row.premise, "text_pair": row.hypothesis} for row in rows.itertuples()])
    shares = (
        (rows.label == [each["label"].lower() for each in said]).groupby(rows.example_id).mean()
    )

    line = "audit m/nli pairs.csv --permutations 6 --exact --json --precision fp32 --output kept"
    found = json.loads(command(line).stdout)
    assert list(found) == [*FIGURES, "examples", "skipped"]
    assert (found["examples"], found["skipped"]) == (len(shares), len(PAIRS) - len(shares))
    assert found["omega_max"]["value"] == pytest.approx((shares > 0).mean())
    assert found["omega_rand"]["value"] == pytest.approx((shares > 1 / 3).mean())
    assert json.loads(Path("kept/audit.json").read_bytes()) == found
    kept = pd.read_parquet("kept/predictions.parquet").query("permutation >= 0")
    assert kept.groupby("example_id").accepted.mean().to_dict() == shares.to_dict()
    assert set(kept.premise) == set(rows.premise)


def test_a_function_that_ignores_order_is_called_out_from_few_of_its_scrambles():
    found = heedful.audit(by_words, REVIEWS)
    assert (found.accuracy, found.p_c, found.p_f.value, found.p_f.n) == (1, 1, None, 0)
    assert math.isnan(found.p_f)
    assert "largely ignores word order" in found.verdict
    assert 'Still "positive"' in repr(found) or 'Still "negative"' in repr(found)
    assert len(found.predictions) == len(REVIEWS) * (1 + 8)


def test_a_function_that_needs_order_is_given_every_scramble():
    gold = {row["text"]: row["label"] for row in REVIEWS}

    def exact(texts):
        rows = [
            [gold.get(text) == each for each in ("negative", "positive", None)] for text in texts
        ]
        return torch.tensor(rows).float()

    found = heedful.audit(exact, REVIEWS, model_labels=["negative", "positive", "unreadable"])
    assert (found.accuracy, found.omega_max) == (1, 0)
    assert "depends on word order" in found.verdict
    assert len(found.predictions) == len(REVIEWS) * (1 + 100)


@pytest.mark.parametrize(
    ("function", "names", "message"),
    [
        (lambda texts: [[0.5, 0.5]] * len(texts), None, "have no names"),
        (lambda texts: [[3.0, -1.0]] * len(texts), ["negative", "positive"], "sum to 1"),
        (lambda texts: [[0.5, 0.5]], ["negative", "positive"], "for each of its"),
        (lambda texts: [[0.5, 0.5]] * len(texts), ["spam", "ham"], "row 0: unknown label"),
    ],
)
def test_a_function_s_answers_are_checked(function, names, message):
    with pytest.raises(heedful.InputError, match=message):
        heedful.audit(function, REVIEWS, model_labels=names)


def test_every_way_to_give_a_model_and_data_agrees_and_leaves_them_alone(command):
    options = {"permutations": 4, "precision": "fp32"}
    expected = heedful.audit("m/sentiment", REVIEWS, **options).to_dict()
    model = transformers.AutoModelForSequenceClassification.from_pretrained("m/sentiment").train()
    named = datasets.ClassLabel(names=["positive", "negative"])
    table = datasets.Dataset.from_list(REVIEWS).cast_column("label", named)
    table.to_parquet("hub/test.parquet")
    piped = transformers.pipeline("text-classification", "m/sentiment", device="cpu")
    for given, data in [
        (model, pd.DataFrame(REVIEWS[::-1])),
        (piped, table),
        (Path("m/sentiment"), "hub/test.parquet"),
    ]:
        assert heedful.audit(given, data, **options).to_dict() == expected
    assert model.training
    assert all(weight.requires_grad for weight in model.parameters())
    line = "audit m/sentiment reviews.csv --column text=review --labels negative,positive --json"
    assert json.loads(command(f"{line} --permutations 4 --precision fp32").stdout) == expected


def test_chinese_is_permuted_by_its_words_with_no_option():
    text = "他们昨天在学校的图书馆里看了很多有趣的书"
    rows = heedful.permute([text], permutations=3)
    assert list(rows) == ["example_id", "permutation", "text", "label"]
    assert [sorted(each) for each in rows.text] == [sorted(text)] * 3
    assert all("图书馆" in each for each in rows.text)


@pytest.mark.parametrize("method", ["abstain", "max-entropy"])
def test_a_hardened_model_is_a_plain_checkpoint(command, method):
    printed = command(f"harden m/nli pairs.csv --output hard --method {method} --permutations 3")
    assert "Trained on 12 rows" in printed.stdout
    stock = transformers.pipeline("text-classification", "hard", top_k=None, device="cpu")
    labels = {each["label"] for each in stock({"text": "A b.", "text_pair": "C d."})}
    extra = {"unreadable"} if method == "abstain" else set()
    assert labels == {"contradiction", "NEUTRAL", "entailment"} | extra


def test_hardening_learns_and_leaves_the_caller_s_model_as_it_was():
    model = transformers.AutoModelForSequenceClassification.from_pretrained("m/sentiment")
    before = {name: weight.clone() for name, weight in model.state_dict().items()}
    found = heedful.harden(model, REVIEWS, "hard", epochs=60, lr=3e-3, permutations=10)
    assert found.before["omega_max"] > 0 == found.after["omega_max"]
    assert found.after["abstained"] < 1
    torch.testing.assert_close(model.state_dict(), before, rtol=0, atol=0)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("audit m/nli missing.csv", "there is no file missing.csv"),
        ("audit m/nli reviews.csv", "reviews.csv, line 2: no columns 'premise'"),
        ("audit m/nli pairs.csv --column review=text", "reads no column 'review'"),
        ("audit m/sentiment reviews.csv --column text=review", "line 2: the label 1 has no name"),
        ("audit m/sentiment pairs.csv", "pairs.csv, line 2: unknown label"),
        ("audit m/unnamed pairs.csv", "--model-labels"),
        ("audit m/unnamed pairs.csv --model-labels a,b", "has 3 outputs, but 2"),
        ("audit m/bart pairs.csv", "not a sequence classifier"),
        ("audit m/nli pairs.csv --output m", "m exists and is not empty"),
        ("audit m/nli pairs.csv --share 2", "share: Input should be less"),
        ("harden m/nli pairs.csv --output m/nli", "not empty"),
        ("harden m/nli pairs.csv --output new --limit 3", "too few rows"),
        ("permute pairs.csv --output ./pairs.csv", "is an input"),
        ("permute pairs.csv --output out.doc", "end its name in"),
        ("permute pairs.csv --output pairs.csv/out.csv", "not a folder"),
        ("permute reviews.csv --output out.csv --column text=label", "can be permuted"),
    ],
)
def test_bad_input_exits_2_before_a_model_loads_and_writes_nothing(refused, line, message):
    assert message in refused(line)


def test_pickled_weights_and_remote_code_are_refused(command):
    model = transformers.AutoModelForSequenceClassification.from_pretrained("m/nli")
    for name in ("pickled", "remote"):
        model.config.save_pretrained(name)
        tiny.tokenizer().save_pretrained(name)
    torch.save(model.state_dict(), "pickled/pytorch_model.bin")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    Path("remote/config.json").write_text(json.dumps(config))
    Path("remote/own.py").write_text("open('ran', 'w')")
    for name in ("pickled", "remote"):
        assert "pickles and remote code" in command(f"audit {name} pairs.csv", status=2).stderr
    assert not Path("ran").exists()
