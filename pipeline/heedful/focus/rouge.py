"""ROUGE, by rouge-score, for text in any script."""

from functools import lru_cache
from types import SimpleNamespace

import regex
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

from heedful.sources.sentences import split_sentences

# A character of a script that is written without spaces, or else a run of letters and digits.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_WORD = regex.compile(rf"{_UNSPACED}|[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]+", regex.VERSION1)
_stem = lru_cache(maxsize=100_000)(DefaultTokenizer(use_stemmer=True).tokenize)


def stems(text: str) -> list[str]:
    """rouge-score's own tokens for ASCII words; the others, which it drops, are kept whole."""
    return [_stem(word)[0] if word.isascii() else word for word in _WORD.findall(text.lower())]


_TOKENIZER = SimpleNamespace(tokenize=stems)
_SCORER = RougeScorer(["rouge1", "rouge2", "rougeL"], tokenizer=_TOKENIZER)
_SUMMARY_SCORER = RougeScorer(["rougeLsum"], tokenizer=_TOKENIZER)


def rouge(reference: str, generation: str) -> dict[str, float]:
    """F1 with stemming, from 0 to 1."""
    return {name: score.fmeasure for name, score in _SCORER.score(reference, generation).items()}


def rouge_lsum(reference: str, generation: str) -> float:
    """ROUGE-L for summaries, which matches sentence by sentence."""
    lines = ("\n".join(split_sentences(text)) for text in (reference, generation))
    return float(_SUMMARY_SCORER.score(*lines)["rougeLsum"].fmeasure)
