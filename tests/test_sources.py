import gzip
import io
import json
import re
from collections import Counter

import datasets
import pandas as pd
import pytest

from heedful.errors import InputError
from heedful.sources.files import read_file
from heedful.sources.formats import parse
from heedful.sources.hub import read_hub
from heedful.sources.settings import FileSource, HubSource

ROWS = {("N/A", "007", "neutral"), ('He said "no, thanks', "null", "entailment")}
RECORDS = [dict(zip(["premise", "hypothesis", "label"], row, strict=True)) for row in ROWS]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def read(path, format="nli", **options):
    source = FileSource(path=path, format=format, **options)
    return parse(str(path), read_file(source), source).rows


def triples(pairs):
    return {(pair.premise, pair.hypothesis, pair.label) for pair in pairs}


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def excel(**options):
    pd.DataFrame(RECORDS).to_excel(file := io.BytesIO(), index=False, **options)
    return file.getvalue()


SAME_ROWS = {
    "lines.jsonl": LINES,
    "lines.json": "\n" + LINES + "\n\n",
    "array.json": json.dumps(RECORDS, indent=2),
    "packed.JSONL.gz": gzip.compress(LINES.encode()),
    "table.parquet": pd.DataFrame(RECORDS).to_parquet(),
    "indented.xlsx": excel(startrow=2, startcol=1),
    "pandas.csv": pd.DataFrame(RECORDS).to_csv(),
    "quoted.tsv": pd.DataFrame(RECORDS).to_csv(sep="\t", index=False),
    "excel.csv": "\ufeff Premise ;HYPOTHESIS;Label\r\n\r\nN/A;007; Neutral\r\n;;\r\n"
    '"He said ""no, thanks";null;ENTAILMENT\r\n',
    "glue.tsv": "sentence1\tsentence2\tlabel\tgold_label\n"
    'He said "no, thanks\tnull\tneutral\tentailment\nN/A\t007\tneutral\tneutral\n',
    "anli.csv": 'context,hypothesis,label\nN/A,007,n\n"He said ""no, thanks",null,e\n',
}


@pytest.mark.parametrize("name", SAME_ROWS)
def test_files_as_people_save_them_read_alike(file, name):
    assert triples(read(file(name, SAME_ROWS[name]))) == ROWS


def test_unbalanced_quotes_in_a_tsv_merge_no_rows(file):
    text = 'premise\thypothesis\tlabel\n"One\ta\te\nTwo"\tb\tc\n'
    expected = {('"One', "a", "entailment"), ('Two"', "b", "contradiction")}
    assert triples(read(file("a.tsv", text))) == expected


def test_unicode_line_separators_stay_inside_their_record(file):
    line = '{"premise": "a\u2028b\x85c", "hypothesis": "d", "label": "e"}'
    assert triples(read(file("a.jsonl", line))) == {("a\u2028b\x85c", "d", "entailment")}


def test_integer_labels_follow_the_stated_order_and_a_dash_is_no_label(file):
    path = file("a.csv", "p,hypothesis,label\na,b,0\nc,d,2.0\ne,f,-1\ng,h,-\n")
    pairs = read(path, labels=["neutral", "entailment", "contradiction"], columns={"premise": "P"})
    labels = {pair.premise: pair.label for pair in pairs}
    assert labels == {"a": "neutral", "c": "contradiction", "e": None, "g": None}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "premise,hypothesis,label\na,b,0\n", "line 2: the label 0 has no name"),
        ("a.csv", "premise,hypothesis,label\na,b,yes\n", "line 2: unknown label 'yes'"),
        ("a.csv", "premise,hypothesis,label\na,,e\n", "line 2: 'hypothesis' is empty"),
        ("a.csv", "premise,hypothesis,label\na,b,c,e\n", "line 2: 4 fields"),
        ("a.csv", 'premise,hypothesis,label\n"a,b,e\n', "check its quotes"),
        ("a.csv", "premise,premise,label\na,b,e\n", "two columns are named 'premise'"),
        ("a.csv", "text,hypothesis,label\na,b,e\n", "no column 'premise' among text"),
        ("a.csv", "premise,hypothesis,label\na,e\n", "line 2: 2 fields"),
        ("a.csv", "premise,hypothesis,label\né,b,e\n".encode("cp1252"), "save it as UTF-8"),
        ("a.csv", "", "has no rows"),
        ("a.csv", "premise,hypothesis,label\na,b,\n", "has no labelled rows"),
        ("a.jsonl", LINES + "{oops}\n", "line 3: not valid JSON"),
        ("a.jsonl", LINES + "\n7\n", "line 4: expected an object"),
        ("a.jsonl.gz", gzip.compress(LINES.encode())[:-9], "cannot be read"),
        ("a.parquet", "text", "cannot be read"),
        ("a.xlsx", "text", "cannot be read"),
        ("a.doc", "", "cannot read '.doc' files"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_bad_file_is_refused_with_the_cause(file, name, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(file(name, content))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"highlights": [2]}, "numbers from 0 to 1"),
        ({"highlights": [-1]}, "numbers from 0 to 1"),
        ({"phrases": [[0, 1, 9]]}, "within its sentence"),
        ({"phrases": "a."}, "within its sentence"),
        ({"highlights": [True]}, "numbers from 0 to 1"),
        ({"target": " "}, "'target' is empty"),
        ({"sentences": "a. b."}, "must be a list of texts"),
        ({"sentences": [" "]}, "'sentences' is empty"),
    ],
)
def test_a_bad_example_is_refused_by_its_row(file, change, message):
    good = {"sentences": ["a.", "b."], "target": "c", "highlights": [1.0]}
    path = file("a.jsonl", f"{json.dumps(good)}\n{json.dumps(good | change)}\n")
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        read(path, "examples")


