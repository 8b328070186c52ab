"""Every word that a model is sent: templates as files, and their assembly."""

from minebrain.prompts.assembly import Prompts, entries, joined
from minebrain.prompts.notes import PromptPart, PromptSettings

__all__ = ["PromptPart", "PromptSettings", "Prompts", "entries", "joined"]
