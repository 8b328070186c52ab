"""Names as pydantic fields. They are read by `context={"rules": ...}`, or else by the default rules."""

from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, StringConstraints, ValidationInfo

from minebrain.rules.loading import load_rules
from minebrain.rules.lookup import MAX_NAME_LENGTH, read_block, read_item, read_mob
from minebrain.rules.rulebook import Rules


def _read_by(reader: Callable[[Rules, str], str]) -> AfterValidator:
    def validate(text: str, info: ValidationInfo) -> str:
        return reader((info.context or {}).get("rules") or load_rules(), text)

    return AfterValidator(validate)


_Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME_LENGTH)]
ItemName = Annotated[_Name, _read_by(read_item)]
BlockName = Annotated[_Name, _read_by(read_block)]
MobName = Annotated[_Name, _read_by(read_mob)]
