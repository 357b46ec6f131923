"""The examples in the docs, with tiny models under the real ones' names."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import tiny
from workspace import ENVIRONMENT

ROOT = Path(__file__).parents[1]
# These install, never end, or have tests of their own.
NOT_RUN = re.compile(r"^(make|pip|git clone|heedful serve) ", re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["README.md", "docs/commands.md"])
def test_a_page_s_examples_run_in_order(page, tmp_path):
    tiny.save_classifier(tmp_path / "cross-encoder/nli-MiniLM2-L6-H768")
    sentiment = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    tiny.save_classifier(tmp_path / sentiment, ["NEGATIVE", "POSITIVE"])
    tiny.save_generator(tmp_path / "facebook/bart-large-cnn")
    tiny.save_generator(tmp_path / "HuggingFaceTB/SmolLM2-135M-Instruct", "llama")
    tiny.save_generator(tmp_path / "openai-community/gpt2", "gpt2")
    (tmp_path / "data").mkdir()
    (tmp_path / "data/sample").symlink_to(tiny.SAMPLE)
    blocks = re.findall(r"```(sh|python)\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    examples = [(kind, code) for kind, code in blocks if not NOT_RUN.search(code)]
    assert len(examples) >= 2
    for kind, code in examples:
        done = subprocess.run(
            ["bash", "-ec", code] if kind == "sh" else [sys.executable, "-c", code],
            cwd=tmp_path,
            env=ENVIRONMENT | {"HF_HUB_OFFLINE": "1"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, code + done.stderr


def test_links_lead_to_files_and_headings():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name} links to {name}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                slugs = [
                    re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
                ]
                assert anchor.removesuffix("-1") in slugs, f"{page.name} links to {name}#{anchor}"


def test_figures_with_intervals_are_those_of_committed_tables():
    def figures(text):
        number = r"-?\d+\.\d+"
        return set(re.findall(rf"{number} \[{number}, {number}\]", text.replace("\u2212", "-")))

    tables = [*ROOT.glob("metrics/tables/*.md"), *ROOT.glob("runs/*/metrics/tables/*.md")]
    committed = figures("\n".join(path.read_text("utf-8") for path in tables))
    for page in ("README.md", "docs/results.md"):
        stated = figures((ROOT / page).read_text("utf-8").partition("## Smaller runs")[0])
        assert stated
        assert stated - committed == set(), page


def test_help_imports_no_heavy_library():
    code = "import sys, heedful.cli.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "transformers", "pandas", "pydantic", "numpy"} & set(loaded)
