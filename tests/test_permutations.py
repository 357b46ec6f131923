import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heedful.order.derangements import count_derangements, draw_derangements, has_derangements
from heedful.order.permutations import permute_pair
from heedful.order.settings import Permutations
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
    row = permute_pair(Pair.of(premise, hypothesis, "neutral"), Permutations(count=count), seed)
    sides = [[w.lower() for w in side.split() if w in WORDS] for side in (premise, hypothesis)]
    possible = all(side and count_derangements(side) >= count for side in sides)
    for original, permuted in ((premise, row.premises), (hypothesis, row.hypotheses)):
        assert len({text.lower() for text in permuted}) == len(permuted) == count * possible
        for text in permuted:
            assert Counter(text.split()) == Counter(original.split())
            for old, new in zip(original.split(), text.split(), strict=True):
                assert (old.lower() == new.lower()) == (old in PUNCTUATION)


def test_permutations_depend_on_the_seed_and_the_text_alone():
    row = permute_pair(Pair.of(LONG, LONG, "neutral"), Permutations(count=100), 0)
    assert (
        permute_pair(Pair.of(LONG, LONG, "entailment"), Permutations(count=10), 0).premises
        == row.premises[:10]
    )
    assert (
        permute_pair(Pair.of(LONG, LONG, "neutral"), Permutations(count=100), 1).premises
        != row.premises
    )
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
    row = permute_pair(Pair.of(LONG, hypothesis, label), Permutations(count=100), 0)
    assert len(row.premises) == len(row.hypotheses) == 100 * kept


def test_cue_free_texts_differ_in_order_alone():
    row = permute_pair(Pair.of(LONG, LONG, "neutral"), Permutations(count=3), 0)
    assert row.texts(cue_free=False)[0] == (LONG, LONG)
    original, *permuted = [premise for premise, _ in row.texts(cue_free=True)]
    assert original == "the old cat did n't sit , sadly , on that mat ."
    assert [sorted(text.split()) for text in permuted] == [sorted(original.split())] * 3


def test_white_space_is_no_token():
    assert split_words("a  b\n c", "en") == ["a", "b", "c"]


CHINESE = ["我们", "昨天", "学校", "朋友", "电影", "喜欢", "已经", "非常", "GDP", "，", "。"]


@given(st.lists(st.sampled_from(CHINESE), min_size=7, max_size=20), st.integers(0, 9))
def test_chinese_words_move_whole_and_gain_no_spaces(words, seed):
    text = "".join(words)
    row = permute_pair(Pair.of(text, text, "neutral"), Permutations(count=3, language="zh"), seed)
    for original, permutations in row.permuted_sides():
        for tokens in permutations:
            assert Counter(tokens) == Counter(original)
            assert [a == b for a, b in zip(tokens, original, strict=True)] == [
                token in "，。" for token in original
            ]
    for premise, _ in row.texts(cue_free=False):
        assert sorted(premise.replace("P G", "PG")) == sorted(text)


def test_chinese_is_split_into_words():
    row = permute_pair(
        Pair.of(text := "我们昨天和朋友去学校看电影。", text, "neutral"),
        Permutations(language="zh"),
        0,
    )
    assert row.rejoined[0].split()[:4] == ["我们", "昨天", "和", "朋友"]
    assert len(set(row.texts(cue_free=False))) == 101


@pytest.mark.parametrize(("side", "fixed"), [("premise", 1), ("hypothesis", 0)])
def test_one_side_leaves_the_other_as_it_was_written(side, fixed):
    pair = Pair.of(LONG, LONG, "neutral")
    one, both = (
        permute_pair(pair, Permutations(count=5, sides=sides), 0).texts(cue_free=False)
        for sides in (side, "both")
    )
    assert [texts[fixed] for texts in one] == [LONG] * 6
    assert [texts[1 - fixed] for texts in one] == [texts[1 - fixed] for texts in both]


@given(SIDES, st.sampled_from([0.1, 0.3, 0.6, None]), st.integers(0, 9))
def test_a_share_or_chunks_move_exactly_as_many_words_as_they_should(text, share, seed):
    settings = Permutations(count=4, share=share or 1, chunks=share is None)
    row = permute_pair(Pair.of(text, text, "neutral"), settings, seed)
    words = sum(token in WORDS for token in text.split())
    assert len({each.lower() for each in row.premises}) == row.count in (0, 4)
    for permuted in row.premises:
        assert Counter(permuted.split()) == Counter(text.split())
        pairs = zip(text.lower().split(), permuted.lower().split(), strict=True)
        moved = [old for old, new in pairs if old != new]
        assert len(moved) == max(2, round((share or 1) * words))
        assert not set(moved) & set(PUNCTUATION)


def test_a_share_with_too_few_distinct_orders_is_left_out():
    pair = Pair.of(text := "one two three four five six seven", text, "neutral")
    counts = [permute_pair(pair, Permutations(count=q, share=0.2), 0).count for q in (21, 22)]
    assert counts == [21, 0]  # there are 21 ways to swap two of seven
