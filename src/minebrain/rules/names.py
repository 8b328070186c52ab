"""Names and amounts as people and models write them. Goals, configs, plans and actions are all read here."""

from minebrain.rules.amounts import MAX_COUNT, Amount, checked_count, read_amounts
from minebrain.rules.lookup import MAX_NAME_LENGTH, Ambiguous, UnknownName, read_block, read_item, read_mob

__all__ = [
    "MAX_COUNT",
    "MAX_NAME_LENGTH",
    "Ambiguous",
    "Amount",
    "UnknownName",
    "checked_count",
    "read_amounts",
    "read_block",
    "read_item",
    "read_mob",
]
