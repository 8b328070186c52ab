"""What players have asked the bot to remember. It is saved with the rest of its memory."""

from rapidfuzz import fuzz, utils

from minebrain.body import Body
from minebrain.errors import BadInput
from minebrain.text import one_line

MAX_NOTES_EACH = 30
SAME = 85  # of 100, for the words of a note


def remember(body: Body, player: str, text: str) -> str:
    notes, text = body.memory.of("overworld").notes, one_line(text)
    if text not in notes and sum(author == player for author in notes.values()) >= MAX_NOTES_EACH:
        raise BadInput(f"I keep {MAX_NOTES_EACH} notes for each player. Have me forget one first.")
    notes.setdefault(text, player)
    return f'I will remember: "{text}"'


def forget(body: Body, player: str, text: str, is_owner: bool) -> str:
    notes = body.memory.of("overworld").notes
    own = [note for note, author in notes.items() if is_owner or author == player]
    alike = [note for note in own if fuzz.token_set_ratio(text, note, processor=utils.default_process) >= SAME]
    if len(meant := [text] if text in own else alike) != 1:
        raise BadInput(f"{'Several notes say' if meant else 'No note of yours says'} that. Give its exact words.")
    del notes[meant[0]]
    return f'I have forgotten: "{meant[0]}"'
