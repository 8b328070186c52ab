"""Saved data is validated before a run goes on from it, so that damage does not surface mid-game."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import to_json

from minebrain.text import one_line

LARGEST = 10**18  # sums of such numbers still convert to floats

Whole = Annotated[int, Field(ge=0, le=LARGEST)]
Real = Annotated[float, Field(ge=0, le=LARGEST)]
Signed = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]


class DamagedData(ValueError):
    """Whoever knows the file turns this into an error for the player."""


class Stored(BaseModel):
    """The fields that are relied on. Others may be there too."""

    model_config = ConfigDict(strict=True, defer_build=True)

    @classmethod
    def read(cls, data: object, what: str) -> Self:
        try:
            return cls.model_validate_json(to_json(data))  # strict, yet a list may stand for a tuple
        except ValidationError as error:
            field = one_line(".".join(map(str, error.errors()[0]["loc"])), 80)
            raise DamagedData(f"{what} has no usable `{field}`" if field else f"{what} is no object") from None
