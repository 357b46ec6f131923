"""The files of the human study: a blinded sheet to hand out, its key, and the returned sheets."""

import csv
from collections.abc import Sequence
from pathlib import Path

from heedful.errors import InputError
from heedful.order.study import Question
from heedful.sources.atomic import replacing
from heedful.sources.export import as_cell
from heedful.sources.files import read_file
from heedful.sources.labels import parse_label
from heedful.sources.parquet import read_rows, write_rows
from heedful.sources.settings import FileSource

_SHEET, _KEY = "sheet.csv", "key.parquet"


def write_study(folder: Path, questions: Sequence[Question]) -> None:
    with replacing(folder) as draft:
        write_rows(draft / _KEY, Question, questions)
        # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
        with (draft / _SHEET).open("w", encoding="utf-8-sig", newline="") as file:
            sheet = csv.writer(file)
            sheet.writerow(["item", "premise", "hypothesis", "label"])
            sheet.writerows(
                [each.item, as_cell(each.premise), as_cell(each.hypothesis), ""]
                for each in questions
            )


def read_key(folder: Path) -> list[Question]:
    if not (folder / _KEY).is_file():
        raise InputError(f"{folder} has no {_KEY}; give the folder that the `study` stage wrote")
    return list(read_rows(folder / _KEY, Question))


def read_answers(path: Path) -> dict[str, str]:
    """Item → label, for the rows that were answered, in any order."""
    source, answers = FileSource(path=path, format="nli"), dict[str, str]()
    for record in read_file(source):
        label = parse_label(record, source)
        if label and answers.setdefault(item := record.text("item"), label) != label:
            raise record.error(f"{item} was already answered otherwise; remove one row")
    if not answers:
        raise InputError(f"{path} has no answers in its `label` column")
    return answers
