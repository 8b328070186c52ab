"""What a project adds to the packaged prompt: its BOT.md, skill notes and appended text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from minebrain.errors import BadInput
from minebrain.text import path_from, read_text

MAX_NOTE_BYTES = 100_000
MAX_NOTES = 50


class PromptSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    size: Literal["full", "compact"] = Field(
        "full", description="compact leaves out the guides and a few rare actions."
    )
    sources: list[Literal["project"]] = Field([], description='With "project", BOT.md beside the config is loaded.')
    skills: str | None = Field(None, description="A folder of Markdown notes, from the config's folder.")
    append: str = Field("", max_length=MAX_NOTE_BYTES, description="Text to add to the prompt's fixed part.")
    replace: str | None = Field(None, description="A file that stands in for the packaged action prompt.")


@dataclass(frozen=True, slots=True)
class PromptPart:
    source: str
    text: str


def project_notes(settings: PromptSettings, folder: Path) -> list[PromptPart]:
    """In order: BOT.md, the skill notes by name, the appended text. Empty ones add nothing."""
    files = []
    if "project" in settings.sources:
        found = (file for place in (folder, folder / ".minebrain") for file in _markdown(place))
        files += [file for file in found if file.name.lower() == "bot.md"][:1]
    if settings.skills:
        if not (skills := path_from(folder, settings.skills)).is_dir():
            raise BadInput(f"prompt.skills: there is no folder {skills}. Create it or remove the setting.")
        files += _markdown(skills)
    if len(files) > MAX_NOTES:
        raise BadInput(f"prompt.skills holds more than {MAX_NOTES} notes. Merge or remove some.")
    parts = [*(read_part(file, folder) for file in files), PromptPart("prompt.append", settings.append.strip())]
    return [part for part in parts if part.text]


def read_part(file: Path, folder: Path) -> PromptPart:
    name = file.relative_to(folder) if file.is_relative_to(folder) else file
    return PromptPart(name.as_posix(), read_text(file, MAX_NOTE_BYTES).strip())


def _markdown(folder: Path) -> list[Path]:
    files = (file for file in folder.glob("*") if file.suffix.lower() == ".md" and file.is_file())
    return sorted(files, key=lambda file: file.name.lower())
