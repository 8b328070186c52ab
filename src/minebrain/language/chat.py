"""The chat lines that code reads by itself: commands, and answers to the bot's questions."""

import re
from collections.abc import Sequence

from minebrain.language.times import parts_of_the_day

YES_NO = ("yes", "no")
# Only these count as a yes or a no: no model is trusted to say that a player agreed.
ANSWERS = {
    "yes": "yes y yeah yep ok okay sure confirm ja oui si sí sim да tak はい 네 是 是的 好 好的 对 确认 确定 可以",
    "no": "no n nope nein non não нет nie いいえ 아니요 不 否 不是 不要 不用",
}
STOP = {"stop", "halt", "pause", "停", "停止", "停下"}
GO_ON = {"go on", "continue", "resume", "carry on", "继续"}
STATUS = {"status", "what are you doing"}
HELP = (
    'Give me a goal, like "get 10 oak logs" or "bring me 16 torches". Or say: status, list, list day 2, cancel, yes, '
    f"no, stop, go on, come. Parts of the day, in hours: {parts_of_the_day()}."
)
LIST = re.compile(r"list(?: goals)?(?: (?:day )?(\d{1,6}|today|tomorrow))?")
CANCEL = re.compile(r"cancel\b(.*)")


def without_address(text: str, name: str) -> str:
    """The line without the bot's name at its start."""
    return re.sub(rf"(?i)^@?{re.escape(name)}\b[\s,:]*", "", text)


def plain_words(text: str) -> str:
    return text.casefold().strip(" .!?。！？")


def read_choice(words: str, options: Sequence[str]) -> str | None:
    """The option that the words pick: by its name, its number, or a word that only it has."""
    if tuple(options) == YES_NO:
        first = re.sub(r",? (please|thanks)$", "", words)
        return next((answer for answer, known in ANSWERS.items() if first in known.split()), None)
    if words.isdecimal() and len(words) == 1 and 1 <= int(words) <= len(options):
        return options[int(words) - 1]
    said = _stems(words)
    matches = [option for option in options if said == _stems(option)] or [o for o in options if said <= _stems(o)]
    return matches[0] if len(matches) == 1 else None


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in text.casefold().replace("_", " ").split()}
