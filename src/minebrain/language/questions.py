"""What a player asks that code can answer, and small talk."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from minebrain.language.chat import bare
from minebrain.language.lexicon import words_of
from minebrain.rules.knowledge import TRADING


class Topic(Enum):
    STATUS = auto()
    HELP = auto()
    POSITION = auto()
    WHEREABOUTS = auto()
    INVENTORY = auto()
    CHEST = auto()
    NEARBY = auto()
    TIME = auto()
    HEALTH = auto()
    RECIPE = auto()
    LEVEL = auto()
    OFFERS = auto()


@dataclass(frozen=True, slots=True)
class Query:
    topic: Topic
    about: str = ""  # a thing's name, as it was typed
    chest: str = ""  # the words for a chest, with its place


_SPELT_OUT = {
    "u": "you", "ya": "you", "r": "are", "youre": "you are", "youve": "you have", "whats": "what is", "wat": "what",
    "wats": "what is", "wut": "what", "wheres": "where is", "hows": "how is", "inv": "inventory", "whatcha": "what"
    " are you",
    "wya": "where are you", "wru": "where are you", "wyd": "what are you doing", "wanna": "want"
    " to", "theres": "there is",
}  # fmt: skip
_LEAD = re.compile(
    r"^(?:(?:tell|show|give|send|remind) (?:me|us)|let me (?:know|see)|(?:do you|you) (?:know|remember)|i wonder"
    r"|i (?:want|need) to know|any idea|go|say|list|report|(?:check|see)(?= (?:what|how|if|your)\b)|if|whether) "
)
_TRAIL = re.compile(
    r" (?:atm|currently|at the moment|so far|left|anyway|exactly|again|for me|today|by now|in total|on you|with you)$"
)

_IT = r"(?P<about>\w+(?: (?!(?:if|then|and|to|for)\b)\w+){0,3}?)"
_CHEST = (
    r"(?P<chest>(?:(?:the|that|this|my|your|our) )?(?:\w+ )??(?:chest"
    r"|barrel)s?(?: (?:at|by|near|in|next to|over|here|there)\b.*?)??)"
)
_BAG = "(?:your )?(?:inventory|bag|bags|pockets?|backpack)"
_HAVE = (
    "(?:(?:do|did|have|are) )?(?:you|we) (?:still )?(?:have got|have|got|gotten|get|carry|carrying|hold|holding"
    "|collected|mined|gathered)"
)
_MAKE = "(?:make|craft|get|obtain|smelt|create|build|cook)"
_TRADER = "|".join((*TRADING.professions, TRADING.villager))
_MUCH = "how (?:much|many)"
_HERE = "(?:near|nearby|around|about|close|close by|here|there|in sight)(?: (?:to )?(?:you|here|us|me|there))?"

# Each must account for the whole line, so that no order is taken for a question.
_EXACT = {
    Topic.HELP: "help(?: me| (?:with )?(?P<about>\\w+))?|commands|i need help"
    "|what (?:(?:else )?can you do|can i (?:say|ask|tell you)(?: you)?(?: to do)?|do you do)"
    "|what you can do|(?:what are )?(?:your|the) commands|how do (?:i use you|you work)|(?:who|what) are you",
    Topic.STATUS: "what is up|"
    "status|progress|what (?:are you|you are|you) (?:doing|up to|working on)"
    "|how is (?:it|the (?:job|work)) (?:going|coming)(?: along)?"
    "|(?:are )?you (?:done|finished|busy|working|stuck)(?: yet)?|(?:what is )?(?:your|the) (?:status|progress)"
    "|how far (?:along )?are you along"
    "|done yet|how far along are you|how much longer"
    "|how long (?:will (?:it|that|this) take|(?:until|till) you are done)",
    Topic.POSITION: "where (?:are you|you are|you|did you go|have you gone|are we)(?: at| standing)?|where"
    "|how far (?:away )?are you(?: from me)?"
    "|(?:what (?:is|are) )?(?:your )?(?:current )?(?:coords|coordinates|cords|position|pos|location|xyz|whereabouts)"
    "|(?:what|which) biome (?:is this|are (?:you|we) in)",
    Topic.TIME: "(?:what is )?(?:the )?time(?: of day)?|what (?:time|day)(?: of day)? (?:is it|it is)"
    "|is it (?:still )?(?:night|day|dark|morning|light)(?: ?time)?(?: out| outside)?(?: yet)?"
    "|(?:how long (?:is it )?(?:until|till|til|to|before)|when is(?: it)?)"
    " (?:night|nightfall|dark|sunset|dawn|morning|sunrise|day)",
    Topic.HEALTH: "how (?:are you|you are|you|do you feel)(?: doing| feeling| holding up)?"
    "|(?:are )?you (?:ok|okay|alright|all right|good|well|hurt|hungry|injured|alive|healthy|starving)"
    f"|(?:(?:what|how) is )?(?:your )?(?:health|hp|hunger|food level)|{_MUCH} (?:health|hearts|hp)(?: {_HAVE})?"
    f"|how (?:hungry|hurt|healthy) are you",
    Topic.LEVEL: "what (?:xp |experience )?level (?:are you|you are|do you have)"
    "|(?:what is )?your (?:xp |experience )?level"
    f"|{_MUCH} (?:xp|exp|experience|levels)(?: {_HAVE})?|what enchantments {_HAVE}",
    Topic.OFFERS: f"what (?:does |do |will )?(?:the |a |that |this )?(?P<about>{_TRADER})s?"
    " (?:sell|buy|offer|trade|want)s?|what (?:trades|offers) (?:do you know|have you seen|are there)",
    Topic.CHEST: f"what is in (?:there|it)|what is inside|anything in {_CHEST}|"
    f"what (?:(?:is|do (?:we|i|you) have|have (?:we|you) got|items are|is left|is there"
    f"|is stored) )?(?:in|inside)(?: of)? {_CHEST}"
    f"|(?:check|inspect|(?:look|peek|have a look|take a look) (?:in|inside|into|at)) {_CHEST}"
    f"|what (?:does|do) {_CHEST} (?:have|hold|contain)(?: in it)?"
    f"|(?:the )?contents of {_CHEST}|{_CHEST} contents|(?:is|are) {_CHEST} (?:empty|full)"
    f"|(?:{_MUCH}|(?:is|are) there|there is|do (?:we|i|you) have|any) {_IT}"
    f" (?:(?:is|are)(?: there)? |do (?:we|i|you) have )?(?:left )?(?:in|inside) {_CHEST}"
    f"|does {_CHEST} (?:have|hold|contain) {_IT}|{_MUCH} {_IT} does {_CHEST} (?:have|hold|contain)",
    Topic.NEARBY: f"what (?:is|is there|mobs are|animals are) {_HERE}"
    f"|what (?:(?:do|can) you|you(?: can)?) see(?: {_HERE})?|look around|(?:who|anyone|anything)(?: is)? {_HERE}"
    f"|(?:(?:do|can) you )?see {_IT}(?: {_HERE})?"
    f"|(?:{_MUCH}|(?:is|are) there|any) {_IT}(?: (?:is|are)(?: there)?)? {_HERE}|(?:your )?surroundings",
    Topic.INVENTORY: f"{_MUCH} {_IT} have you|"
    f"(?:what is (?:in )?|what {_HAVE} in )?{_BAG}"
    f"|what (?:(?:items|stuff|things|all|else) )?{_HAVE}|(?:your )?(?:items|stuff)|what are you wearing"
    f"|(?:{_MUCH}|what|which) {_IT} (?:{_HAVE}|(?:is|are))(?: in {_BAG})|(?:{_MUCH}|what|which) {_IT} {_HAVE}"
    f"|(?:do (?:you|we) (?:still )?have|(?:have )?you got|you have(?= any| an? )|got(?= any| an? )|have(?= any)"
    f"|are you carrying) {_IT}(?: in {_BAG})?",
    Topic.RECIPE: f"how (?:(?:do|can|would|does|should) (?:i|you|we|one)|to|i|you) {_MAKE} {_IT}"
    f"|how (?:is|are) {_IT} (?:made|crafted|obtained)|how (?:do|does) {_IT} get made"
    f"|(?:what is )?(?:the )?(?:crafting )?(?:recipe|ingredients)(?: for| of)? {_IT}|(?:what is )?(?:the )?{_IT} recipe"
    f"|(?:what|{_MUCH} \\w+(?: \\w+)?)(?: items| materials| ingredients)?"
    f" (?:(?:do|would|will) (?:i|you|we) need|is needed|are needed|does it take) (?:for|to {_MAKE}) {_IT}"
    f"|what (?:is|are) {_IT} made (?:of|from|out of|with)|what goes into {_IT}"
    f"|what does {_IT} (?:need|take|cost|require)|where (?:do|can) (?:i|you) get {_IT}",
    Topic.WHEREABOUTS: f"where am (?P<about>i)|where (?:is|are|can i find) {_IT}|how far (?:away )?is {_IT}",
}  # fmt: skip
# With no model to pass a question to, a telling word is enough.
_LOOSE = {
    Topic.CHEST: r"\b(?P<chest>chest|barrel)s?\b.*\b(?:in|inside|have|holds?|contents?)\b"
    r"|\b(?:in|inside)\b.*\b(?:chest|barrel)",
    Topic.RECIPE: f"^how .*\\b{_MAKE} {_IT}$",
    Topic.POSITION: r"\b(?:coords|coordinates|position|location)\b|\bwhere\b.*\byou\b",
    Topic.HEALTH: r"\b(?:health|hp|hearts|hungry|hunger|hurt|feel|feeling)\b",
    Topic.TIME: r"\b(?:time|night|dark|morning|clock|late)\b",
    Topic.NEARBY: r"\b(?:near|nearby|around|see|surroundings)\b",
    Topic.STATUS: r"\b(?:doing|going|done|status|progress|working)\b",
    Topic.INVENTORY: f"^(?:{_MUCH}|any) {_IT}$|\\b(?:inventory|carrying|carry|holding|have|got|items|loot)\\b",
    Topic.HELP: r"\b(?:help|commands)\b",
}
_MAY_ORDER = re.compile(r"^(?:give|send|go(?! (?:check|see)))\b|\b(?:if|then|and|whichever)\b")
_ASKS = re.compile(
    r"(?:what(?! an? )|where|when(?! (?:you|your|it|its|i|we|the|that|thats|done|finished) )|how(?! nice| cool| cute)"
    r"|which|who|why|is|are|does|any)\b"
)
_SMALL_TALK = {
    "Hello! Say help to hear what I can do.": r"(?:hi|hello|hey|heya|hiya|yo|howdy|sup|greetings"
    r"|(?:good )?(?:morning|evening|afternoon))(?: there| again)?",
    "You are welcome.": r"(?:(?:ok|great|nice|cool|perfect|many) )?(?:thanks|thank you|thank u|thx|ty|tysm"
    r"|cheers)(?: a lot| so much| very much)?",
    "Thank you.": r"(?:good|nice|great) (?:job|work|bot|one)|well done",
    "See you.": r"bye|goodbye|cya|see (?:you|ya)(?: later)?|good ?night|gn",
}  # fmt: skip


def _compiled(table: dict[Topic, str]) -> list[tuple[Topic, re.Pattern[str]]]:
    """A group's name may stand only once in a pattern, so each is given a number."""

    def numbered(pattern: str) -> str:
        return re.sub(r"\(\?P<(\w+)>", lambda found: f"(?P<{found[1]}_{found.start()}>", pattern)

    return [(topic, re.compile(numbered(pattern))) for topic, pattern in table.items()]


