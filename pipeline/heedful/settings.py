"""The base of all settings objects."""

from difflib import get_close_matches
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from heedful.errors import InputError


class Settings(BaseModel):
    """Frozen, validated, and strict about unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def checked(cls, given: Any, where: object = "") -> Self:
        """For values that a user gave."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            problems = [
                ": ".join(filter(None, [str(where), ".".join(map(str, each["loc"])), each["msg"]]))
                for each in error.errors()
            ]
            raise InputError("\n".join(problems).replace("Value error, ", "")) from None

    def changed(self, **given: Any) -> Self:
        """With the user's values in place of these. None stands for a value not given."""
        return self.checked(dict(self) | {k: v for k, v in given.items() if v is not None})

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                (nearest,) = get_close_matches(str(key), cls.model_fields, n=1, cutoff=0)
                raise ValueError(f"unknown key '{key}'; the nearest valid key is '{nearest}'")
        return given
