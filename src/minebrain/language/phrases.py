"""The ways of saying one thing to do, each with the trackers that it means."""

import re
from collections.abc import Callable
from contextlib import suppress

from minebrain.actions.registry import Json
from minebrain.errors import BadInput
from minebrain.language.buildings import read_building
from minebrain.language.clause import Clause, Speaker, Unreadable, joined
from minebrain.rules import Rules
from minebrain.rules.biomes import read_biome
from minebrain.rules.names import Amount, UnknownName, read_amounts, read_block, read_mob
from minebrain.text import one_line

_DIGGING = "mine|dig(?: up)?|chop(?: down)?|cut(?: down)?|break|punch"
_GETTING = (
    f"{_DIGGING}|craft|make|get|obtain|gather|collect|fetch|find|acquire|smelt|cook|bake|produce|have|harvest|grow"
    "|farm|create|stock up on|i need|i want|we need"
)
_DOING = (
    "kill|hunt|go|walk|come|return|wear|equip|put|give|bring|build|sleep|take|store|stock|hand|deliver"
    "|follow|wait|light|shear|milk|fill|open|close|shut|pull|remember"
)
VERBS = f"{_GETTING}|{_DOING}"  # those that may begin a further clause

Reader = Callable[[Clause], list[Json] | None]
_READERS: list[tuple[re.Pattern[str], Reader]] = []


def read_clause(words: str, rules: Rules, speaker: Speaker, as_typed: str, earlier: list[Json]) -> list[Json]:
    for pattern, reader in _READERS:
        if (match := pattern.fullmatch(words)) and (parts := reader(Clause(match, rules, speaker, as_typed, earlier))):
            return parts
    raise Unreadable(f'Cannot read the goal "{one_line(words, 80)}".')


def _reads(pattern: str) -> Callable[[Reader], Reader]:
    """Add a way of saying a goal. They are tried in order, and a reader may pass by returning None."""

    def add(reader: Reader) -> Reader:
        _READERS.append((re.compile(pattern), reader))
        return reader

    return add


@_reads(r"(?:go to )?(?:sleep|bed(?<=to bed))(?: in (?:it|(?:a|the|your|my) bed))?(?: (?:through|for) the night)?")
def _sleep(clause: Clause) -> list[Json]:
    return [{"type": "deed", "deed": "slept"}]


@_reads(r"(?P<verb>find|locate|(?:look|search|explore) for) (?:(?:the )?nearest |some )?(?P<what>[a-z_ ]+)")
@_reads(r"(?P<verb>go|walk|travel) to (?:an?|the nearest|(?P<the>the)) (?P<what>[a-z_ ]+)")
def _find(clause: Clause) -> list[Json] | None:
    """A biome, a mob or a block. Who asks only to find an item wants to have it."""
    verb, what, rules = clause.match["verb"], clause.match["what"], clause.rules
    with suppress(BadInput):
        return [{"type": "location", "biome": read_biome(what)}]
    if clause.match.groupdict().get("the"):
        return None  # a saved place
    with suppress(BadInput):
        return [{"type": "location", "mob": read_mob(rules, what)}]
    with suppress(BadInput):
        block = read_block(rules, what)
        if verb != "find" or what.endswith("tree") or not rules.members(block):
            return [{"type": "location", "block": block}]
    return None


@_reads(r"(?:go|walk|move|travel) to \(?(-?\d{1,8}),? (-?\d{1,4}),? (-?\d{1,8})\)?")
def _go_to_coordinates(clause: Clause) -> list[Json]:
    return [{"type": "location", "position": [int(number) for number in clause.match.groups()]}]


@_reads(r"(?:(?:go|walk|return)(?: back)?|come back) (?:to (?P<the>the )?(?P<place>[\w-]{1,40})|(?P<home>home))")
def _go_to_place(clause: Clause) -> list[Json]:
    """A name with a capital, among words without, is a player's."""
    place = clause.match["place"] or clause.match["home"]
    if (
        not clause.match["the"]
        and place != "home"
        and (place == "me" or f"to {clause.player(place)}" in _capitalised(clause))
    ):
        return [{"type": "location", "player": clause.player(place), "within": 3}]
    return [{"type": "location", "place": place}]


def _capitalised(clause: Clause) -> list[str]:
    return re.findall(r"to [A-Z]\w*", clause.as_typed)


@_reads(r"come(?: here| to me| back)?")
def _come(clause: Clause) -> list[Json]:
    return [{"type": "location", "player": clause.me, "within": 3}]


@_reads(r"(?:kill|hunt|slay) (?P<mobs>.+)")
def _kill(clause: Clause) -> list[Json]:
    parts = []
    for words in re.split(r",? and |, ", clause.match["mobs"]):
        said = re.fullmatch(r"(\d{1,5}|an?|one|two|three|four|five|six|seven|eight|nine|ten) (.+)", words)
        count, mob = said.groups() if said else ("1", words)
        parts.append({"type": "kill", "mob": read_mob(clause.rules, mob), "count": _number(clause, count)})
    return parts


