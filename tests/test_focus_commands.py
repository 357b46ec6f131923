"""`attribute`, `train-focus` and `generate`, as commands and from Python."""

import json
from pathlib import Path

import pandas as pd
import pytest
import transformers

import heedful
from chats import stock_log_likelihood
from heedful.focus.encoding import encode
from heedful.sources.marks import parse_marked

PETS = ["dog", "cat", "fish", "bird", "horse", "cow", "goat", "pig"]
ROWS = [
    {"text": f"i have a {one}. we like the {other}. it is late.", "target": f"a {one}."}
    for one in PETS[:4]
    for other in PETS[4:]
]
TEXT = "i have a dog. [[i work at night.]] what do you do?"
SHORT = "--min-tokens 12 --max-tokens 12 --precision fp32"
both = pytest.mark.parametrize("name", ["m/bart", "m/llama"])


@pytest.fixture(autouse=True)
def _files(command):
    pd.DataFrame(ROWS).to_csv("rows.csv", index=False)
    Path("texts.csv").write_text(f"text\n{TEXT}\n[[i have a dog.]] hello there.\n")
    Path("open.csv").write_text("text,target\nfine.,a\n[[not closed.,b\n")


@both
def test_attribute_writes_each_sentence_s_leave_one_out_score(command, name):
    command(f"attribute {name} rows.csv --output scores.csv --limit 2 --precision fp32")
    scores = pd.read_csv("scores.csv")
    assert list(scores) == ["row", "sentence_index", "sentence", "score"]
    assert scores.iloc[4].tolist()[:3] == [1, 1, "we like the cow."]
    loaded = heedful.FocusModel.from_pretrained(name, precision="fp32")
    (row,) = encode(loaded.generator, loaded.layout, [parse_marked(**ROWS[1])])
    whole, without = (
        stock_log_likelihood(loaded.generator, each.input_ids, row.target_ids)
        for each in (row, row.pad_over(row.positions({1}), loaded.generator.blank_id))
    )
    assert scores.score[4] == pytest.approx(whole - without, abs=1e-3)


def test_with_no_target_the_model_s_own_output_is_attributed_and_shown_as_text():
    text = "i like <b>dogs</b>. hello."
    found = heedful.attribute("m/bart", [text], method="gate", precision="fp32")
    assert set(found.table.output) == {heedful.generate("m/bart", text, precision="fp32")}
    assert "i like &lt;b&gt;dogs&lt;/b&gt;." in found._repr_html_()


def test_a_sentence_that_was_cut_has_no_score(caplog):
    found = heedful.attribute("m/bart", ROWS[:1], max_input_tokens=8)
    assert found.table.score.isna().tolist() == [False, True, True]
    assert "1 of 1 inputs were cut to 8 tokens" in caplog.text


@both
def test_a_stock_model_is_steered_by_marks_unless_the_strength_is_0(command, name):
    plain = command(f"generate {name} '{TEXT.replace('[', '').replace(']', '')}' {SHORT}").stdout
    assert command(f"generate {name} '{TEXT}' {SHORT} --strength 0").stdout == plain
    steered = command(f"generate {name} '{TEXT}' {SHORT} --strength 3").stdout
    assert steered != plain
    command(f"generate {name} --input texts.csv --output out.json {SHORT} --strength 3")
    first, _ = json.loads(Path("out.json").read_bytes())
    assert first == {"row": 0, "text": TEXT, "output": steered.removesuffix("\n")}


@both
def test_trained_vectors_work_on_held_out_rows_and_bring_their_layout(name):
    loader = (
        transformers.AutoModelForSeq2SeqLM if "bart" in name else transformers.AutoModelForCausalLM
    )
    model = loader.from_pretrained(name)
    trained = heedful.train_focus(model, "rows.csv", "vectors", epochs=8, lr=0.05, prefix="say: ")
    assert all(weight.grad is None and weight.requires_grad for weight in model.parameters())
    plain, focus = trained.figures["plain"], trained.figures["focus"]
    assert (trained.trained_on, plain["swap_accuracy"], plain["perplexity"].n) == (13, 0.5, 3)
    assert focus["perplexity"] < plain["perplexity"]
    loaded = heedful.FocusModel.from_pretrained(name, focus="vectors", precision="fp32")
    assert loaded.layout.prefix == "say: "
    assert loaded.generate([TEXT], max_tokens=5) == [trained.model.generate(TEXT, max_tokens=5)]


def test_a_dialogue_is_held_out_whole():
    chats = [{"persona": [f"i have a {pet}."], "turns": ["hi", "hello"] * 3} for pet in PETS]
    trained = heedful.train_focus("m/bart", chats, "vectors", epochs=1)
    assert (trained.trained_on, trained.figures["plain"]["perplexity"].n) == (18, 6)


def test_vectors_from_a_few_rows_are_not_said_to_work(command):
    printed = command("train-focus m/bart rows.csv --output vectors").stdout
    assert "were not shown to work" in printed
    assert "not on m/llama" in command("generate m/llama hi --focus vectors", status=2).stderr


def test_a_long_text_loses_the_fewest_sentences_and_no_highlight(caplog):
    steered = heedful.FocusModel.from_pretrained("m/bart", max_input_tokens=20)
    example = parse_marked("I have a dog. " * 9 + "[[I work at night.]] I have a dog.")
    (fitted,) = steered.fit([("here", example)])
    kept = [at for at, sentence in enumerate(fitted.sentences) if sentence]
    (row,) = encode(steered.generator, steered.layout, [fitted])
    assert (kept, row.highlighted_sentences()) == ([*range(len(kept) - 1), 9], [9])
    assert 0 <= 20 - len(row.input_ids) < len(row.positions({0})) + 1
    assert "here: longer than 20 tokens" in caplog.text
    with pytest.raises(heedful.InputError, match="highlighted sentences alone"):
        steered.generate("[[" + "I have a dog. " * 9 + "]]")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("generate m/bart", "either one TEXT"),
        ("generate m/bart --input texts.csv", "--output OUT"),
        ("generate m/bart '[[open'", "is not closed"),
        ("generate m/bart texts.csv", "give it with --input"),
        ("generate m/bart ' '", "the text is empty"),
        ("generate m/bart hi --strength nan", "the strength must be"),
        ("generate m/bart hi --beams 0", "beams: Input should be greater"),
        ("generate m/bart hi --focus m/bart", "does not hold a whole focus.json"),
        ("generate m/bart --input texts.csv --output texts.csv", "is an input"),
        ("attribute m/bart open.csv --output out.csv", "open.csv, line 3: the highlight"),
        ("attribute m/bart rows.csv --output m/bart/config.json", "is an input"),
        ("train-focus m/bart texts.csv --output new", "line 2: no column 'target'"),
        ("train-focus m/bart rows.csv --output new --limit 4", "too few rows"),
        ("train-focus m/bart rows.csv --output .", "not empty"),
    ],
)
def test_bad_input_exits_2_before_a_model_loads_and_writes_nothing(refused, line, message):
    assert message in refused(line)
