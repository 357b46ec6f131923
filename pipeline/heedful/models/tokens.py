"""Tokenising in which text such as `</s>` stays text."""

from typing import Any

from heedful.errors import InputError


def tokenize(tokenizer: Any, **arguments: Any) -> list[dict[str, list[Any]]]:
    """Call the tokenizer on a list of texts, and return the fields of each text apart."""
    fields = tokenizer(
        **arguments, split_special_tokens=True, return_special_tokens_mask=True, verbose=False
    )
    if arguments.get("return_offsets_mapping") and "offset_mapping" not in fields:
        raise InputError(
            f"the tokenizer of {tokenizer.name_or_path} gives no character offsets;"
            " use a checkpoint that has a tokenizer.json"
        )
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
