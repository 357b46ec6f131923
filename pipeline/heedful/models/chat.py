"""The tokens that a decoder-only model expects around a prompt and after its answer."""

from dataclasses import dataclass
from typing import Any

_PROMPT, _ANSWER = "HEEDFULPROMPT", "HEEDFULANSWER"


@dataclass(frozen=True)
class Frame:
    before: list[int]
    after: list[int]
    end: list[int]  # of the answer


def plain_frame(tokenizer: Any) -> Frame:
    """Attention pools on a text's first token, so that must not belong to a sentence."""
    start = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
    return Frame([start], [], [tokenizer.eos_token_id])


def chat_frame(tokenizer: Any) -> Frame:
    """The template is tokenised apart from the user's text, which so cannot forge a turn."""

    def ids(text: str) -> list[int]:
        return list(tokenizer(text, add_special_tokens=False)["input_ids"])

    turns = [{"role": "user", "content": _PROMPT}, {"role": "assistant", "content": _ANSWER}]
    asked = tokenizer.apply_chat_template(turns[:1], tokenize=False, add_generation_prompt=True)
    before, _, after = asked.partition(_PROMPT)
    closing = tokenizer.apply_chat_template(turns, tokenize=False).partition(_ANSWER)[2].strip()
    return Frame(ids(before), ids(after), ids(closing)[:1] or [tokenizer.eos_token_id])
