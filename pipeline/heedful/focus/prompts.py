"""Inputs and targets as tokens, with what each kind of model expects around them."""

from typing import Any

from heedful.focus.settings import Layout
from heedful.models.chat import plain_frame
from heedful.models.generator import Generator
from heedful.models.tokens import tokenize


def tokenize_task(
    generator: Generator, layout: Layout, texts: list[str], targets: list[str]
) -> tuple[list[dict[str, list[Any]]], list[list[int]]]:
    """Each text's `input_ids` and `offset_mapping`, and each target's ids."""
    tokenizer, limit = generator.tokenizer, layout.max_target_tokens
    if not generator.decoder_only:
        texts = [text + layout.suffix for text in texts]
        answers = tokenize(tokenizer, text_target=targets, truncation=True, max_length=limit)
        inputs = tokenize(tokenizer, text=texts, return_offsets_mapping=True)
        return inputs, [each["input_ids"] for each in answers]
    if layout.chat and tokenizer.chat_template:
        frame, suffix, gap = generator.chat_frame, layout.suffix, ""
    else:
        # The space before a word is part of its token, so it goes to the target.
        frame, suffix = plain_frame(tokenizer), layout.suffix.rstrip(" ") or "\n"
        gap = "" if suffix[-1].isspace() else " "
    bare = {"tokenizer": tokenizer, "add_special_tokens": False}
    inputs = tokenize(**bare, text=[text + suffix for text in texts], return_offsets_mapping=True)
    answers = tokenize(**bare, text=[gap + target for target in targets])
    before, after = ([(0, 0)] * len(ids) for ids in (frame.before, frame.after))
    framed = [
        {
            "input_ids": frame.before + each["input_ids"] + frame.after,
            "offset_mapping": before + each["offset_mapping"] + after,
        }
        for each in inputs
    ]
    return framed, [(each["input_ids"] + frame.end)[:limit] for each in answers]
