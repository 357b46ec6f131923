"""Splitting text into the words that are permuted, and joining them again."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice

import regex

from heedful.order.settings import Language

_CHINESE = r"[\p{Han}\p{Block=CJK_Symbols_And_Punctuation}\p{Block=Halfwidth_And_Fullwidth_Forms}]"
_SPACE_IN_CHINESE = regex.compile(rf"(?<={_CHINESE}) | (?={_CHINESE})")


@cache
def _splitter(language: str) -> Callable[[str], Iterable[object]]:
    # Both are slow to import, and a transformer's prediction needs neither.
    if language == "zh":
        import rjieba

        return rjieba.cut
    import spacy

    return spacy.blank(language).tokenizer  # type: ignore[no-any-return]


def split_words(text: str, language: str) -> list[str]:
    """Words and punctuation: by spaCy's rules for English, and by jieba for Chinese."""
    return [word for token in _splitter(language)(text) for word in str(token).split()]


def as_written(spaced: str, language: str) -> str:
    """Words that were joined with spaces, as the language writes them."""
    return _SPACE_IN_CHINESE.sub("", spaced) if language == "zh" else spaced


def is_word(token: str) -> bool:
    return any(character.isalnum() for character in token)


def language_of(texts: Iterable[str]) -> Language:
    """Chinese if a third of the letters are: it needs far fewer of them than English does."""
    text = " ".join(islice(texts, 1000))
    han, letters = (len(regex.findall(kind, text)) for kind in (r"\p{Han}", r"\p{L}"))
    return "zh" if 3 * han > letters else "en"
