"""What the commands do: stopping, going on, cancelling by name, and bans."""

from contextlib import suppress

from minebrain.body import Body
from minebrain.bot.chat.desk import GoalDesk
from minebrain.errors import BadInput
from minebrain.language.chat import ChatCommand, Intent
from minebrain.language.mentions import POSTS, VERBS, terms, victim
from minebrain.language.verbs.going import BESIDE
from minebrain.planning.goal import Goal, GoalState
from minebrain.planning.trackers import AtLocation
from minebrain.rules.knowledge import MOBS
from minebrain.rules.lookup import read_mob
from minebrain.rules.nouns import plural
from minebrain.solver.route import LOOTING
from minebrain.text import listed

NO_SUCH_BAN = (
    'I am not doing that now, but I cannot keep to such a ban later. Say "stop" if I do it, or name the area under '
    "safety in my config."
)


class Steering:
    def __init__(self, desk: GoalDesk, body: Body, has_model: bool) -> None:
        self._desk = desk
        self._body = body
        self._has_model = has_model

    def obey(self, player: str, command: ChatCommand) -> str | None:
        """The reply; None where the words are better left to the model."""
        desk, what = self._desk, command.what
        match command.intent:
            case Intent.STOP | Intent.GO_ON:
                return desk.hold(player, command.intent is Intent.STOP)
            case Intent.COME:
                return desk.add(player, Goal("come", AtLocation(player=player, within=BESIDE)))
            case Intent.GIVE_UP if what.startswith("goal ") and what.removeprefix("goal").strip(" #").isdecimal():
                return desk.cancel(player, desk.find(player, what), sure=True)
            case Intent.GIVE_UP:
                goals = _likeliest(desk.named(player, what))
                return desk.cancel_at_once(player, goals) if len(goals) == 1 else None
            case Intent.NEVER_MIND:
                return self._never_mind(player)
            case Intent.CANCEL_ALL:
                return desk.cancel_all(player)
            case Intent.CANCEL:
                vague = self._has_model and terms(what) and len(desk.named(player, what)) != 1
                return None if vague else desk.cancel(player, desk.find(player, what))
            case Intent.STOP_DOING | Intent.FORBID:
                return self._leave_off(player, what, forbids=command.intent is Intent.FORBID)
            case Intent.ALLOW:
                return self._allow(player, what)
            case Intent.LIST:
                days = {"": None, "today": desk.now.day, "tomorrow": desk.now.day + 1}
                return desk.listing(player, days[what] if what in days else int(what))

    def _never_mind(self, player: str) -> str:
        """It takes back their last order. If that has ended, whatever else is under way only stops."""
        desk = self._desk
        calls = [goal for goal in desk.changeable(player) if goal.at_once and goal.owner == player]
        if desk.agenda.errands and desk.may_interrupt(player):
            desk.agenda.errands.clear()
            return "OK."
        if (last := next(iter(calls), desk.last_order.get(player))) and last.is_open:
            return desk.cancel_at_once(player, [last])
        return desk.hold(player, True) if desk.agenda.direct(desk.now) else "OK."

    def _leave_off(self, player: str, what: str, forbids: bool) -> str | None:
        """Work that is named is cancelled. Where "stop" names nothing that is known, everything stops."""
        if what.partition(" ")[0] in ("loot", "looting"):
            return self._loot(player, allows=False)
        desk, kinds = self._desk, self._kinds(what)
        if what.removeprefix("goal").strip(" #").isdecimal():
            return desk.cancel(player, desk.find(player, what))
        goals = _likeliest(desk.named(player, what))
        if len(goals) > 1:
            return f"{desk.hold(player, True)} To end one, say cancel and its number: {desk.listing(player)}"
        if goals and (goals[0].standing or goals[0].at_once or forbids or not terms(what) <= VERBS):
            ban = self._ban(player, kinds) if forbids and desk.players.is_owner(player) else ""
            return f"{desk.cancel_at_once(player, goals)} {ban}".strip()
        if kinds and not goals:
            ban = self._ban(player, kinds)
            return f"{ban} {desk.hold(player, True)}" if any(desk.is_doing(f"kill {kind}") for kind in kinds) else ban
        if terms(what) & POSTS and not goals:
            return f"I am not doing that. {desk.status(player)}"
        if forbids and not desk.is_doing(what):
            return None if self._has_model else NO_SUCH_BAN
        return desk.hold(player, True)

    def _kinds(self, what: str) -> list[str]:
        """The mobs in "killing cows and pigs"; none unless every word is known."""
        if (names := victim(what)) in ("animals", "livestock"):
            return list(dict.fromkeys((*MOBS.livestock, *MOBS.hunted)))
        with suppress(BadInput):
            return [read_mob(self._body.rules, name) for name in (names or "").replace(" or ", " and ").split(" and ")]
        return []

    def _ban(self, player: str, kinds: list[str]) -> str:
        if not kinds:
            return ""
        self._require_owner(player)
        self._body.memory.spared |= dict.fromkeys(kinds, player)
        names = listed(map(plural, kinds))
        undo = f"you can kill {names if len(kinds) < 3 else 'animals'} again"
        return f'I will not hunt {names}, unless an order names them or you say "{undo}".'

    def _loot(self, player: str, allows: bool) -> str:
        if not self._desk.players.is_owner(player):
            raise BadInput("Only an owner can say whether I may loot.")
        allowed = self._body.memory.of("overworld").allowed
        if allows:
            allowed[LOOTING] = player
            return 'OK: I may take what I need from the chests of bastions and fortresses, until you say "do not loot".'
        allowed.pop(LOOTING, None)
        return "My config allows it: set safety.loot to false." if self._body.safety.loot else "OK: I will not loot."

    def _allow(self, player: str, what: str) -> str | None:
        if what == "loot":
            return self._loot(player, allows=True)
        if not (kinds := self._kinds(what)):
            return None
        self._require_owner(player)
        for kind in kinds:
            self._body.memory.spared.pop(kind, None)
        return f"OK: I may hunt {listed(map(plural, kinds))} again."

    def _require_owner(self, player: str) -> None:
        if not self._desk.players.is_owner(player):
            raise BadInput("Only an owner can say what I may hunt.")


def _likeliest(goals: list[Goal]) -> list[Goal]:
    return [goal for goal in goals if goal.state is GoalState.ACTIVE and not goal.standing] or goals