_EXACT_PATTERNS, _LOOSE_PATTERNS = _compiled(_EXACT), _compiled(_LOOSE)


def read_question(text: str, *, loosely: bool = False) -> Query | None:
    said = _spelt_out(bare(text))
    words = _TRAIL.sub("", _TRAIL.sub("", said))
    while (shorter := _LEAD.sub("", words)) != words:
        words = shorter
    if loosely:
        asks = (is_question(text) or words != _TRAIL.sub("", said)) and not _MAY_ORDER.search(said)
        found = ((topic, pattern.search(words)) for topic, pattern in _LOOSE_PATTERNS if asks)
    else:  # "are you ok" and "help me" lose a word to what looks like a courtesy
        whole = _spelt_out(" ".join(word for word in words_of(text) if word != ","))
        hands_over = said.startswith("give") and not re.search("coord|position|location|status|recipe", said)
        lines = () if hands_over else (words, whole)
        found = ((topic, pattern.fullmatch(line)) for line in lines for topic, pattern in _EXACT_PATTERNS)
    for topic, match in found:
        if match:
            parts = {name.partition("_")[0]: words for name, words in match.groupdict().items() if words}
            about = re.sub(
                r"^(?:(?:an?|the|any|some|your|my|our|of|nearest|closest|more|spare) )+", "", parts.get("about", "")
            )
            return Query(topic, "" if about in ("anything", "stuff", "items") else about, parts.get("chest", ""))
    return None


def is_question(text: str) -> bool:
    words = _spelt_out(bare(text))
    return bool(_ASKS.match(words)) or (text.rstrip().endswith("?") and " " in words)


def small_talk(text: str) -> str | None:
    """The short word that a greeting or thanks gets."""
    words = re.sub(
        " (?:bot|buddy|bud|bro|dude|mate|man|pal|friend)$", "", " ".join(w for w in words_of(text) if w != ",")
    )
    return next((reply for reply, pattern in _SMALL_TALK.items() if re.fullmatch(pattern, words)), None)


def _spelt_out(words: str) -> str:
    return " ".join(_SPELT_OUT.get(word, word) for word in words.split())
