"""Whether a few words are about some work, however it was put: "chopping trees" is about "get 10 oak logs"."""

import re

_ALIKE = (
    "get mine chop cut dig collect gather fetch break fell bring",
    "kill hunt attack hit fight hurt slay harm murder slaughter",
    "make craft build construct",
    "smelt cook",
    "follow tail chase",
    "guard protect defend watch patrol",
    "stay wait stand",
    "harvest farm grow reap",
    "stock restock fill refill",
    "go walk come run",
    "log wood tree",
)
_FILLER = frozenset(
    [
        "a",
        "an",
        "the",
        "my",
        "your",
        "our",
        "me",
        "us",
        "you",
        "all",
        "any",
        "some",
        "more",
        "those",
        "these",
        "that",
        "this",
        "them",
        "it",
        "of",
        "for",
        "to",
        "with",
        "on",
        "in",
        "at",
        "down",
        "up",
        "around",
        "about",
        "here",
        "there",
        "anymore",
        "longer",
        "ever",
        "again",
        "goal",
        "order",
        "job",
        "task",
        "standing",
        "thing",
    ]
)


def _stem(word: str) -> str:
    word = re.sub(r"(?<=\w\w)(?:ing|ed|es|s)$", "", word)
    return re.sub(r"(.)\1$", r"\1", word).removesuffix("e") or word


_MEANS = {_stem(word): alike.split()[0] for alike in _ALIKE for word in alike.split()}
VERBS = frozenset(_MEANS.values()) - {"log"}
POSTS = frozenset({"follow", "guard", "stay"})


def terms(text: str) -> set[str]:
    stems = (_stem(word) for word in re.findall(r"[^\W\d_]+", text.casefold()) if word not in _FILLER)
    return {_MEANS.get(stem, stem) for stem in stems}


def victim(text: str) -> str | None:
    """Of "killing the cows", "cows"."""
    verb, *rest = re.sub("^ever ", "", text).split() or [""]
    return " ".join(word for word in rest if word not in _FILLER) if terms(verb) == {"kill"} else None
