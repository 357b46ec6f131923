"""A small file that stands for a pretrained model, so that its weights are not stored again."""

from pathlib import Path

from heedful.models.settings import Adjustments
from heedful.sources.atomic import replacing

_FILE = "pointer.json"


class Pointer(Adjustments):
    source: str  # a Hub id or a folder
    revision: str | None = None  # the Hub's commit
    digest: str | None = None  # of the folder, so that new weights make a new pointer

    @classmethod
    def to(cls, model: str | Path | Pointer) -> Pointer:
        """`model` is a Hub id, a checkpoint's folder, or a folder that holds a pointer."""
        if isinstance(model, Pointer):
            return model
        file = Path(model, _FILE)
        if file.is_file():
            return cls.model_validate_json(file.read_bytes())
        return cls(source=str(model))

    @property
    def name(self) -> str:
        return Path(self.source).name

    def folder(self) -> Path:
        """Where the files are, once the model has been loaded."""
        from huggingface_hub import try_to_load_from_cache  # slow to import

        if Path(self.source).is_dir():
            return Path(self.source)
        config = try_to_load_from_cache(self.source, "config.json", revision=self.revision)
        return Path(str(config)).parent

    def absolute(self) -> Pointer:
        folder = Path(self.source)
        return self.changed(source=str(folder.resolve())) if folder.is_dir() else self

    def save(self, folder: Path) -> None:
        with replacing(folder) as draft:
            draft.mkdir()
            (draft / _FILE).write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")
