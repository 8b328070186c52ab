"""A bastion: one square keep of three storeys, with its chests and its guards."""

from itertools import product

from minebrain.saves import Animal
from minebrain.sim.terrain.nether.masonry import Masonry
from minebrain.world import Pos

BASTION_BLOCKS = (
    "polished_blackstone_bricks", "cracked_polished_blackstone_bricks", "gilded_blackstone", "polished_basalt",
    "gold_block", "chest",
)  # fmt: skip
HEIGHTS = (34, 34)
REACH = 14

_BRICKS, _CRACKED, _GILDED, _PILLAR, _GOLD = BASTION_BLOCKS[:5]
_STOREYS, _STOREY = 3, 7
_TREASURE = 1 / 4  # of vanilla's four kinds of bastion, one has a treasure room
_GUARDS = ("piglin", "piglin", "piglin", "piglin_brute")  # of each storey


def build_bastion(masonry: Masonry) -> None:
    dice, inner = masonry.dice, REACH - 2
    masonry.square(Pos(0, 0, 0), REACH, -16, -2, _BRICKS, footing=True)
    masonry.square(Pos(0, 0, 0), REACH, -1, _STOREYS * _STOREY, _BRICKS)
    floors = [Pos(0, storey * _STOREY, 0) for storey in range(_STOREYS)]
    for floor in floors:
        masonry.square(floor, REACH, 3, 3, _CRACKED)
        masonry.square(floor, inner, 0, _STOREY - 2, "air")
        masonry.fill(floor.offset(-REACH, 0, -1), floor.offset(REACH, 2, 1), "air")
        for x, z in product((-6, 6), repeat=2):
            masonry.fill(floor.offset(x, 0, z), floor.offset(x, _STOREY - 2, z), _PILLAR)
        corners = dice.sample(list(product((1 - inner, inner - 1), repeat=2)), dice.randint(2, 3))
        for x, z in corners:
            masonry.fill(floor.offset(x, -1, z), floor.offset(x, -1, z), _GILDED)
            masonry.chest(floor.offset(x, 0, z), "other")
        for kind in _GUARDS:
            at = floor.offset(dice.choice((-4, 4)), 0, dice.randint(-8, 8))
            masonry.dwellers.append(Animal(kind, masonry.origin.offset(*at)))
    for floor, step in product(floors[:-1], range(_STOREY)):
        tread = floor.offset(step - 3, step, inner)
        masonry.fill(tread, tread.offset(z=-1), _BRICKS)
        masonry.fill(tread.offset(y=1), tread.offset(0, 3, -1), "air")
    if dice.random() < _TREASURE:
        masonry.square(floors[0], 1, -1, -1, _GOLD)
        masonry.chest(floors[0], "treasure")
