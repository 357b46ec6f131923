"""Small trained things on disk: safetensors, and a JSON card with a format version."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from heedful.errors import InputError, require_format
from heedful.sources.atomic import replacing

Arrays = dict[str, NDArray[Any]]


def save_with_card(
    folder: Path, stem: str, version: int, card: Mapping[str, Any], arrays: Arrays
) -> None:
    text = json.dumps({"format_version": version, **card}, indent=2)
    with replacing(folder) as draft:
        draft.mkdir()
        save_file(arrays, draft / f"{stem}.safetensors")
        (draft / f"{stem}.json").write_text(text + "\n", encoding="utf-8")


def load_with_card(folder: Path, stem: str, version: int) -> tuple[dict[str, Any], Arrays]:
    try:
        card = json.loads((folder / f"{stem}.json").read_bytes())
        require_format(folder, card["format_version"], version)
        return card, load_file(folder / f"{stem}.safetensors")
    except (OSError, KeyError, TypeError, json.JSONDecodeError, SafetensorError) as error:
        raise InputError(
            f"{folder} does not hold a whole {stem}.json and {stem}.safetensors ({error});"
            " give the folder that training wrote"
        ) from None