def test_a_dialogue_gives_one_example_for_each_reply_in_either_layout(file):
    turns = ["__SILENCE__", "hi , you !", "a pet ?", "no . . . sorry"]
    flat = {"persona": ["i sew ."], "turns": turns}
    hub = {
        "personality": ["i sew ."],
        "utterances": [{"history": turns[:at], "candidates": ["x", turns[at]]} for at in (1, 3)],
    }
    examples = read(file("flat.json", json.dumps(flat)), "personachat")
    assert examples == read(file("hub.json", json.dumps(hub)), "personachat")
    assert {example.target: example.sentences for example in examples} == {
        "hi, you!": ("i sew.", ""),
        "no... sorry": ("i sew.", "", "hi, you!", "a pet?"),
    }


def test_highlights_count_turns_after_the_persona_and_share_a_group(file):
    context = {"persona_splits": [" a.", " b."], "utterance_history": [" c", " d", " e"]}
    rows = [
        context
        | {"response": f"R{line}", "persona_highlight_index": [line]}
        | {"utterance_highlight_index": [2], "split": split}
        for line, split in [(0, "dev"), (1, "dev"), (1, "test")]
    ]
    dev = read(file("a.json", json.dumps(rows)), "persona-highlights", where={"split": "dev"})
    assert {example.target: example.highlights for example in dev} == {"R0": (0, 4), "R1": (1, 4)}
    assert dev[0].group_id == dev[1].group_id


def test_a_phrase_keeps_its_words_when_its_sentence_is_cleaned(file):
    row = {"sentences": ["a.", "  cafe\u0301 au lait"], "target": "b", "phrases": [[1, 7, 10]]}
    (example,) = read(file("a.json", json.dumps(row)), "examples")
    assert example.highlights == (1,)
    assert [example.sentences[1][start:end] for start, end in example.spans(1)] == ["au"]


def test_news_reads_alike_tokenised_or_not(file):
    article = {
        "article": "(CNN) Mr. Ray's team didn't win. \"It cost $5, or 10%,\" he said.\nMore later",
        "highlights": "Team lost\nIt was 'costly' .",
    }
    marked = {
        "article_splits": [
            "-LRB- CNN -RRB- Mr. Ray 's team did n't win .",
            "`` It cost $ 5 , or 10 % , '' he said .",
            " More later",
        ],
        "summary": "Team lost .\nIt was ` costly ' .",
        "highlight_split_index": [1, 0],
    }
    (plain,) = read(file("a.json", json.dumps(article)), "cnn-dailymail")
    (tokenised,) = read(file("b.json", json.dumps(marked)), "news-highlights")
    assert plain.sentences == tokenised.sentences
    assert plain.sentences[1:] == ('"It cost $5, or 10%," he said.', "More later.")
    assert plain.target == tokenised.target == "Team lost. It was 'costly'."
    assert tokenised.highlights == (0, 1)


def test_datasets_sources_use_their_own_label_names(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    table = datasets.Dataset.from_dict(
        {"premise": ["a", "b"], "hypothesis": ["c", "d"], "label": [0, -1]}
    ).cast_column("label", datasets.ClassLabel(names=["neutral", "entailment", "contradiction"]))
    table.to_parquet(tmp_path / "set/test.parquet")
    for options in (
        {"id": str(tmp_path / "set")},
        {"id": "parquet", "url": str(tmp_path / "set/test.parquet")},
    ):
        source = HubSource(format="nli", split="test", **options)
        pairs = parse("set", read_hub(source), source).rows
        assert triples(pairs) == {("a", "c", "neutral"), ("b", "d", None)}
    with pytest.raises(InputError, match="cannot load the data set"):
        list(read_hub(HubSource(format="nli", id=str(tmp_path / "set"), split="dev")))


@pytest.mark.parametrize(
    ("name", "rows", "unlabelled"),
    [
        ("native/mnli_glue_train.tsv", 20, 0),
        ("native/mnli_glue_dev_matched.tsv", 1, 0),
        ("native/snli_1.0_dev.jsonl", 21, 1),
        ("native/anli_r1_dev.jsonl", 20, 0),
        ("native/ocnli_dev.json", 21, 1),
        ("nli/mnli_matched.jsonl.gz", 9815, 0),
    ],
)
def test_published_nli_files(real_data, name, rows, unlabelled):
    pairs = read(real_data / name)
    assert (len(pairs), sum(pair.label is None for pair in pairs)) == (rows, unlabelled)


def test_the_published_highlights_come_in_pairs(real_data):
    path = real_data / "personachat/human_highlights.json.gz"
    test = read(path, "persona-highlights", where={"split": "test"})
    assert len(test) == 2894
    assert set(Counter(example.group_id for example in test).values()) == {2}
