"""Labels, which are matched by name between data and models. An order is never guessed."""

import re
from collections.abc import Collection, Iterable, Sequence

from heedful.errors import InputError
from heedful.sources.records import Record, column_key
from heedful.sources.settings import Source

ENTAILMENT, NON_ENTAILMENT = "entailment", "non-entailment"
THREE_WAY = (ENTAILMENT, "neutral", "contradiction")
UNREADABLE = "unreadable"  # the extra output of a model that can abstain; never a gold label
_SPELLINGS = {
    **{spelling: label for label in THREE_WAY for spelling in (label, label[0])},
    "non_entailment": NON_ENTAILMENT,
    "not_entailment": NON_ENTAILMENT,
}


def output_labels(model: str, names: Sequence[str]) -> tuple[str, ...]:
    """What a model calls its outputs, in the spelling that data is matched to."""
    keys = [column_key(str(name)) for name in names]
    nli = all(key in (*_SPELLINGS, UNREADABLE) for key in keys)
    labels = tuple(_SPELLINGS.get(key, key) if nli else key for key in keys)
    if len(set(labels)) < len(labels) or any(re.fullmatch(r"label_\d+", key) for key in keys):
        raise InputError(
            f"{model} calls its outputs {', '.join(map(str, names))}; give the model's `labels` in"
            " their order, as --model-labels FIRST,SECOND,… (or 0,1,… if it was trained on the"
            " numbers in your file)"
        )
    return labels


def merged(label: str) -> str:
    """With two classes, non-entailment stands for both neutral and contradiction."""
    return NON_ENTAILMENT if label in THREE_WAY[1:] else label


def two_way(labels: Iterable[str | None]) -> bool:
    """If the data or the model has two classes, both are read as two-class."""
    return NON_ENTAILMENT in labels


def agrees(output: str, label: str) -> bool:
    return merged(output) == merged(label) if two_way((output, label)) else output == label


def require_outputs(labels: Collection[str], outputs: Sequence[str]) -> None:
    for label in sorted(labels):
        if not any(agrees(output, label) for output in outputs):
            raise InputError(
                f"the data has the label {label}, but the model's outputs are {', '.join(outputs)}"
            )


def written_label(record: Record, source: Source) -> str | None:
    """As the file names it; None if the row has no label."""
    # SNLI and GLUE files can have both columns; there `label` is one annotator's opinion.
    gold = "gold_label" in record.fields and "label" not in source.columns
    value = record.get("gold_label" if gold else "label")
    # A column of integers with a gap in it is saved as floats.
    name = "" if value is None else re.sub(r"(?<=\d)\.0+$", "", str(value).strip())
    if name in ("", "-", "-1"):
        return None
    if source.labels and re.fullmatch(r"[0-9]+", name) and int(name) < len(source.labels):
        return source.labels[int(name)]
    return name


def parse_label(
    record: Record, source: Source, outputs: Sequence[str] = (*THREE_WAY, NON_ENTAILMENT)
) -> str | None:
    """The row's label as one of a model's `outputs`, or as an NLI label if they are."""
    if (name := written_label(record, source)) is None:
        return None
    known = [output for output in outputs if output != UNREADABLE]
    key = column_key(name)
    label = _SPELLINGS.get(key, key) if ENTAILMENT in known else key
    if any(agrees(output, label) for output in known):
        return label
    if name.isdecimal():
        raise record.error(
            f"the label {name} has no name; give the data's `labels` for 0, 1, … in order, as"
            f" --labels FIRST,SECOND,…, from among {', '.join(sorted(known))}"
        )
    raise record.error(f"unknown label {name!r:.60}; use {', '.join(known)}, or - for none")
