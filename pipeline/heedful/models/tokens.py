"""Tokenising in which text such as `</s>` stays text."""

import re
from typing import Any

from heedful.errors import InputError


def tokenize(tokenizer: Any, **arguments: Any) -> list[dict[str, list[Any]]]:
    """Call the tokenizer on a list of texts, and return the fields of each text apart."""
    offsets = arguments.pop("return_offsets_mapping", False)
    fields = tokenizer(
        **arguments,
        return_offsets_mapping=offsets and tokenizer.is_fast,
        split_special_tokens=True,
        return_special_tokens_mask=True,
        verbose=False,
    )
    if offsets and not tokenizer.is_fast:
        texts = zip(arguments["text"], fields["special_tokens_mask"], strict=True)
        fields["offset_mapping"] = [_word_offsets(tokenizer, *each) for each in texts]
    special = set(tokenizer.all_special_ids) - {tokenizer.unk_token_id}
    rows = [dict(zip(fields, values, strict=True)) for values in zip(*fields.values(), strict=True)]
    for row in rows:
        ids, added = row["input_ids"], row.pop("special_tokens_mask")
        # SentencePiece vocabularies match their special tokens even with `split_special_tokens`.
        for at in reversed([at for at, id_ in enumerate(ids) if id_ in special and not added[at]]):
            letters = tokenizer.convert_tokens_to_ids([*tokenizer.convert_ids_to_tokens(ids[at])])
            for name, values in row.items():
                values[at : at + 1] = (
                    letters if name == "input_ids" else [values[at]] * len(letters)
                )
    return rows


def _word_offsets(tokenizer: Any, text: str, added: list[int]) -> list[tuple[int, int]]:
    """For tokenizers that give no offsets, such as Marian's: each token spans its whole word."""
    spans = [
        word.span(1)
        for word in re.finditer(r"\s*(\S+)", text)
        for _ in tokenizer.tokenize(word[0], split_special_tokens=True)
    ]
    if len(spans) != added.count(0):
        raise InputError(
            f"the tokenizer of {tokenizer.name_or_path} gives no character offsets for"
            f" {text!r:.60}; use a checkpoint that has a tokenizer.json"
        )
    remaining = iter(spans)
    return [(0, 0) if special else next(remaining) for special in added]
