"""The chat lines that steer the bot: stopping, going on, cancelling, and answers to its questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from minebrain.language.clauses import verbs
from minebrain.language.lexicon import is_for_later, without_courtesy, words_of

YES_NO = ("yes", "no")
# Only these count as a yes or a no: no model is trusted to say that a player agreed.
ANSWERS = {
    "yes": "(yes|y|yeah|yea|yep|yup|ok|okay|sure|confirm|go ahead|do it|of course|ja|oui|si|sí|sim|да|tak|はい|네"
    "|是|是的|好|好的|对|确认|确定|可以)",
    "no": "(no|n|nope|nah|nein|non|não|нет|nie|いいえ|아니요|不|否|不是|不要|不用)",
}


class Intent(Enum):
    STOP = auto()
    COME = auto()
    GO_ON = auto()
    NEVER_MIND = auto()
    CANCEL_ALL = auto()
    CANCEL = auto()  # these six have words that say what
    STOP_DOING = auto()
    GIVE_UP = auto()  # as STOP_DOING, but where it names no work it is only a remark
    FORBID = auto()
    ALLOW = auto()
    LIST = auto()


@dataclass(frozen=True, slots=True)
class ChatCommand:
    intent: Intent
    what: str = ""


_OUTCRY = "(?:(?:no|nope|nah|oh|whoa|woah|wait|ah|omg|actually|sorry|oops|i said|stop|hey|ok|yeah|yes|good|great) )"
_A_WHILE = "(?:a |one |1 )?(?:sec|second|minute|min|moment|bit|while)"
_WORK = "(?:it|that|this|(?:(?:the|your|that|this|my) )?(?:last |current |old )?(?:work|job|task|order|goal|one|thing))"
_DOING = "(?:what|whatever|everything) (?:youre|your|you are|u r|you were|u were) doing"
_ALL = (
    "(?:everything|it all|all of (?:it|them|that)|(?:all )?(?:(?:of )?(?:the|your|my) )?(?:goals|orders|tasks|jobs)"
    "|all)"
)
_HALT = (
    "stop|stahp|stpo|sotp|stopp|halt|pause|freeze|wait|hold (?:on|up|it|still|off)|hold|hang on|cease|enough|quit|chill"
    "|(?:thats|that is) enough|cut (?:it|that) out|knock it off|take a (?:break|rest)|take five|stand (?:by|down|still)"
    "|give it a rest|(?:dont|do not)(?: move| do| go)?|no more|no no|whoa|woah|停|停止|停下"
    "|not that(?: one)?|(?:thats |that is )?(?:the )?wrong(?: one)?"
)
_HALT_TAIL = (
    f"{_WORK}|{_DOING}|{_ALL}|(?:for )?{_A_WHILE}|for(?: me| now)?|up|(?:right )?(?:there|now|here)|immediately|already"
    "|at once|working|moving|doing|anything|anywhere|where you are|i said"
)
_TO_ME = (
    "(?:(?:right|over|back|up|down|on) ){0,3}(?:here|to me|to us|my way|this way|to where i am"
    "|to my (?:location|position))"
)
_COME = (
    f"(?:come ){{0,3}}(?:come|comee|cmon|cmere|comere)(?: (?:on|back|over|closer|along now)){{0,3}}(?: {_TO_ME})?"
    "(?: (?:and )?(?:help|see|look at|find|meet|get|join) (?:me|us|this)| and (?:help|see|look)| help| look)?"
    f"|(?:get|walk|run|head|return|hurry|move|get your \\w+|i (?:need|want) you) {_TO_ME}|over here|to me|here boy"
    "|this way"
)
_COMMANDS = {
    Intent.COME: f"(?:{_COME})(?: for {_A_WHILE}| {_A_WHILE}| at once| immediately)?(?: (?:i|ive|im|theres|look) .*)?",
    Intent.GO_ON: "(?:go on|go ahead|continue|resume|carry on|keep (?!following|guarding)(?:\\w+ing|at it)|proceed"
    "|unpause"
    f"|(?:get |go )?back to (?:work|it|{_DOING})|as you were|(?:dont|do not) stop|go|start|finish|继续)"
    f"(?: with)?(?: {_WORK}| working| then| {_DOING})?",
    Intent.CANCEL_ALL: f"(?:cancel|abort|forget|scrap|never ?mind) (?:about )?{_ALL}"
    "|(?:clear|delete|drop|remove) (?:all )?(?:(?:the|your|my) )?(?:queue|list|goals|orders|tasks|jobs)",
    Intent.NEVER_MIND: "(?:never ?mind|nvm|nm|abort(?: mission)?|(?:dont|do not) bother|no need|i changed my mind)"
    f"(?: {_WORK})?|(?:forget(?: about)?|scratch|scrap|skip|leave|ignore|disregard|belay) {_WORK}"
    "|cancel (?:it|that|(?:my|the|that) last (?:order|one|goal))",
    Intent.STOP: f"(?:{_HALT})(?: (?:{_HALT}|{_HALT_TAIL})){{0,4}}"
    "|(?:(?:give me|gimme) )?(?:a|one|1) (?:sec|second|moment|minute)",
    Intent.LIST: "(?:list|show)(?: me)?(?: (?:(?:the|your|my|all) )?(?:standing )?(?:goals|orders|tasks|jobs|queue))?"
    r"(?: (?:day )?(?P<what>\d{1,6}|today|tomorrow))?|(?:standing )?(?:goals|orders|tasks|jobs|queue)"
    "|what are your (?:standing )?(?:goals|orders|tasks|jobs)"
    "|(?:whats|what is) (?:next|queued|(?:in|on) (?:the|your) (?:queue|list))",
    Intent.CANCEL: f"cancel(?: {_WORK}| (?P<what>.+))?",
    Intent.STOP_DOING: r"(?:stop|quit|cease|(?:thats )?enough(?: with| of)?) (?!(?:when|once|after|if)\b)"
    "(?P<what>.+)",
    Intent.GIVE_UP: "(?:forget(?: about)?|never ?mind|give up(?: on)?|end|no need (?:to|for)"
    "|(?:you )?(?:dont|do not) (?:need|have) to|i dont (?:need|want)) (?P<what>.+)",
    Intent.FORBID: r"(?:dont|do not|never|no more|no(?= \w+ing\b))"
    r" (?!(?:ever )?(?:worry|die|know|care|mind|think|be|get lost|forget|like|mention|thank|seen|kidding)\b)"
    "(?P<what>.+)",
}
# Each repeat is bounded, so that no line takes long to refuse.
_PATTERNS = {intent: re.compile(f"{_OUTCRY}{{0,6}}(?:{pattern})") for intent, pattern in _COMMANDS.items()}
_REWORDINGS = (
    ("unfollow(?: me)?|leave me(?: alone| be)?|go away|(?:im|i am) (?:fine|good|ok) on my own", "stop following"),
    ("(?:youre|your|you are) (?:dismissed|free(?: to go)?)|dismissed|at ease|you may (?:move|go)", "stop staying"),
    ("leave (.+) alone", r"dont hurt \1"),
)
_LOOT = "loot(?=(?: (?:the|chests|bastions|fortresses|structures|and|again|now))*$)"
_ALLOW = re.compile(f"you (?:can|may) (?P<what>(?:kill|hunt) .+(?= again)|{_LOOT})")
_LINK = re.compile(
    r"(?i)\s*(?:[,.;!]+\s*(?:and\b|then\b)?|\b(?:and then|and|then)\b)\s*"
    r"|(?:(?<=stop)|(?<=nvm)|(?<=mind)|(?<=come)) (?=come\b|follow\b|guard\b)|(?:(?<=nvm)|(?<=mind)) (?=get\b)"
)
MAX_LINKS = 4


def without_address(text: str, name: str) -> str:
    """The line without the bot's name at either end. The name alone is a greeting."""
    name = f"@?{re.escape(name)}"
    rest = re.sub(rf"(?i)^(?:(?:hey|hi|yo|ok) )?{name}\b[\s,:!]*|,\s*{name}(?=[.!?]*$)", "", text)
    return rest if rest.strip("?") or not text else "hello"


