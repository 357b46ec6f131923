"""Fetching from the Hub, and what to do when that or a checkpoint's files fail."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from huggingface_hub import errors, get_hf_file_metadata, hf_hub_download, hf_hub_url

from heedful.errors import InputError, out_of_disk, out_of_memory

_UNREACHABLE = "TransportError"  # of the HTTP library
_NETWORK = "Check the network and run again. A model that is in the cache needs none."
_DAMAGED = (
    "A file is cut short or damaged. Copy the folder again; for a Hub model, remove it from the"
    " cache with `hf cache rm model/ID`."
)
# By the name of an error's class, or of one that caused it. The first that applies is given.
_REMEDIES = {
    errors.GatedRepoError.__name__: "Accept its terms on the Hub, and run `hf auth login`.",
    errors.RepositoryNotFoundError.__name__: (
        "Check the id or the path. For a private model, run `hf auth login`."
    ),
    errors.RevisionNotFoundError.__name__: "Check its `revision`.",
    errors.LocalEntryNotFoundError.__name__: _NETWORK,
    _UNREACHABLE: _NETWORK,
    "SafetensorError": _DAMAGED,
    "JSONDecodeError": _DAMAGED,
}


def fetch(repository: str, file: str, revision: str) -> Path:
    """The cached copy, in a folder named for the commit that it came from."""
    with fetching(f"fetch {file} of {repository}", "Check the model's id and its files."):
        local = not _reachable(repository)
        return Path(hf_hub_download(repository, file, revision=revision, local_files_only=local))


def loading_options(source: str, revision: str | None) -> dict[str, Any]:
    """For `from_pretrained`, which offline would retry each of a dozen files for half a minute."""
    local = Path(source).is_dir() or not _reachable(source)
    return {"revision": revision, "trust_remote_code": False, "local_files_only": local}


def _reachable(repository: str) -> bool:
    try:
        get_hf_file_metadata(hf_hub_url(repository, "config.json"), timeout=10)
    except Exception as error:  # any other is met again, and explained, when the model loads
        return _UNREACHABLE not in _kinds(error)
    return True


@contextmanager
def fetching(task: str, otherwise: str) -> Iterator[None]:
    """The libraries raise a dozen kinds of error; each becomes its first line and a remedy."""
    try:
        yield
    except Exception as error:
        if isinstance(error, InputError) or out_of_memory(error) or out_of_disk(error):
            raise
        kinds = set(_kinds(error))
        remedy = next((each for kind, each in _REMEDIES.items() if kind in kinds), otherwise)
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"cannot {task}: {cause}\n{remedy}") from None


def _kinds(error: BaseException | None) -> Iterator[str]:
    while error:
        yield from (kind.__name__ for kind in type(error).__mro__)
        error = error.__cause__ or error.__context__
