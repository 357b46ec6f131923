"""Ids, subsets and Parquet storage."""

from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heedful.errors import InputError
from heedful.sources import parquet
from heedful.sources.examples import Example
from heedful.sources.identity import distinct, subset, without_leaks
from heedful.sources.pairs import Pair
from heedful.sources.parquet import read_metadata, read_rows, write_rows

EXAMPLES = [Example.of((f"context {number // 2}",), f"reply {number}") for number in range(20)]


@dataclass(frozen=True)
class Row:
    name: str | None
    grid: tuple[tuple[float, ...], ...]


@given(st.permutations(EXAMPLES), st.integers(1, 25))
def test_a_limit_keeps_whole_groups_whatever_the_order(shuffled, limit):
    kept = subset(distinct(shuffled + shuffled[:3]), limit)
    assert kept == subset(distinct(EXAMPLES), limit)
    assert len(kept) == min(20, limit + limit % 2)
    assert set(kept) <= set(subset(shuffled, limit + 3))
    assert set(subset(shuffled, None, skip=limit)) == set(EXAMPLES) - set(kept)


def test_ids_do_not_change_between_releases():
    assert Pair.of("a", "b", "neutral").id == "1415a06aaa077ed9"


def test_a_leak_is_found_through_case_spacing_and_punctuation():
    train = [Pair.of("It rains , now.", "Wet", "neutral"), Pair.of("It rains", "dry", "neutral")]
    held_out = [Pair.of("it rains, now", "wet.", "entailment")]
    assert without_leaks(train, held_out, lambda row: (row.premise, row.hypothesis)) == train[1:]


def test_rows_come_back_whole_and_their_bytes_repeat(tmp_path):
    rows = [Row(str(n) if n % 3 else None, ((n / 7, 1.0), ())) for n in range(40_000)]
    write_rows(tmp_path / "a.parquet", Row, rows, {"precision": "fp32"})
    write_rows(
        tmp_path / "b.parquet", Row, read_rows(tmp_path / "a.parquet", Row), {"precision": "fp32"}
    )
    assert list(read_rows(tmp_path / "b.parquet", Row)) == rows
    assert (tmp_path / "a.parquet").read_bytes() == (tmp_path / "b.parquet").read_bytes()
    assert read_metadata(tmp_path / "b.parquet")["precision"] == "fp32"


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "a.parquet"
    write_rows(path, Row, [Row("old", ())])
    with pytest.raises(ZeroDivisionError):
        write_rows(path, Row, (Row("new", ((1 / n,),)) for n in range(3000, -1, -1)))
    assert list(read_rows(path, Row)) == [Row("old", ())]
    assert list(tmp_path.iterdir()) == [path]


def test_another_schema_or_a_newer_format_is_refused(tmp_path, monkeypatch):
    write_rows(tmp_path / "a.parquet", Example, EXAMPLES)
    with pytest.raises(InputError, match="not a table of Pair rows"):
        next(read_rows(tmp_path / "a.parquet", Pair))
    monkeypatch.setattr(parquet, "FORMAT_VERSION", 0)
    with pytest.raises(InputError, match="format version 1: upgrade"):
        next(read_rows(tmp_path / "a.parquet", Example))
