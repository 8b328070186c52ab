"""Which answer a question gets. One about a chest sends the bot to look."""

import math
from collections import Counter
from collections.abc import Callable

from minebrain.actions import UseChest
from minebrain.body import Body
from minebrain.body.chests import chests_by
from minebrain.bot.agenda import Errand
from minebrain.bot.chat import answers
from minebrain.bot.chat.desk import GoalDesk
from minebrain.errors import BadInput
from minebrain.language.goals import Speaker
from minebrain.language.lexicon import words_of
from minebrain.language.order import PlayerOrder
from minebrain.language.parts import places
from minebrain.language.questions import Query, Topic
from minebrain.language.wording.phrases import spot
from minebrain.navigation.protection import may_take_from
from minebrain.planning.trackers.places import CLOSE_BY, HOME
from minebrain.world import Pos

MAX_ERRANDS = 8
WORTH_THE_WALK = 64  # blocks; of a chest that is farther off, what was last seen will do


class Enquiries:
    def __init__(self, desk: GoalDesk, body: Body, tell: Callable[[str, str], None], has_model: bool) -> None:
        self._desk = desk
        self._body = body
        self._tell = tell
        self._has_model = has_model

    def answer(self, player: str, query: Query, speaker: Speaker) -> str | None:
        """None if the answer follows later."""
        body, about = self._body, query.about
        match query.topic:
            case Topic.STATUS:
                return self._desk.status(player)
            case Topic.HELP:
                return answers.help_with(about, self._has_model)
            case Topic.POSITION:
                return answers.position(body, player)
            case Topic.WHEREABOUTS:
                return answers.whereabouts(body, player if about == "i" else about)
            case Topic.INVENTORY:
                return answers.inventory(body, about)
            case Topic.NEARBY:
                return answers.nearby(body, about)
            case Topic.TIME:
                return answers.time(body)
            case Topic.HEALTH:
                return answers.health(body)
            case Topic.LEVEL:
                return answers.level(body)
            case Topic.OFFERS:
                return answers.offers(body, about)
            case Topic.RECIPE:
                return answers.recipe(body, about)
            case Topic.CHEST:
                chests = self._meant(player, query.chest or "chest", speaker)
                return " ".join(filter(None, [self._contents(player, at, about) for at in chests]))

    def _meant(self, player: str, words: str, speaker: Speaker) -> list[Pos]:
        """By the speaker first; then by the bot, at home, and the nearest that it remembers."""
        body, memory = self._body, self._body.memory
        order = PlayerOrder(words, body.rules, speaker, [], lambda words, order: {})
        if (site := places.chest(words_of(words), order)) is None:
            raise BadInput('I cannot tell which chest you mean. Stand by it and ask "what is in the chest?"')
        if position := site.get("position"):
            return [Pos(*position)]
        if (place := site.get("place")) and place not in memory.places:
            raise BadInput(f'I know no place called "{place}". Stand by the chest and ask "what is in the chest?"')
        here = body.seen.cell
        spots = [memory.places[place]] if place else [self._desk.spot_of(player), here, memory.places.get(HOME, here)]
        known = sorted({*memory.chests, *memory.allowed_chests}, key=lambda at: (math.dist(at, here), at))
        found = (chests_by(body.blocks, memory, at, CLOSE_BY) for at in spots)
        if not (chests := next(filter(None, found), [] if place else known[:1])):
            raise BadInput("I see no chest there. Stand by it and ask again.")
        return chests[: MAX_ERRANDS if "chests" in words else 1]

    def _contents(self, player: str, at: Pos, about: str) -> str | None:
        body, desk = self._body, self._desk
        if not (desk.players.is_owner(player) or may_take_from(body, at)):
            raise BadInput("Only an owner can have me open that chest.")
        far = math.dist(at, body.seen.cell) > WORTH_THE_WALK
        if at in body.memory.chests and (far or not desk.may_interrupt(player)):
            return f"When I last looked, {self._holding(at, about, 'held')}"
        if not desk.may_interrupt(player) or len(desk.agenda.errands) >= MAX_ERRANDS:
            raise BadInput("I cannot go and look now. Ask again later.")

        def tell(ok: bool, message: str) -> None:
            said = self._holding(at, about, "holds") if ok else f"I could not look in the chest: {message}."
            self._tell(player, said[0].upper() + said[1:])

        desk.agenda.errands.append(Errand(UseChest.model_construct(mode="look", position=list(at)), tell))
        return f"I will go and look in the chest at {spot(at)}." if far else None

    def _holding(self, at: Pos, about: str, verb: str) -> str:
        inside = Counter(self._body.memory.chests.get(at, {}))
        return f"the chest at {spot(at)} {verb} {answers.amounts(self._body.rules, inside, about)}."
