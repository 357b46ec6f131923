"""ROUGE, by rouge-score, for text in any script."""

import regex
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

# A character of a script that is written without spaces, or else a run of letters and digits.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_WORD = regex.compile(rf"{_UNSPACED}|[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]+", regex.VERSION1)


class _AnyScript:
    """rouge-score's own tokens for ASCII words; the others, which it drops, are kept whole."""

    _ascii = DefaultTokenizer(use_stemmer=True)

    def tokenize(self, text: str) -> list[str]:
        words = _WORD.findall(text.lower())
        return [self._ascii.tokenize(word)[0] if word.isascii() else word for word in words]


_SCORER = RougeScorer(["rouge1", "rouge2", "rougeL"], tokenizer=_AnyScript())


def rouge(reference: str, generation: str) -> dict[str, float]:
    """F1 with stemming, from 0 to 1."""
    return {name: score.fmeasure for name, score in _SCORER.score(reference, generation).items()}
