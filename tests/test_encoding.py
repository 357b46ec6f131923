from dataclasses import replace

import pytest
import transformers

from chats import encoder_decoders
from heedful.errors import InputError
from heedful.focus.encoding import NO_SENTENCE, encode
from heedful.focus.settings import Layout
from heedful.sources.examples import Example


def encode_one(generator, sentences, highlights=(), target="fine.", **layout):
    example = Example.of(tuple(sentences), target, highlights)
    return encode(generator, Layout(**{"max_input_tokens": 256} | layout), [example])[0]


def text_of(generator, row, sentence):
    ids = [row.input_ids[at] for at in sorted(row.positions({sentence}))]
    return generator.tokenizer.decode(ids).strip()


@encoder_decoders
def test_tokens_belong_to_their_own_sentence(generator):
    sentences = ["i like  dogs.", "", "what about you?", "i like  dogs."]
    row = encode_one(generator, sentences, (3,), prefix="reply: ", separator=" | ")
    assert row.sentences() == [0, 2, 3]
    assert [text_of(generator, row, index) for index in range(4)] == sentences
    assert "".join(text_of(generator, row, NO_SENTENCE).split()) == "<s>reply:||</s>"
    assert min(row.highlighted) > max(row.positions({2}))


@pytest.mark.parametrize("generator", ["bart"], indirect=True)
def test_characters_split_into_bytes_stay_with_their_sentence(generator):
    sentences = ["İ café’s 😀", "😀 你好", "é"]
    row = encode_one(generator, sentences, lowercase=True)
    assert [text_of(generator, row, at) for at in range(3)] == [s.lower() for s in sentences]


@encoder_decoders
def test_special_tokens_in_text_stay_text(generator):
    text = "a </s> b<pad> <mask>"
    row = encode_one(generator, [text, "next"], target=text)
    for ids in (row.input_ids, row.target_ids):
        assert not set(ids[1:-1]) & set(generator.tokenizer.all_special_ids)
    assert [text_of(generator, row, index) for index in (0, 1)] == [text, "next"]


@pytest.mark.parametrize(("keep", "kept", "lost"), [("start", 0, 29), ("end", 29, 0)])
@encoder_decoders
def test_a_long_input_is_cut_without_looking_at_highlights(generator, keep, kept, lost):
    layout = {"prefix": "hi ", "max_input_tokens": 24, "keep": keep}
    rows = [encode_one(generator, ["i like dogs."] * 30, (at,), **layout) for at in (kept, lost)]
    assert rows[0].input_ids == rows[1].input_ids
    assert len(rows[0].input_ids) == 24
    assert [bool(row.highlighted) for row in rows] == [True, False]
    text = generator.tokenizer.decode(rows[0].input_ids).replace(" ", "")
    assert (text[:5], text[-4:]) == ("<s>hi", "</s>")


@encoder_decoders
def test_a_layout_longer_than_the_model_s_window_is_refused(generator):
    with pytest.raises(InputError, match="takes 256"):
        encode_one(generator, ["a"], max_input_tokens=257)


def test_a_phrase_is_highlighted_only_where_it_was_marked(generator):
    example = Example.of(("my dog", "İ MY DOG likes my dog"), "ok", phrases=((1, 2, 8),))
    (row,) = encode(generator, Layout(max_input_tokens=99, lowercase=True), [example])
    marked = sorted(row.highlighted)
    assert generator.tokenizer.decode([row.input_ids[at] for at in marked]).strip() == "my dog"
    assert (
        generator.tokenizer.decode(row.input_ids[marked[-1] + 1 :])
        .strip()
        .startswith("likes my dog")
    )


@pytest.mark.parametrize("generator", ["t5"], indirect=True)
def test_a_tokenizer_with_no_offsets_is_aligned_word_by_word(generator):
    by_bytes = replace(generator, tokenizer=transformers.ByT5Tokenizer())
    sentences = ["é </s> b", "", "c  d"]
    row = encode_one(by_bytes, sentences, prefix="say: ")
    assert [text_of(by_bytes, row, index) for index in range(3)] == sentences