def plain_words(text: str) -> str:
    return text.casefold().strip(" .!?。！？")


def bare(text: str) -> str:
    """Its words without courtesies, commas and drawn-out letters: "Stooop, pls!" is "stop"."""
    words = without_courtesy(re.sub(r"([a-zA-Z])\1{2,}", r"\1", text.strip("。！？")))
    return " ".join(words.replace(",", " ").split())


def read_command(text: str) -> ChatCommand | None:
    if allowed := _ALLOW.search(" ".join(words_of(text))):
        return ChatCommand(Intent.ALLOW, allowed["what"])
    words = bare(text)
    for pattern, meaning in _REWORDINGS:
        words = re.sub(f"^(?:{pattern})$", meaning, words)
    for intent, known in _PATTERNS.items():
        if (found := known.fullmatch(words)) and not (intent is Intent.COME and is_for_later(words_of(text))):
            return ChatCommand(intent, found.groupdict().get("what") or "")
    return None


def split_command(text: str) -> tuple[ChatCommand | None, str] | None:
    """A command that opens the line, and what follows it, as in "stop and come here". "Wait, ..." is only an outcry."""
    for link in islice(_LINK.finditer(text), MAX_LINKS):
        first, rest = text[: link.start()], text[link.end() :]
        command = read_command(first) if bare(rest) and bare(first) != "go" else None
        if command is None or command.intent is Intent.LIST:
            continue
        if command.what and not (read_command(rest) or bare(rest).split()[0] in verbs()):
            continue  # "stop killing cows and pigs"
        return (None if bare(first) in ("wait", "whoa", "woah") and "," in link[0] else command), rest
    return None


def read_choice(words: str, options: Sequence[str]) -> str | None:
    """The option that the words pick: by its name, its number, or a word that only it has."""
    if tuple(options) == YES_NO:
        said = re.sub(r",? (please|pls|thanks)$", "", words)
        return next((answer for answer, one in ANSWERS.items() if re.fullmatch(f"{one}(,? {one})*", said)), None)
    if words.isdecimal() and len(words) == 1 and 1 <= int(words) <= len(options):
        return options[int(words) - 1]
    stems = _stems(words)
    matches = [option for option in options if stems == _stems(option)] or [o for o in options if stems <= _stems(o)]
    return matches[0] if len(matches) == 1 else None


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in text.casefold().replace("_", " ").split()}
