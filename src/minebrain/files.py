"""Writing a file so that a stop at any moment leaves the old or the new."""

import os
import time
from pathlib import Path

# Windows refuses to replace a file while another program, such as a virus scanner, has it open.
_PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0)


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        for pause in _PAUSES:
            try:
                draft.replace(path)
                return
            except PermissionError:
                time.sleep(pause)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
