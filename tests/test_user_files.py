"""The files that the commands take and write."""

import json
from dataclasses import dataclass
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from heedful.api.examples import examples_in
from heedful.errors import InputError
from heedful.sources.export import export
from heedful.sources.given import Given
from heedful.sources.native import parlai_dialogues, story

TEXTS = ["=SUM(A1)", "'=kept", "-5", "@you", '"a", b;c', "<script>|é 你", "007", "two\nlines"]


@dataclass
class Row:
    row: int
    text: str


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def examples(data, **reading):
    return [example for _, example in examples_in(Given.read(data, **reading), targets=True)]


@pytest.mark.parametrize("kind", ["csv", "tsv", "csv.gz", "json", "jsonl", "parquet", "xlsx"])
def test_what_is_written_reads_back_as_the_same_text(kind):
    export(Path(f"a.{kind}"), Row, (Row(*each) for each in enumerate(TEXTS)))
    assert [record.text("text") for record in Given.read(f"a.{kind}").records] == TEXTS


def test_no_cell_is_a_formula():
    for name in ("a.csv", "a.xlsx"):
        export(Path(name), Row, [Row(-1, "=SUM(A1)")])
    assert Path("a.csv").read_text() == "row,text\n-1,'=SUM(A1)\n"
    assert openpyxl.load_workbook("a.xlsx").active["B2"].data_type == "s"


def test_a_failed_write_leaves_the_earlier_file():
    Path("a.xlsx").write_text("earlier")
    with pytest.raises(InputError, match="Excel cannot hold row 2"):
        export(Path("a.xlsx"), Row, [Row(0, "fine"), Row(1, "bell\x07")])
    assert [path.read_text() for path in Path().iterdir()] == ["earlier"]


def test_lists_read_alike_from_cells_and_from_memory():
    rows = [{"sentences": ["It's, a.", 'B "c".'], "highlights": [1], "target": "t"}]
    table = pd.DataFrame(rows)
    table.to_csv("python.csv")
    table.assign(sentences=table.sentences.map(json.dumps), highlights=1).to_excel("json.xlsx")
    table.to_parquet("a.parquet")
    expected = examples(rows)
    assert expected[0].sentences == ("It's, a.", 'B "c".')
    for data in ("python.csv", "json.xlsx", "a.parquet", arrays := pd.read_parquet("a.parquet")):
        assert examples(data) == expected
    arrays.to_csv("numpy.csv")
    with pytest.raises(InputError, match="must be a list of texts"):
        examples("numpy.csv")


def test_a_title_a_second_header_and_a_cover_sheet_are_passed_over():
    Path("a.csv").write_text(
        "My data, 2026\n\ntext;target;note\nA b.;c\ntext;target;note\nD.;e;;\n"
    )
    with pd.ExcelWriter("a.xlsx") as book:
        pd.DataFrame([["About"]]).to_excel(book, sheet_name="cover")
        pd.DataFrame({"text": ["A b.", "D."], "target": ["c", "e"]}).to_excel(book, startrow=3)
    for name in ("a.csv", "a.xlsx"):
        assert [(*each.sentences, each.target) for each in examples(name)] == [
            ("A b.", "c"),
            ("D.", "e"),
        ]


def test_a_missing_value_in_a_data_frame_is_not_the_text_nan():
    with pytest.raises(InputError, match="row 1: 'target' is empty"):
        examples(pd.DataFrame({"text": ["a", "b"], "target": ["c", None]}))


def test_parlai_text_with_candidates_and_an_opening_silence():
    Path("a.txt").write_text(
        "1 your persona: i sew.\n2 partner's persona: i ski.\n3 __SILENCE__\thi !\t\tno|hi !\n"
        "4 a pet ?\tno\t\tyes|no\n1 hello\tbye\n"
    )
    assert [(each.sentences, each.target, each.persona_lines) for each in examples("a.txt")] == [
        (("i sew.", ""), "hi!", 1),
        (("i sew.", "", "hi!", "a pet?"), "no", 1),
        (("hello",), "bye", 0),
    ]


LINES = ["1 ", "2 ", "your persona: ", "\t", "\n", "a", " ", "@highlight", "²", "\r"]


@given(st.lists(st.sampled_from(LINES), max_size=20).map("".join))
def test_any_native_text_is_refused_or_loses_no_turn(text):
    assert "".join(story(text).values()).count("a") == text.count("a")
    try:
        dialogues = [each for _, each in parlai_dialogues("", text)]
    except InputError:
        return
    lines = sum(len(each["turns"]) / 2 for each in dialogues)
    assert lines == sum(
        bool(line.strip()) and not line.lstrip().partition(" ")[2].startswith("your persona:")
        for line in text.split("\n")
    )


def test_an_opening_with_no_persona_and_no_turn_before_it_is_no_example():
    Path("chat.txt").write_text("1 __SILENCE__\thi.\n2 how are you?\tfine.\n")
    (found,) = examples("chat.txt")
    assert (found.sentences, found.target) == (("", "hi.", "how are you?"), "fine.")


def test_the_published_native_files(real_data):
    native = examples(real_data / "native/personachat_valid_self_original_no_cands.txt")
    assert native == examples(real_data / "personachat/valid.jsonl.gz")[: len(native)]
    assert len(native) > 140
    potter, court = examples(real_data / "native")
    assert potter.target.startswith("Harry Potter star")
    assert potter.target.count(". ") == 2
    assert not any("@highlight" in each for each in potter.sentences + court.sentences)
