"""Rows of slots: a chest's, and a player's."""

import random
from collections.abc import Mapping
from dataclasses import replace

from minebrain.rules import Rules
from minebrain.rules.enchanting.gear import MENDING, UNBREAKING, Enchantments
from minebrain.world import PLAIN, SLOTS, Components, Stack


def fresh(rules: Rules, item: str, count: int, components: Components = PLAIN) -> Stack:
    return Stack(item, count, rules.items[item].durability or None, components)


def resized(stack: Stack, count: int) -> Stack | None:
    return Stack(stack.item, count, stack.uses_left, stack.components) if count > 0 else None


def worn_by(stack: Stack, uses: int) -> Stack | None:
    if stack.uses_left is None:
        return stack
    return Stack(stack.item, stack.count, stack.uses_left - uses, stack.components) if stack.uses_left > uses else None


class Slots:
    CACHES = ("_summary",)

    def __init__(self, rules: Rules, size: int) -> None:
        self._rules, self.size = rules, size
        self._slots: list[Stack | None] = [None] * size
        self._summary: tuple[tuple[Stack, ...], dict[str, int]] | None = None

    def __getitem__(self, index: int) -> Stack | None:
        return self._slots[index]

    def __setitem__(self, index: int, stack: Stack | None) -> None:
        self._slots[index] = stack
        self._summary = None

    @property
    def stacks(self) -> tuple[Stack, ...]:
        return (self._summary or self._summarise())[0]

    @property
    def counts(self) -> Mapping[str, int]:
        return (self._summary or self._summarise())[1]

    def find(self, item: str | None, enchantments: Enchantments | None = None, potion: str | None = None) -> int | None:
        """The slot of the item's most worn copy, or for None an empty one."""
        if item is None:
            return self._slots.index(None) if not all(self._slots) else None
        copies = [
            (stack.uses_left or 0, index)
            for index, stack in enumerate(self._slots)
            if stack and stack.item == item and enchantments in (None, stack.components.enchantments)
            if potion in (None, stack.components.potion)
        ]
        return min(copies)[1] if copies else None

    def room_for(self, item: str, components: Components = PLAIN) -> int:
        most = self._rules.items[item].stack_size
        alike = (stack for stack in self.stacks if stack.item == item and stack.components == components)
        return most * (len(self._slots) - len(self.stacks)) + sum(most - stack.count for stack in alike)

    def add(self, stack: Stack) -> int:
        """Top up stacks, then fill empty slots. Returns how many did not fit."""
        most, left = self._rules.items[stack.item].stack_size, stack.count
        for index, there in enumerate(self._slots):
            if there and there.item == stack.item and there.count < most and there.components == stack.components:
                moved = min(left, most - there.count)
                self[index] = resized(there, there.count + moved)
                if not (left := left - moved):
                    return 0
        while left and (empty := self.find(None)) is not None:
            self[empty] = resized(stack, min(left, most))
            left -= min(left, most)
        return left

    def move(self, item: str, count: int, target: "Slots") -> int:
        """Move up to `count`, as many as fit. Returns the number of stacks that were moved from."""
        moves = 0
        kinds = dict.fromkeys(stack.components for stack in self.stacks if stack.item == item)
        for components in sorted(kinds, key=lambda kind: bool(kind.enchantments)):
            for stack in self.remove(item, min(count, target.room_for(item, components)), components):
                target.add(stack)
                count, moves = count - stack.count, moves + 1
        return moves

    def remove(self, item: str, count: int, only: Components | None = None) -> list[Stack]:
        """Take up to `count`: enchanted ones last, the most worn first, and from the smallest stack."""
        taken = []
        copies = [(stack, index) for index, stack in enumerate(self._slots) if stack and stack.item == item]
        copies = [copy for copy in copies if only is None or copy[0].components == only]
        copies.sort(key=lambda copy: (bool(copy[0].components.enchantments), copy[0].uses_left or 0, copy[0].count))
        for stack, index in copies:
            if (moved := min(count, stack.count)) <= 0:
                break
            self[index] = resized(stack, stack.count - moved)
            taken.append(Stack(item, moved, stack.uses_left, stack.components))
            count -= moved
        return taken

    def withdraw(self, stack: Stack) -> None:
        """Take these very items, which must be there."""
        for index, there in enumerate(self._slots):
            if there and there.count >= stack.count and resized(there, stack.count) == stack:
                self[index] = resized(there, there.count - stack.count)
                return

    def empty(self) -> list[Stack]:
        stacks = list(self.stacks)
        self._slots, self._summary = [None] * len(self._slots), None
        return stacks

    def _summarise(self) -> tuple[tuple[Stack, ...], dict[str, int]]:
        stacks = tuple(filter(None, self._slots))
        counts: dict[str, int] = {}
        for stack in stacks:
            counts[stack.item] = counts.get(stack.item, 0) + stack.count
        self._summary = stacks, counts
        return self._summary


class PlayerInventory(Slots):
    def __init__(self, rules: Rules, dice: random.Random) -> None:
        super().__init__(rules, SLOTS)
        self._dice = dice
        self.hand = 0
        self.worn: dict[str, Stack] = {}

    @property
    def held(self) -> str | None:
        stack = self._slots[self.hand]
        return None if stack is None else stack.item

    @property
    def equipped(self) -> dict[str, Stack]:
        return {"hand": stack, **self.worn} if (stack := self._slots[self.hand]) else dict(self.worn)

    @property
    def held_components(self) -> Components:
        return stack.components if (stack := self._slots[self.hand]) else PLAIN

    def after_use(self, stack: Stack, uses: int) -> Stack | None:
        """Unbreaking spares some of the uses, and fewer of armour's."""
        if level := stack.components.level(UNBREAKING):
            spared = level / (level + 1) * (0.4 if self._rules.items[stack.item].armor else 1)
            uses = sum(self._dice.random() >= spared for _ in range(uses))
        return worn_by(stack, uses)

    def mend(self, points: int) -> int:
        """Each point gives two uses back to gear with Mending. Returns those that are left."""
        for slot, stack in self.equipped.items():
            if stack.uses_left and stack.components.level(MENDING):
                uses = min(2 * points, self._rules.items[stack.item].durability - stack.uses_left)
                mended, points = replace(stack, uses_left=stack.uses_left + uses), points - uses // 2
                if slot == "hand":
                    self[self.hand] = mended
                else:
                    self.worn[slot] = mended
        return points

    def spend_held(self) -> None:
        if (stack := self[self.hand]) is not None:
            self[self.hand] = resized(stack, stack.count - 1)

    def wear_held(self, uses: int = 1) -> None:
        if (stack := self[self.hand]) is not None and stack.uses_left is not None:
            self[self.hand] = self.after_use(stack, uses)

    def empty(self) -> list[Stack]:
        stacks, self.worn = [*super().empty(), *self.worn.values()], {}
        return stacks
