import os
import subprocess
import sys
from dataclasses import dataclass, replace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from heedful.errors import InputError
from heedful.runtime.batching import map_batches, plan_batches
from heedful.runtime.device import Runtime
from heedful.runtime.scratch import scratch_folder
from heedful.runtime.settings import RuntimeSettings, Training
from heedful.runtime.shards import Job, run_shards
from heedful.runtime.training import Objective, learning_rate, train
from heedful.sources.atomic import replacing, write_text


@pytest.mark.parametrize(
    ("cuda", "mps", "cpu_bf16", "expected"),
    [
        ((8, 0), True, False, ("cuda", "bf16")),
        ((7, 5), False, True, ("cuda", "fp32")),
        (None, True, True, ("mps", "fp32")),
        (None, False, True, ("cpu", "bf16")),
        (None, False, False, ("cpu", "fp32")),
    ],
)
def test_the_best_device_and_precision_are_picked(monkeypatch, cuda, mps, cpu_bf16, expected):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: bool(cuda))
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": cpu_bf16})
    picked = Runtime.pick(RuntimeSettings())
    assert (picked.device.type, picked.precision) == expected


def test_a_device_that_is_not_there_is_refused():
    with pytest.raises(InputError, match="no device 'cuda:99'"):
        Runtime.pick(RuntimeSettings(device="cuda:99"))


@given(st.lists(st.integers(1, 50)), st.integers(1, 120))
def test_batches_hold_each_item_once_within_the_budget(sizes, budget):
    batches = list(plan_batches(sizes, budget))
    assert sorted(index for batch in batches for index in batch) == list(range(len(sizes)))
    for batch in batches:
        assert len(batch) == 1 or len(batch) * max(sizes[index] for index in batch) <= budget
    assert map_batches(lambda batch: map(str, batch), sizes, int, budget) == list(map(str, sizes))


@given(st.lists(st.integers(1, 50)), st.integers(50, 200))
def test_batches_are_halved_until_they_fit_in_memory(sizes, room):
    def compute(batch):
        if len(batch) * max(batch) > room:
            raise torch.OutOfMemoryError
        return map(str, batch)

    assert map_batches(compute, sizes, int, 1000) == list(map(str, sizes))


def test_a_cpu_that_runs_out_of_memory_halves_too_and_other_errors_pass():
    def compute(batch):
        torch.empty(2**60 if len(batch) > 2 else 1, dtype=torch.uint8)
        return batch

    assert map_batches(compute, [1] * 9, int, 100) == [1] * 9
    with pytest.raises(RuntimeError, match="negative dimension"):
        map_batches(lambda batch: torch.empty(-1), [1] * 9, int, 100)


@dataclass(frozen=True)
class Square:
    value: int


def test_finished_shards_are_not_computed_again(tmp_path, runtime):
    seen, failures = [], [KeyboardInterrupt]

    def compute(rows):
        if 6 in rows and failures:
            raise failures.pop()
        seen.extend(rows)
        return [Square(row**2) for row in rows]

    job = Job("squares", compute, Square, shard_size=3)
    with pytest.raises(KeyboardInterrupt):
        list(run_shards(job, range(10), 10, tmp_path, runtime))
    assert list(run_shards(job, range(10), 10, tmp_path, runtime)) == [
        Square(n**2) for n in range(10)
    ]
    assert seen == list(range(10))


def test_scratch_survives_a_failure_but_only_for_the_same_key(tmp_path):
    def fail(key):
        with scratch_folder(tmp_path / "stage", key, wait=True) as folder:
            found = [path.name for path in folder.iterdir()]
            (folder / "work").touch()
            raise KeyError(found)

    for key, found in [("a", []), ("a", ["work"]), ("b", []), ("a", [])]:
        with pytest.raises(KeyError) as failure:
            fail(key)
        assert failure.value.args == (found,)
    with scratch_folder(tmp_path / "stage", "a", wait=True) as folder:
        with pytest.raises(TimeoutError), scratch_folder(tmp_path / "stage", "b", wait=False):
            pass
        assert (folder / "work").exists()
    assert not any(tmp_path.iterdir())


def test_a_write_that_fails_leaves_what_was_there(tmp_path):
    write_text(tmp_path / "model/old", "old")

    def fail():
        with replacing(tmp_path / "model") as draft:
            write_text(draft / "new", "new")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail()
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "model", tmp_path / "model/old"]


def test_a_killed_writer_s_draft_is_removed_and_a_live_one_s_is_not(tmp_path):
    code = "import os, sys, pathlib, heedful.sources.atomic as atomic\n"
    code += "with atomic.replacing(pathlib.Path(sys.argv[1])) as draft: draft.touch(), os._exit(9)"
    subprocess.run([sys.executable, "-c", code, tmp_path / "killed"])
    (abandoned,) = tmp_path.iterdir()
    with replacing(tmp_path / "slow") as draft:
        draft.write_text("whole")
        write_text(tmp_path / "quick", "")
    assert not abandoned.exists()
    assert (tmp_path / "slow").read_text() == "whole"


