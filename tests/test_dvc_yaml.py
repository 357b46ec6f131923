import ast

import pytest
from ruamel.yaml import YAML

from imports import PACKAGE, imported_files

STAGES = YAML(typ="safe").load(PACKAGE.parents[1] / "dvc.yaml")["stages"]


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_depends_on_exactly_the_files_that_it_imports(name):
    stage = STAGES[name].get("do", STAGES[name])
    listed = {dep.removeprefix("${src}/") for dep in stage["deps"] if dep.startswith("${src}/")}
    imported = imported_files(f"stages/{stage['cmd'].split()[1]}.py")
    assert listed == imported, f"add {imported - listed}, remove {listed - imported}"


def test_init_files_hold_no_code_because_no_stage_depends_on_them():
    files = list(PACKAGE.glob("*/__init__.py"))
    assert {len(ast.parse(file.read_text("utf-8")).body) for file in files} == {1}
