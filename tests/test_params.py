import re

import pytest

from heedful.errors import InputError
from heedful.stages.params import load_params
from imports import PACKAGE
from workspace import Workspace

PRESETS = PACKAGE / "templates/presets"


@pytest.mark.parametrize("preset", sorted(PRESETS.iterdir()), ids=lambda path: path.stem)
def test_presets_are_valid(preset):
    assert load_params(preset).preset == preset.stem


def test_an_exponent_with_no_point_is_a_number():
    assert "lr: 6e-5" in (PRESETS / "small.yaml").read_text()
    assert load_params(PRESETS / "small.yaml").focus.tasks["dialogue"].finetune.lr == 0.00006


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("sede", 1, "unknown key 'sede'; the nearest valid key is 'seed'"),
        ("focus.tasks.dialogue.finetune.epoch", 1, "dialogue.finetune: unknown key 'epoch'"),
        ("focus.tasks.dialogue.finetune.lr", -1, "finetune.lr: Input should be greater than 0"),
        ("focus.tasks.dialogue.highlights.min", 9, "min is above max"),
        ("focus.tasks.dialogue.data.dev.source", "nli_train", "among the sources of examples"),
        ("focus.baselines.keywords", {}, "'dialogue' must be among the tasks with settings"),
        ("focus.baselines", {}, "'vanilla' must be among"),
        (
            "focus.vectors.offset",
            {"attribution": "loo", "recipe": {}, "dial": {}},
            "two focus methods are named",
        ),
        ("order.classifiers.bert", {"sets": {"nli_sample": 1}}, "'bert' must be among the models"),
        ("order.sets", {}, "'nli_sample' must be among `order.sets` (none)"),
        ("order.hardening.models", ["bag-of-words"], "among the audited networks (minilm)"),
        ("order.bags.bag-of-words.data", "mnli", "'mnli' must be among `order.training`"),
        ("order.sets.nli_sample.permutations", {"chunks": True, "share": 0.5}, "cannot have a"),
        ("order.sets.nli_sample.permutations.count", 10**6, "less than or equal to 1000"),
        ("models.hub.dialogue-vanilla", {"id": "x"}, "are named 'dialogue-vanilla'"),
        ("models.hub.a; rm", {"id": "x"}, "should match pattern"),
        ("runtime.device", "gpu", "runtime.device"),
    ],
)
def test_a_mistake_is_named(tmp_path, key, value, message):
    (tmp_path / "params.yaml").write_bytes((PRESETS / "demo.yaml").read_bytes())
    Workspace(tmp_path).set({key: value})
    with pytest.raises(InputError, match=re.escape(message)):
        load_params(tmp_path / "params.yaml")
