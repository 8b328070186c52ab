"""A line as words, and the words that carry no part of an order."""

import re
import unicodedata
from collections.abc import Sequence


class Word(str):
    """In lower case and without apostrophes. It knows where in the line it was typed."""

    span: tuple[int, int]


Words = Sequence[Word]


def phrases(listing: str) -> list[tuple[str, ...]]:
    return sorted((tuple(phrase.split()) for phrase in listing.split("|")), key=len, reverse=True)


_PLEASE = "please|pls|plz|plox|pleas|pretty please|kindly"
_ADDRESS = "bot|buddy|bud|bro|dude|mate|man|pal|friend"
_ASKING = "|".join(f"{verb} {you}" for verb in ("can", "could", "would", "will") for you in ("you", "u", "ya"))
OPENINGS = phrases(
    f",|{_PLEASE}|{_ADDRESS}|{_ASKING}|oh|hey|hi|hello|yo|oi|ok|okay|k|alright|so|um|uh|well|thanks|now|first|next|also"
    "|just|finally|and|then|maybe|quick|quickly|go and|go ahead and|try to|try and|lets|time to|its time to|help me"
    "|you can|you should|you need to|i need you to|i need u to|i want you to|i want u to|id like you to"
    "|i would like you to|do me a favor and|do me a favour and|when you can|be a dear and"
    "|please you|you must|you have to|you gotta|we need to|how about you|why dont you|do you think you could"
    "|do you want to|if you can|when you get a chance"
)
CLOSINGS = phrases(
    f",|{_PLEASE}|{_ADDRESS}|{_ASKING}|thanks|thank you|thx|ty|tysm|cheers|now|right now|rn|asap|quick|quickly|fast"
    "|real quick|ok|okay|lol|too|as well|also|first|next|again|afterwards|if you can|when you can|:d|<3|:"
    "|when you get a chance|would be great|would be nice"
)
_OVER = "done|finished|you finish|u finish|thats done|youre finished|youre done|your done|you are done|u r done"
# What follows one of these waits for what came before.
THEN = phrases(
    "then|after that|afterwards|after this|"
    + "|".join(f"{when} {over}" for when in ("when", "once", "after") for over in _OVER.split("|"))
)
APOLOGIES = phrases("sorry|oops")
# A line that opens with one of these tells or asks something.
REMARKS = frozenset(
    """i im ive id ill we you youre your u ur he she they it its this that thats there theres these those my the
    what whats where wheres when why who whos how hows which is are was were am do does did has any got
    found nice cool good great wow omg lol lmao haha hehe oh ooh ah oops ugh hmm yay gg brb afk bye cya
    sorry yes yeah yep no nope nah look watch careful love damn nooo wtf ty thx thank np morning night gn""".split()  # noqa: SIM905
)
NEGATIONS = frozenset(
    (
        "no",
        "not",
        "dont",
        "never",
        "cant",
        "cannot",
        "wont",
        "without",
        "stop",
        "quit",
        "avoid",
        "nor",
        "none",
        "except",
    )
)
PRONOUNS = frozenset({"it", "that", "this", "one", "them", "em", "those", "these"})
# Never the name of a player or a place.
FUNCTION_WORDS = (
    NEGATIONS
    | PRONOUNS
    | frozenset(
        """, a an the my your our me us you him her all some any and or but if then to of in into on at by for from
    with up down out off over under back here there away around near inside outside now is more everything
    something""".split()  # noqa: SIM905
    )
)

_BREAK = r"""\s,;&+()"“”"""
_WORD = re.compile(
    r"(?<![\d,-])\d{1,3}(?:,\d{3})+(?= [^\W\d])|"  # 1,000 logs
    rf"[,;&+]|[.!?]+(?=[{_BREAK}]|$)|[^{_BREAK}]+?(?=[.!?]*(?:[{_BREAK}]|$))"
)
_SPELLINGS = {
    "&": "and", "+": "and", ";": ",", "n": "and", "da": "the", "teh": "the", "ur": "your", "w/": "with",
    "urself": "yourself",
}  # fmt: skip
_DRAWN_OUT = {word: word for word in ("please", "pls", "plz")}  # "pleeease"


def words_of(text: str) -> list[Word]:
    """The end of a sentence is a comma."""
    words = []
    for found in _WORD.finditer(text):
        folded = re.sub("['’`]", "", unicodedata.normalize("NFKC", found[0]).casefold())
        folded = _DRAWN_OUT.get(re.sub(r"(.)\1+", r"\1", folded), folded)
        words.append(word_at(_SPELLINGS.get(folded, folded) if folded.strip(".!?") else ",", found.span()))
    return words


def word_at(text: str, span: tuple[int, int]) -> Word:
    word = Word(text)
    word.span = span
    return word


def trimmed(words: Words, openings: Sequence[tuple[str, ...]] = OPENINGS) -> Words:
    """Without the courtesies at either end."""
    while size := next((len(phrase) for phrase in openings if tuple(words[: len(phrase)]) == phrase), 0):
        words = words[size:]
    while size := next((len(phrase) for phrase in CLOSINGS if tuple(words[-len(phrase) :]) == phrase), 0):
        words = words[:-size]
    return words


def without_courtesy(text: str) -> str:
    """ "Hey, can you stop pls!" is "stop"."""
    return " ".join(trimmed(words_of(text)))


def is_for_later(words: Words) -> bool:
    """Whether the line waits for the work in hand: "then come back", "come back when you are done"."""
    said = " ".join(word for word in words if word != ",")
    lines = (said.removeprefix("and "), " ".join(trimmed(words)))
    links = [" ".join(link) for link in THEN]
    ends = any(line.endswith(f" {link}") for line in lines for link in links if link != "then")  # "come here then"
    return ends or any(line.startswith(f"{link} ") for line in lines for link in links)
