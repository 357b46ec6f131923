"""Single files from model repositories on the Hub."""

from pathlib import Path

from huggingface_hub import hf_hub_download

from heedful.errors import InputError


def fetch(repository: str, file: str, revision: str) -> Path:
    """The cached copy, in a folder named for the commit that it came from."""
    try:
        return Path(hf_hub_download(repository, file, revision=revision))
    except (OSError, ValueError) as error:
        raise InputError(f"cannot fetch {file} of {repository}: {error}") from None
