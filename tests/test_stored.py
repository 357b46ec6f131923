"""A small file of each released format opens whole, and one from a later release is refused."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
import torch

from chats import LAYOUT
from heedful.errors import InputError
from heedful.focus.storage import StoredVectors
from heedful.models.classifier import Classifier
from heedful.order.bag_of_words import BagOfWords
from heedful.reporting.stored import Stored
from heedful.sources.labels import THREE_WAY

TEXTS = [("cats chase dogs", "dogs sleep"), ("dogs chase cats", "cats sleep")]


@pytest.fixture
def stored(tmp_path):
    shutil.copytree(Path(__file__).with_name("stored"), tmp_path, dirs_exist_ok=True)
    shutil.unpack_archive(tmp_path / "bag-1.zip", tmp_path / "bag-1")
    return tmp_path


@pytest.fixture
def open_(runtime):
    readers = {
        "focus": StoredVectors.read,
        "sentence-pair": lambda folder: Classifier.load(folder, runtime),
        "bag": BagOfWords.load,
        "scores": Stored.in_folder,
    }
    return lambda folder: readers[folder.name.rpartition("-")[0]](folder)


@pytest.mark.parametrize("generator", ["bart"], indirect=True)
@pytest.mark.parametrize(("version", "added"), [(1, {}), (2, {"suffix": " TL;DR:", "chat": False})])
def test_focus_vectors(stored, open_, generator, version, added):
    found = open_(stored / f"focus-{version}")
    assert found.layout == LAYOUT.changed(prefix="reply: ", max_input_tokens=200, **added)
    # Seeded weights may differ between releases of torch, so the fingerprint is set aside.
    vectors = replace(found, fingerprint=generator.fingerprint()).on(generator)
    assert torch.equal(vectors.bias, (torch.arange(32) / 32).expand(3, 2, 32))
    assert (vectors.scale.unique().item(), vectors.offset.item()) == (1, pytest.approx(0.4))


@pytest.mark.parametrize(
    ("name", "labels", "when_saved"),
    [
        (
            "sentence-pair-1",
            THREE_WAY,
            [[0.341456, 0.370074, 0.28847], [0.34135, 0.369759, 0.288891]],
        ),
        ("bag-1", THREE_WAY[:2], [[0.893583, 0.106417], [0.106417, 0.893583]]),
    ],
)
def test_a_classifier_predicts_as_it_did(stored, open_, name, labels, when_saved):
    classifier = open_(stored / name)
    assert classifier.labels == labels
    np.testing.assert_allclose(classifier.probabilities(TEXTS), when_saved, atol=2e-6)


def test_scores(stored, open_):
    found = open_(stored / "scores-1")
    assert found.scores.numerator.tolist() == [0.25, 0.5, 0.75, 1]
    assert found.results[["metric", "value", "n"]].to_numpy().tolist() == [["rougeL", 0.625, 4]]
    assert (found.preset, found.devices) == ("trial", ["cpu"])


FILES = [
    "focus-2/focus.json",
    "sentence-pair-1/config.json",
    "bag-1/bag.json",
    "scores-1/run/record.json",
    "scores-1/scores/all.parquet",
]


@pytest.mark.parametrize("name", FILES)
def test_a_later_version_is_refused_by_name(stored, open_, name):
    file, folder = stored / name, name.partition("/")[0]
    if file.suffix == ".json":
        file.write_text(json.dumps(json.loads(file.read_text()) | {"format_version": 99}))
    else:
        pq.write_table(pq.read_table(file).replace_schema_metadata({"format_version": "99"}), file)
    with pytest.raises(InputError, match=f"({folder}|{file.name}) has format version 99: upgrade"):
        open_(stored / folder)


@pytest.mark.parametrize(
    "name",
    [
        *FILES,
        "focus-2/focus.safetensors",
        "bag-1/bag.safetensors",
        "sentence-pair-1/model.safetensors",
        "sentence-pair-1/tokenizer.json",
    ],
)
def test_a_file_that_is_cut_short_is_refused(stored, open_, name):
    (stored / name).write_bytes((stored / name).read_bytes()[:-9])
    with pytest.raises(InputError, match=r"damaged|does not hold a whole"):
        open_(stored / name.partition("/")[0])
