"""The analyses of the word-order audit, and its human study."""

import csv
from collections import Counter

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.bleu_score import sentence_bleu

import tiny
from heedful.errors import InputError
from heedful.order.acceptance import Outcome
from heedful.order.analyses import analysis_ratios
from heedful.order.mini_trees import load_tagger, mini_tree_score, mini_tree_traits, signatures
from heedful.order.overlap import bleu, overlap_traits
from heedful.order.permutations import permute_pair
from heedful.order.rows import Permuted, Trait
from heedful.order.settings import Permutations
from heedful.order.study import Question, draw_questions, score_answers
from heedful.order.study_sheets import read_answers, read_key, write_study
from heedful.sources.labels import THREE_WAY
from heedful.sources.pairs import Pair

E, N, C = THREE_WAY
PAIRS = [Pair.of(**row | {"label": E}) for row in tiny.sample("nli_test.jsonl")[:6]]


def outcome(original, *predicted):
    return Outcome(THREE_WAY, E, original, np.array(predicted), np.arange(len(predicted)) + 1.0)


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.lists(st.sampled_from("abcde"), min_size=4, max_size=12), st.randoms())
def test_bleu_equals_nltk_s(original, rng):
    permuted = rng.sample(original, len(original))
    expected = sentence_bleu([original], permuted, [(1 / n,) * n for n in (1, 2, 3, 4)])
    assert bleu(original, [permuted])[0] == pytest.approx(expected, abs=1e-9)


def test_chunks_fill_the_bins_that_whole_permutations_miss():
    def bins(**settings):
        rows = [permute_pair(pair, Permutations(count=20, **settings), 0) for pair in PAIRS]
        traits = [each for row in rows for each in overlap_traits(row) if each.name == "bleu3"]
        return {int(value / 0.15) for trait in traits for value in trait.values}

    assert bins() <= {0, 1, 2}
    assert bins(chunks=True) >= {0, 1, 2, 3, 4, 5}


def test_the_points_of_each_curve_by_hand():
    traits = [Trait("", "bleu2", (0, 0.14, 0.15, 0.9, 1)), Trait("", "length", (12.5,) * 5)]
    assert analysis_ratios(outcome(N, E, C, E, N, E), traits) == {
        **{f"omega_x@{x}": (1, 1) for x in (0, 0.1, 0.2, 0.3, 0.4, 0.5)},
        **{f"omega_x@{x}": (0, 1) for x in (0.6, 0.7, 0.8, 0.9)},  # Pr is 0.6, and not above it
        "accepted_entropy@wrong": (1 + 3 + 5, 3),
        "by_bleu2@0": (1, 2),
        "by_bleu2@0.15": (1, 1),
        "by_bleu2@0.75": (1, 2),
        "by_length@10": (3, 5),
    }


def test_mini_trees_by_hand():
    def tagged(text):
        return [(word, word.upper()) for word in text.split()]

    known = signatures(map(tagged, ["a b x c d e", "a b x c f", "g x d"]))
    assert known["x"] == set("ABCD")  # F and G are rarer, and E is too far
    assert mini_tree_score(tagged("a z x d z b"), {"x": known["x"]}) == 2 / 4
    row = Permuted("", "", "", E, "en", ("a b x z z", "q"), ("x z a z b", "z z x a b"), ())
    (trait,) = mini_tree_traits(row, lambda all: map(tagged, map(" ".join, all)), {"x": known["x"]})
    assert trait.values == (1 / 2, 1)


def test_a_tagger_is_a_spacy_pipeline_that_gives_parts_of_speech(tmp_path):
    tagger = load_tagger(str(tiny.save_tagger(tmp_path / "tagger")))
    assert list(tagger([["The", "giraffe"]])) == [[("the", "DET"), ("giraffe", "NOUN")]]
    spacy.blank("en").to_disk(tmp_path / "blank")
    with pytest.raises(InputError, match="gives no parts of speech"):
        list(load_tagger(str(tmp_path / "blank"))([["word"]]))
    with pytest.raises(InputError, match="spacy download"):
        load_tagger("no_such_pipeline")


def test_a_study_takes_accepted_permutations_evenly_and_its_sheet_is_blind(tmp_path):
    rows = [permute_pair(pair, Permutations(count=4), 0) for pair in PAIRS]
    audited = [(row, outcome(E if at < 4 else N, E, N, E, E)) for at, row in enumerate(rows)]
    questions = draw_questions(audited, 8, seed=0)
    sources = {texts: row.id for row in rows for texts in row.texts(cue_free=False)[1:]}
    rejected = {row.texts(cue_free=False)[2] for row in rows}
    asked = [(each.premise, each.hypothesis) for each in questions]
    assert not rejected & set(asked)
    counts = Counter(sources[texts] for texts in asked)
    assert [counts[row.id] for row in rows] == [1, 1, 1, 1, 2, 2]

    questions.append(Question("q", "=SUM(A1) é", "- so", E, "originally right"))
    write_study(tmp_path / "study", questions)
    with (tmp_path / "study/sheet.csv").open(encoding="utf-8-sig") as file:
        header, *lines = csv.reader(file)
    assert header == ["item", "premise", "hypothesis", "label"]
    assert {line[3] for line in lines} == {""}
    assert lines[-1] == ["q", "'=SUM(A1) é", "'- so", ""]
    assert read_key(tmp_path / "study") == questions


def test_returned_sheets_are_scored_by_hand(tmp_path):
    groups = ["originally right"] * 3 + ["originally wrong"]
    key = [
        Question(f"q{at}", "", "", *each)
        for at, each in enumerate(zip([E, E, N, C], groups, strict=True))
    ]
    (sheet := tmp_path / "one.csv").write_text("Item;Label\nq2; Neutral\nq1;n\nq0;E\nq3;\n")
    sheets = {"one": read_answers(sheet), "two": {"q0": E, "q1": E, "q2": N, "q3": N}}
    scores = score_answers(key, sheets).set_index(["sheet", "group", "metric"])
    assert scores.loc["one", "all", "accuracy"].tolist() == pytest.approx([2 / 3, 3])
    assert scores.value["one", "all", "macro_f1"] == pytest.approx(2 / 3)
    assert scores.value["two", "originally right", "accuracy"] == 1
    assert scores.value["two", "originally wrong", "accuracy"] == 0
    assert scores.value["one and two", "all", "kappa"] == pytest.approx((2 / 3 - 4 / 9) / (5 / 9))
    with pytest.raises(InputError, match="q9, that is not in this study"):
        score_answers(key, {"other": {"q9": E}})
    sheet.write_text("item,label\nq1,e\nq1,c\n")
    with pytest.raises(InputError, match="line 3: q1 was already answered"):
        read_answers(sheet)
