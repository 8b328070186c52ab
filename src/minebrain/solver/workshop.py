"""Making things from a stock alone: an exact search for the fewest batches."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from minebrain.solver.catalogue import Catalogue, KnownWay, Slot

# States looked at before a question is given up, and after the first answer in the hope of a shorter one.
MAX_STATES = 5_000
_MAX_STATES_TO_IMPROVE = 200
_SPLITS_TRIED = 8


class Need(NamedTuple):
    slot: Slot
    amount: int
    user: KnownWay | None = None  # None: it is to be held at the end
    barred: frozenset[str] = frozenset()  # what it is on the way to: using that would go in a circle
    first_recipe: int = 0  # the earlier ones have had their turn


class Made(NamedTuple):
    way: KnownWay
    batches: int


class Drawn(NamedTuple):
    user: KnownWay | None
    item: str
    amount: int


class _State(NamedTuple):
    needs: tuple[Need, ...]
    stock: dict[str, int]
    moves: tuple[Made | Drawn, ...]
    batches: int


def draw(stock: dict[str, int], options: Sequence[str], amount: int) -> dict[str, int]:
    """Take up to `amount` out of a stock, in which no count is zero."""
    taken = {}
    for item in options:
        if amount and item in stock:
            taken[item] = min(amount, stock[item])
            amount -= taken[item]
            stock[item] -= taken[item]
            if not stock[item]:
                del stock[item]
    return taken


class Workshop:
    def __init__(self, catalogue: Catalogue, stations: Collection[str] | None) -> None:
        """`stations` are those at hand. None is all."""
        self._catalogue = catalogue
        self._stations = stations

    def most(self, slot: Slot, stock: Mapping[str, int], barred: frozenset[str] = frozenset()) -> int:
        """No more than this can be had. It is too many where two inputs come from the same stock."""
        if slot.upstream.isdisjoint(stock) or slot.members <= barred:
            return 0
        held = sum(stock[item] for item in slot.members.intersection(stock) if item not in barred)
        return held + sum(way.yields * batches for _, way, batches in self._open(Need(slot, 0, None, barred), stock))

    def make(self, needs: Sequence[Need], stock: Mapping[str, int]) -> tuple[Made | Drawn, ...] | None:
        best: _State | None = None
        states = [_State(tuple(needs), dict(stock), (), 0)]
        budget = MAX_STATES
        while states and budget:
            state = states.pop()
            budget -= 1
            if best and state.batches >= best.batches:
                continue
            if state.needs:
                states += reversed(list(self._successors(state)))
            else:
                best, budget = state, min(budget, _MAX_STATES_TO_IMPROVE)
        return best.moves if best else None

    def _open(self, need: Need, stock: Mapping[str, int]) -> list[tuple[int, KnownWay, int]]:
        """The recipes that the stock may allow, each with its number and the most batches."""
        barred = need.barred | need.slot.members
        found = []
        for number, way in enumerate(self._catalogue.recipes(need.slot)):
            if number < need.first_recipe or way.item in need.barred:
                continue
            if way.setup and self._stations is not None and way.setup not in self._stations:
                continue
            if any(slot.upstream.isdisjoint(stock) for slot, _ in way.inputs):
                continue
            if batches := min(self.most(slot, stock, barred) // count for slot, count in way.inputs):
                found.append((number, way, batches))
        return found

    def _successors(self, state: _State) -> Iterator[_State]:
        index = _most_urgent(state.needs)
        need, others = state.needs[index], state.needs[:index] + state.needs[index + 1 :]
        stock = dict(state.stock)
        taken = draw(stock, [item for item in need.slot.options if item not in need.barred], need.amount)
        moves = (*state.moves, *(Drawn(need.user, item, amount) for item, amount in taken.items()))
        short = need.amount - sum(taken.values())
        if not short:
            yield _State(others, stock, moves, state.batches)
            return
        recipes = self._open(need, stock)
        barred = need.barred | need.slot.members
        from_later = sum(way.yields * most for _, way, most in recipes)
        for number, way, most in recipes:
            from_later -= way.yields * most
            enough, least = -(-short // way.yields), max(1, -(-(short - from_later) // way.yields))
            for batches in _spread(min(enough, most), least):
                used = min(short, batches * way.yields)
                surplus = {way.item: stock.get(way.item, 0) + extra} if (extra := batches * way.yields - used) else {}
                needs = [Need(slot, count * batches, way, barred) for slot, count in way.inputs]
                if used < short:
                    needs.append(need._replace(amount=short - used, first_recipe=number + 1))
                made = (*moves, Made(way, batches), Drawn(need.user, way.item, used))
                yield _State((*others, *needs), stock | surplus, made, state.batches + batches)


def _spread(most: int, least: int) -> Sequence[int]:
    """The numbers of batches to try, from the most down: all of them, or a few where they are many."""
    if most - least < _SPLITS_TRIED:
        return range(most, least - 1, -1)
    return [most - (most - least) * step // (_SPLITS_TRIED - 1) for step in range(_SPLITS_TRIED)]


def _most_urgent(needs: Sequence[Need]) -> int:
    """The choosiest need goes first, and one with a choice waits for any that may yet want a part of it."""

    def waits(need: Need) -> bool:
        members = need.slot.members
        return len(members) > 1 and any(
            len(other.slot.members) <= len(members)
            and members.isdisjoint(other.slot.members)
            and not members.isdisjoint(other.slot.upstream)
            for other in needs
        )

    return min(range(len(needs)), key=lambda index: (waits(needs[index]), len(needs[index].slot.options)))