@_reads(r"(?:(?P<surely>build|construct|put up)|make|create) (?P<things>.+)")
def _build(clause: Clause) -> list[Json] | None:
    """To "make a cobblestone wall" is to craft the item of that name, and so is to "build a furnace"."""
    words, rules, surely = clause.match["things"], clause.rules, clause.match["surely"]
    try:
        items = [_to_have(amount, rules, digging=False) for amount in clause.amounts()]
    except BadInput:
        items = []
    building = None if items and not surely else read_building(words, clause.as_typed, rules, clause.speaker.folder)
    if building or (surely and items):
        return [building] if building else items
    if surely:
        raise Unreadable(
            f'Cannot read "{one_line(words, 80)}" as a file, or as a house, shelter, wall, tower, bridge or pen with'
            ' a size in numbers and one material ("a 9x7 spruce house").'
        )
    return None


_PLAYER = r"(?P<player>\w{1,16})"
_TIME = r"(?P<number>\d{1,5}|an?|one|two|three|four|five|ten) ?(?P<unit>s|secs?|seconds?|mins?|minutes?|days?)"
_SPOT = r"\(?(?P<x>-?\d{1,8}),? (?P<y>-?\d{1,4}),? (?P<z>-?\d{1,8})\)?"
_CHEST = (
    r"(?:(?:the|a|my|your|our) )?(?:(?P<place>[\w-]{1,40}) )??(?:chest|barrel)"
    rf"(?: (?:at|by|in) (?:{_SPOT}|(?:the )?(?P<site>[\w-]{{1,40}})))?"
)
FOLLOW_SECONDS = 300  # where no time is given
MEALS = ("cooked_beef", "cooked_porkchop", "cooked_mutton", "cooked_chicken")


@_reads(rf"(?:put|store|deposit|stash|place) (?P<things>.+?) in(?:to)? {_CHEST}")
@_reads(rf"(?P<take>take|get|fetch|grab|withdraw|bring)(?P<me> me)? (?P<things>.+?) (?:from|out of) {_CHEST}")
@_reads(rf"(?P<holds>stock|fill) {_CHEST} with (?P<things>.+)")
def _use_chest(clause: Clause) -> list[Json]:
    said = clause.match.groupdict()
    where = {"position": [int(said[axis]) for axis in "xyz"]} if said["x"] else {"place": said["site"] or said["place"]}
    if where.get("place") in ("nearest", "nearby", "this", "that"):
        where = {}
    mode = next((mode for mode in ("take", "holds") if said.get(mode)), "put")
    things = [{"item": amount.item, "count": amount.count} for amount in clause.amounts()]
    parts = [{"type": "container", "mode": mode, **where, **thing} for thing in things]
    if said.get("me") and (said["take"] == "bring" or clause.speaker.hand_over):
        return [{"type": "sequence", "of": [*parts, *_deliveries(clause, "me")]}]
    return parts


@_reads(rf"(?:give|bring|hand|deliver|take) (?P<things>.+) to {_PLAYER}")
@_reads(r"(?:give|bring|hand) (?P<player>me|us) (?P<things>.+)")
def _give_to(clause: Clause) -> list[Json] | None:
    return None if clause.match["player"] in ("home", "chest") else _deliveries(clause, clause.match["player"])


@_reads(r"(?:give|bring) (?P<things>.+?)(?: here| back)?")
def _bring(clause: Clause) -> list[Json] | None:
    """If all the words name things, they are for the speaker. Otherwise the first may be a player's name."""
    try:
        clause.amounts()
    except BadInput:
        return None
    return _deliveries(clause, "me")


@_reads(rf"(?:give|bring|hand) {_PLAYER} (?P<things>.+)")
def _give(clause: Clause) -> list[Json] | None:
    return None if clause.match["player"].isdigit() else _deliveries(clause, clause.match["player"])


@_reads(r"(?:get|fetch|make|craft) me (?P<things>.+)")
def _get_me(clause: Clause) -> list[Json] | None:
    return _deliveries(clause, "me") if clause.speaker.hand_over else None


def _deliveries(clause: Clause, player: str) -> list[Json]:
    things = (_to_have(amount, clause.rules, digging=False) for amount in clause.amounts())
    return [{**thing, "type": "delivered", "player": clause.player(player)} for thing in things]


@_reads(rf"(?:follow|come with|stay with) {_PLAYER}(?: around)?(?: for {_TIME})?")
@_reads(rf"wait (?:here )?(?:for )?{_TIME}")
def _wait(clause: Clause) -> list[Json]:
    said, seconds = clause.match.groupdict(), FOLLOW_SECONDS
    if said["number"]:
        seconds = _number(clause, said["number"]) * {"s": 1, "m": 60, "d": 1200}[said["unit"][0]]
    return [{"type": "waited", "seconds": seconds, "player": said.get("player") and clause.player(said["player"])}]