def test_a_shard_that_is_cut_short_is_named(tmp_path):
    job = Job("squares", lambda rows: [Square(row**2) for row in rows], Square, shard_size=3)
    list(run_shards(job, range(10), 10, tmp_path))
    os.truncate(tmp_path / "000002.parquet", 100)
    with pytest.raises(InputError, match=r"000002\.parquet is missing or damaged.*delete"):
        list(run_shards(job, range(10), 10, tmp_path))


SETTINGS = Training(epochs=3, batch_size=4, lr=0.05)


def fit(runtime, scratch, settings=SETTINGS, stop_after=None, factor=1.0, room=4):
    """Fit a line. Returns the weights and the batches that were seen."""
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(1, 8), torch.nn.Dropout(), torch.nn.Linear(8, 1))
    batches = []

    def loss(items):
        if len(batches) == stop_after:
            raise KeyboardInterrupt
        if len(items) > room:
            raise torch.OutOfMemoryError
        batches.append(items)
        x = torch.tensor(items).float()[:, None] / 10
        return factor * (model(x) - 2 * x).square().sum()

    objective = Objective("line", model, lambda _: range(1, 11), int, lambda _: 1, loss)
    train(objective, settings, runtime, 0, scratch)
    return torch.nn.utils.parameters_to_vector(model.parameters()), batches


@pytest.mark.parametrize("stop_after", [1, 3, 7])
def test_resumed_training_ends_with_the_same_bits(runtime, tmp_path, stop_after):
    settings = SETTINGS.model_copy(update={"dropout": True})
    unbroken, batches = fit(runtime, tmp_path, settings)
    runtime = replace(runtime, checkpoint_seconds=0)
    with pytest.raises(KeyboardInterrupt):
        fit(runtime, tmp_path, settings, stop_after)
    resumed, rest = fit(runtime, tmp_path, settings)
    assert rest == batches[stop_after:]
    assert torch.equal(resumed, unbroken)


def test_a_checkpoint_that_is_cut_short_is_named(runtime, tmp_path):
    fit(replace(runtime, checkpoint_seconds=0), tmp_path)
    os.truncate(file := tmp_path / "latest.safetensors", file.stat().st_size - 1)
    with pytest.raises(InputError, match=r"latest\.safetensors is damaged.*delete"):
        fit(runtime, tmp_path)


def test_the_token_budget_does_not_change_an_update(runtime, tmp_path):
    whole, batches = fit(runtime, tmp_path)
    split, parts = fit(replace(runtime, batch_tokens=10), tmp_path)
    assert len(batches) == 9 < len(parts)
    assert sorted(item for batch in batches for item in batch) == sorted([*range(1, 11)] * 3)
    torch.testing.assert_close(split, whole)


def test_a_pass_that_runs_out_of_memory_is_halved_and_changes_no_update(runtime, tmp_path):
    torch.testing.assert_close(fit(runtime, tmp_path, room=2)[0], fit(runtime, tmp_path)[0])
    with pytest.raises(InputError, match="one row alone does not fit"):
        fit(runtime, tmp_path, room=0)


def test_an_update_equals_clipping_and_then_stock_adamw(runtime, tmp_path):
    ours, batches = fit(runtime, tmp_path)
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(1, 8), torch.nn.Linear(8, 1))
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0)
    for step, batch in enumerate(batches):
        x = torch.tensor(batch).float()[:, None] / 10
        optimizer.zero_grad()
        (model(x) - 2 * x).square().mean().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.param_groups[0]["lr"] = learning_rate(SETTINGS, step, len(batches))
        optimizer.step()
    torch.testing.assert_close(ours, torch.nn.utils.parameters_to_vector(model.parameters()))


def test_the_epoch_that_does_best_on_held_out_rows_is_kept(runtime, tmp_path):
    """Training pulls a weight from 0 toward 10, past the 2 that the held-out row wants."""
    model = torch.nn.ParameterList([torch.zeros(())])

    def loss(targets):
        return (model[0] - torch.tensor(targets)).abs().sum()

    objective = Objective("walk", model, lambda _: [2, 10], int, lambda _: 1, loss)
    settings = Training(epochs=10, batch_size=1, lr=1, warmup=0, holdout=1)
    train(objective, settings, runtime, 0, tmp_path)
    assert model[0].item() == pytest.approx(1 + 0.9, abs=1e-4)


def test_a_nan_loss_stops_training(runtime, tmp_path):
    with pytest.raises(InputError, match="line diverged at step 1"):
        fit(runtime, tmp_path, factor=float("nan"))


def test_a_loss_that_blows_up_stops_training_though_it_is_finite(runtime, tmp_path):
    with pytest.raises(InputError, match=r"diverged at step 2 \(loss [\d.e+]+\); lower its `lr`"):
        fit(runtime, tmp_path, SETTINGS.changed(lr=100))


def test_a_launcher_s_variables_do_not_make_a_call_one_of_several(runtime, tmp_path, monkeypatch):
    alone = fit(runtime, tmp_path)[0]
    monkeypatch.setenv("WORLD_SIZE", "4")
    monkeypatch.setenv("RANK", "3")
    assert torch.equal(fit(runtime, tmp_path)[0], alone)


def test_the_learning_rate_rises_then_falls():
    settings = Training(epochs=1, batch_size=1, lr=1, warmup=0.2)
    assert [learning_rate(settings, step, 5) for step in range(5)] == [0.5, 1, 0.75, 0.5, 0.25]
