"""What commands print."""

import json
import sys
from typing import Any

from minebrain.text import one_line


def warn(text: str) -> None:
    for line in text.splitlines():
        print(one_line(line, 2000), file=sys.stderr, flush=True)


def print_json(value: Any, indent: int | None = None) -> None:
    print(json.dumps(value, indent=indent), flush=True)
