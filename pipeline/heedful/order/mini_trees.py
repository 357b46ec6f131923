"""Part-of-speech mini-trees: does a word keep the kind of neighbours that it had in training?"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from statistics import fmean

import spacy
from spacy.tokens import Doc

from heedful.errors import InputError
from heedful.order.rows import Permuted, Trait

RADIUS = 2
TOP = 4

Tagged = list[tuple[str, str]]  # each token, in lower case, with its tag
Tagger = Callable[[Iterable[list[str]]], Iterator[Tagged]]
Signatures = Mapping[str, frozenset[str]]  # a word → its neighbours' commonest tags


def load_tagger(name: str) -> Tagger:
    """From a spaCy pipeline, by package name or folder. Its tags are the universal ones."""
    try:
        nlp = spacy.load(name, exclude=["parser", "ner", "lemmatizer"])
    except OSError:
        raise InputError(
            f"spaCy has no pipeline '{name}'; run `python -m spacy download {name}`,"
            " or give a pipeline's folder"
        ) from None

    def tag(sentences: Iterable[list[str]]) -> Iterator[Tagged]:
        for doc in nlp.pipe(Doc(nlp.vocab, words=tokens) for tokens in sentences):
            if not doc.has_annotation("POS"):
                raise InputError(f"the spaCy pipeline '{name}' gives no parts of speech")
            yield [(token.lower_, token.pos_) for token in doc]

    return tag


def signatures(sentences: Iterable[Tagged]) -> Signatures:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for at, (word, _) in enumerate(sentence):
            counts[word].update(_neighbours(sentence, at))
    # Ties go by name, so that the order of the training rows does not matter.
    return {
        word: frozenset(sorted(tags, key=lambda tag: (-tags[tag], tag))[:TOP])
        for word, tags in counts.items()
    }


def mini_tree_score(sentence: Tagged, known: Signatures) -> float:
    """The mean, over the words seen in training, of their signature's overlap with that here."""
    # A window holds at most `TOP` tags, so all of them are its top ones.
    overlaps = [
        len(known[word].intersection(_neighbours(sentence, at))) / TOP
        for at, (word, _) in enumerate(sentence)
        if word in known
    ]
    return fmean(overlaps or [0])


def mini_tree_traits(row: Permuted, tagger: Tagger, known: Signatures) -> Iterator[Trait]:
    """Each permutation's score over the original's, unless that is 0."""
    sides = row.permuted_sides()
    originals = list(tagger(original for original, _ in sides))
    if before := sum(mini_tree_score(original, known) for original in originals):
        after = [
            [mini_tree_score(_carried(original, tokens), known) for tokens in permutations]
            for original, (_, permutations) in zip(originals, sides, strict=True)
        ]
        ratios = (sum(scores) / before for scores in zip(*after, strict=True))
        yield Trait(row.id, "pos_ratio", tuple(ratios))


def _neighbours(sentence: Tagged, at: int) -> list[str]:
    window = sentence[max(0, at - RADIUS) : at] + sentence[at + 1 : at + 1 + RADIUS]
    return [tag for _, tag in window]


def _carried(original: Tagged, tokens: Sequence[str]) -> Tagged:
    """Words take their tags with them, because a tagger's view of scrambled text is noise."""
    tags = defaultdict(list)
    for word, tag in reversed(original):
        tags[word].append(tag)
    return [(token.lower(), tags[token.lower()].pop()) for token in tokens]
