"""Names as pydantic fields. They are read by `context={"rules": ...}`, or else by the default rules."""

from collections.abc import Callable, Collection
from typing import Annotated

from pydantic import AfterValidator, StringConstraints, ValidationInfo

from minebrain.rules.enchanting.gear import NONE
from minebrain.rules.knowledge import ENCHANTING, TRADING
from minebrain.rules.loading import load_rules
from minebrain.rules.lookup import MAX_NAME_LENGTH, read_block, read_item, read_mob
from minebrain.rules.rulebook import Rules
from minebrain.text import nearest, one_line


def _read_by(reader: Callable[[Rules, str], str]) -> AfterValidator:
    def validate(text: str, info: ValidationInfo) -> str:
        return reader((info.context or {}).get("rules") or load_rules(), text)

    return AfterValidator(validate)


def _one_of(kind: str, names: Collection[str]) -> AfterValidator:
    def validate(text: str) -> str:
        if (name := "_".join(text.lower().removeprefix("minecraft:").split())) not in names:
            raise ValueError(f'there is no {kind} "{one_line(text, 60)}".{nearest(name, names)}')
        return name

    return AfterValidator(validate)


_Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME_LENGTH)]
ItemName = Annotated[_Name, _read_by(read_item)]
BlockName = Annotated[_Name, _read_by(read_block)]
MobName = Annotated[_Name, _read_by(read_mob)]
EnchantmentName = Annotated[_Name, _one_of("enchantment", (*ENCHANTING.enchantments, NONE))]
ProfessionName = Annotated[_Name, _one_of("profession", TRADING.professions)]
