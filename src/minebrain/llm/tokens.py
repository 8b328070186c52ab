"""Counting tokens without a tokenizer."""

import math
import re
from functools import lru_cache

# About what byte-pair tokenizers keep together. Digits go singly, as they do in most open models.
_PIECE = re.compile(r" ?[A-Za-z][a-z]{0,7}| ?[!-/:-@\[-`{-~]{1,2}|\s{1,8}|.", re.DOTALL)
_RARE_WORDS = 1.06  # such as "deepslate", which small vocabularies split further


@lru_cache(maxsize=32)  # the fixed part of a prompt comes back on every turn
def estimate_tokens(text: str) -> int:
    """A count that is a little over what common tokenizers give on English and JSON."""
    further_bytes = len(text.encode("utf-8", "replace")) - len(text)
    return math.ceil(len(_PIECE.findall(text)) * _RARE_WORDS + further_bytes * 2 / 3)