@_reads(r"wait (?:until|till|for) (?:the )?(?:(?P<night>night|nightfall|dark)|day|morning|dawn|daylight)")
def _wait_until(clause: Clause) -> list[Json]:
    return [{"type": "state", "time": "night" if clause.match["night"] else "day"}]


@_reads(r"light(?: up)? (?:the |this |my )?(?:area|place|here|(?P<place>[\w-]{1,40}))(?: up)?(?: with torches)?")
def _light(clause: Clause) -> list[Json]:
    """The area is where the goal has last sent the bot, or else where it begins."""
    last = next((part for part in reversed(clause.earlier) if part["type"] == "location"), {})
    where: Json = {key: last[key] for key in ("place", "position") if key in last}
    return [{"type": "lit", **({"place": clause.match["place"]} if clause.match["place"] else where)}]


@_reads(r"shear (?:(?P<number>\w{1,8}) )?sheep")
def _shear(clause: Clause) -> list[Json]:
    return [{"type": "deed", "deed": "sheared", "count": _number(clause, clause.match["number"] or "1")}]


@_reads(r"fill (?:an?|the) bucket with (?P<liquid>water|lava|milk)|milk (?:an?|the) cow")
def _fill(clause: Clause) -> list[Json]:
    return [{"type": "collect", "item": f"{clause.match['liquid'] or 'milk'}_bucket", "count": 1}]


@_reads(r"(?:(?P<on>open|pull|(?:turn|switch) on)|close|shut|(?:turn|switch) off) (?P<what>.*(?:door|gate|lever))")
def _switch(clause: Clause) -> list[Json]:
    return [{"type": "switch", "block": read_block(clause.rules, clause.match["what"]), "on": bool(clause.match["on"])}]


@_reads(r"(?:this|here)(?: place)? is (?:(?:the|my|our|your) )?(?P<place>(?:home|base|[\w-]{1,40}(?= now$)))(?: now)?")
@_reads(
    r"(?:remember|save|mark|call) (?:this(?: place| spot| location)?|here)(?: as)? (?:the )?(?P<place>[\w -]{1,40})"
)
@_reads(r"set (?P<place>home)(?: here)?")
def _save_place(clause: Clause) -> list[Json]:
    """In chat, "here" is where the player stands, unless they have sent the bot somewhere first."""
    theirs = clause.speaker.hand_over and not clause.earlier
    return [{"type": "saved", "place": clause.match["place"], "player": clause.me if theirs else None}]


@_reads(r"(?:cook|get|make|find) (?:(?P<number>\d{1,4}) |some )?(?:food|meat|dinner)")
def _cook_food(clause: Clause) -> list[Json]:
    count = int(clause.match["number"] or 4)
    return [{"type": "any", "of": [{"type": "inventory", "item": meal, "count": count} for meal in MEALS]}]


@_reads(r"(?:cook|smelt|roast|bake) (?P<things>.+)")
def _cook(clause: Clause) -> list[Json]:
    """Who names what goes into the furnace wants what comes out."""
    rules, parts = clause.rules, []
    for amount in clause.amounts():
        raw = [] if amount.item in rules.smeltings else rules.members(amount.item)
        cooked = dict.fromkeys(way.output for item in raw if (way := rules.smelted(item))) or [amount.item]
        options = [_to_have(Amount(item, amount.count, amount.more), rules, digging=False) for item in cooked]
        parts.append(joined("any", options))
    return parts


def _number(clause: Clause, word: str) -> int:
    return read_amounts(clause.rules, f"{word} stick")[0].count


@_reads(r"(?:wear|put on|equip|hold) (?P<things>.+)")
def _equip(clause: Clause) -> list[Json]:
    rules = clause.rules
    return [
        {"type": "state", "wearing" if rules.items[rules.members(amount.item)[0]].armor else "holding": amount.item}
        for amount in clause.amounts()
    ]


@_reads(rf"(?P<verb>{_GETTING})(?: (?:me|us|yourself))? (?P<things>.+)")
def _get(clause: Clause) -> list[Json]:
    digging = bool(re.fullmatch(_DIGGING, clause.match["verb"]))
    return [_to_have(amount, clause.rules, digging) for amount in clause.amounts()]


@_reads(r"(?P<things>.+)")
def _bare_list(clause: Clause) -> list[Json] | None:
    """With no verb to go by, an unknown word is likelier a sentence than a typo, unless a number stands before it."""
    try:
        return [_to_have(amount, clause.rules, digging=False) for amount in clause.amounts()]
    except UnknownName:
        if re.match(r"\d+ [a-z_ ]+$", clause.match["things"]):
            raise
        return None


def _to_have(amount: Amount, rules: Rules, digging: bool) -> Json:
    """Who asks for an ore, or to mine a block, wants what it drops. What is held already was not mined."""
    item = amount.item
    if item in rules.blocks and (digging or item.endswith("_ore")):
        sure = [drop.item for drop in rules.blocks[read_block(rules, item)].drops if drop.chance == 1]
        item = sure[0] if sure else item
    return {"type": "collect" if amount.more or digging else "inventory", "item": item, "count": amount.count}
