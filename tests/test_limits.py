"""Rows at and past the stated limits."""

import gzip
import json
import resource
import subprocess
from collections import Counter

import pandas as pd
import pytest

from heedful.api.examples import examples_in
from heedful.errors import InputError
from heedful.order.derangements import count_derangements, has_derangements
from heedful.sources.given import Given
from workspace import ENVIRONMENT, one_message


def read(row):
    return examples_in(Given.read([{"text": "Fine."}, row]), targets=False)[1:]


@pytest.mark.parametrize(
    ("row", "most", "unit"),
    [
        (lambda n: {"text": "a" * n}, 1_000_000, "characters"),
        (lambda n: {"sentences": ["a" * (n - 1), "b"]}, 1_000_000, "characters"),
        (lambda n: {"text": "Go.\n" * n}, 10_000, "sentences"),
        (lambda n: {"sentences": ["Go."] * n}, 10_000, "sentences"),
        (lambda n: {"article": "Go.\n" * n, "highlights": "Go."}, 10_000, "sentences"),
        (lambda n: {"text": "[[a]] " * n}, 10_000, "highlights"),
        (lambda n: {"sentences": ["ab"], "phrases": [[0, 0, 1]] * n}, 10_000, "highlights"),
        (lambda n: {"persona": [], "turns": ["hi"] * n}, 1_000, "turns"),
    ],
)
def test_a_row_at_the_limit_is_read_and_one_past_it_is_named(row, most, unit):
    assert read(row(most))
    with pytest.raises(InputError, match=f"row 1: .* limit of {most:,} {unit}; split it up"):
        read(row(most + 1))


def test_permutations_and_beams_have_a_limit(refused):
    assert "1000" in refused("permute in.csv --output out.csv --permutations 1001")
    assert "256" in refused("generate m/bart Hello. --beams 257")


def partitions(total, largest):
    for first in range(1, min(total, largest) + 1):
        rests = partitions(total - first, first) if total > first else [()]
        yield from ((first, *rest) for rest in rests)


def test_the_bounds_that_spare_a_long_text_the_exact_count_hold():
    for size in range(1, 21):
        for repeats in partitions(size, size):
            words = list(Counter(dict(enumerate(repeats))).elements())
            exact = count_derangements(words)
            assert not has_derangements(words, exact + 1)
            assert not exact or has_derangements(words, exact)
    assert not has_derangements(["a", "b"] * 100_000, 2)
    assert has_derangements(["a", "b"] * 100_000 + ["c"], 1000)
    assert not has_derangements([], 1), "punctuation alone has no other order"


def one_huge_row(path):
    """Three gigabytes of text, or 300 MB in Parquet, in a small file."""
    if path.suffix == ".parquet":
        pd.DataFrame({"text": ["a b " * 75_000_000], "label": ["e"]}).to_parquet(path)
        return
    start = "text,label\n" if ".csv" in path.name else json.dumps({"text": ""})[:-2]
    path.write_bytes(gzip.compress(start.encode()) + gzip.compress(b"a b " * 7_500_000) * 100)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("permute", "in.csv.gz"),
        ("audit no-model", "in.parquet"),
        ("attribute no-model", "in.jsonl.gz"),
    ],
)
def test_a_huge_row_is_refused_in_two_gibibytes(tmp_path, command, name):
    one_huge_row(tmp_path / name)
    done = subprocess.run(
        ["heedful", *command.split(), name, "--output", "out.csv"],
        cwd=tmp_path,
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31)),
    )
    assert f"{name} has a row of over 16 MB" in one_message(done)
