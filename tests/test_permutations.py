import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heedful.order.derangements import count_derangements, draw_derangements, has_derangements
from heedful.order.permutations import permute_pair
from heedful.order.words import split_words
from heedful.sources.pairs import Pair

PUNCTUATION = [",", ".", "?", "--"]
WORDS = ["The", "the", "cat", "dog", "café", "sat", "on", "7", "mat", "ran", "far"]
SIDES = st.lists(st.sampled_from(WORDS + PUNCTUATION), min_size=7, max_size=25).map(" ".join)
LONG = "The old cat didn't sit, sadly, on that mat."


def every_derangement(words):
    return {
        order
        for order in itertools.permutations(words)
        if all(new != old for new, old in zip(order, words, strict=True))
    }


@given(st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=7))
def test_counting_and_drawing_agree_with_brute_force(words):
    expected = every_derangement(words)
    assert count_derangements(words) == len(expected)
    assert not has_derangements(words, len(expected) + 1)
    if expected:
        assert has_derangements(words, len(expected))
        orders = draw_derangements(words, len(expected), random.Random(0))
        assert {tuple(words[at] for at in order) for order in orders} == expected


def test_a_word_lands_on_every_other_place_about_equally_often():
    orders = draw_derangements(list("abcdefghij"), 9000, random.Random(0))
    counts = Counter(place for order in orders for place in enumerate(order))
    assert len(counts) == 90
    assert 850 < min(counts.values()) <= max(counts.values()) < 1150


@given(SIDES, SIDES, st.integers(1, 30), st.integers(0, 9))
def test_words_all_move_and_punctuation_stays(premise, hypothesis, count, seed):
    row = permute_pair(Pair.of(premise, hypothesis, "neutral"), count, seed)
    sides = [[w.lower() for w in side.split() if w in WORDS] for side in (premise, hypothesis)]
    possible = all(side and count_derangements(side) >= count for side in sides)
    for original, permuted in ((premise, row.premises), (hypothesis, row.hypotheses)):
        assert len({text.lower() for text in permuted}) == len(permuted) == count * possible
        for text in permuted:
            assert Counter(text.split()) == Counter(original.split())
            for old, new in zip(original.split(), text.split(), strict=True):
                assert (old.lower() == new.lower()) == (old in PUNCTUATION)


def test_permutations_depend_on_the_seed_and_the_text_alone():
    row = permute_pair(Pair.of(LONG, LONG, "neutral"), 100, 0)
    assert permute_pair(Pair.of(LONG, LONG, "entailment"), 10, 0).premises == row.premises[:10]
    assert permute_pair(Pair.of(LONG, LONG, "neutral"), 100, 1).premises != row.premises
    assert row.premises != row.hypotheses


@pytest.mark.parametrize(
    ("hypothesis", "label", "kept"),
    [
        ("One two three four five six.", "neutral", True),
        ("One two three four five six", "neutral", False),  # six tokens
        ("One, two, three four five.", "neutral", False),  # only 44 derangements
        ("buffalo " * 5000, "neutral", False),
        ("a b " * 300, "neutral", False),  # exactly one derangement
        ("a b c " * 100, "neutral", True),  # a plain shuffle would never find one
        (LONG, None, False),
    ],
    ids=range(7),
)
def test_what_is_left_out(hypothesis, label, kept):
    row = permute_pair(Pair.of(LONG, hypothesis, label), 100, 0)
    assert len(row.premises) == len(row.hypotheses) == 100 * kept


def test_cue_free_texts_differ_in_order_alone():
    row = permute_pair(Pair.of(LONG, LONG, "neutral"), 3, 0)
    assert row.texts(cue_free=False)[0] == (LONG, LONG)
    original, *permuted = [premise for premise, _ in row.texts(cue_free=True)]
    assert original == "the old cat did n't sit , sadly , on that mat ."
    assert [sorted(text.split()) for text in permuted] == [sorted(original.split())] * 3


def test_white_space_is_no_token():
    assert split_words("a  b\n c") == ["a", "b", "c"]
