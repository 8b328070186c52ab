"""Mobs. `minecraft-data` says which exist; health and drops (killed by a player, no looting) are our table."""

from tools.rule_data.drops import Drop, drop
from tools.rule_data.source import Json, Source, is_like, look_up, present

HEALTH = {
    "cod|salmon|pufferfish|tropical_fish|rabbit": 3,
    "chicken|snow_golem": 4,
    "bat|parrot|tadpole": 6,
    "sheep|wolf|silverfish|endermite": 8,
    "cow|mooshroom|pig|cat|ocelot|fox|frog|goat|bee|dolphin|(glow_)?squid|ghast": 10,
    "armadillo|cave_spider|copper_golem": 12,
    "axolotl|sniffer|vex": 14,
    "skeleton_horse|(zombie_)?nautilus": 15,
    "spider|bogged|parched|piglin|slime|magma_cube": 16,
    "horse|donkey|mule|(trader_)?llama|zombie_horse": 22,  # the middle of a range
    "evoker|pillager|vindicator": 24,
    "witch": 26,
    "guardian|polar_bear|shulker|turtle|breeze": 30,
    "camel(_husk)?|illusioner": 32,
    "enderman|hoglin|zoglin": 40,
    "piglin_brute": 50,
    "elder_guardian": 80,
    "iron_golem|ravager|giant": 100,
    "ender_dragon": 200,
    "wither": 300,
    "warden": 500,
    "creaking": 1,
    "allay|blaze|creeper|drowned|husk|panda|phantom|(wither_)?skeleton|stray|strider|villager|wandering_trader": 20,
    "zombie(_villager)?|zombified_piglin|happy_ghast": 20,
}
# Those that attack unprovoked. Endermen, bees, wolves and zombified piglins do not.
HOSTILE = (
    "blaze|bogged|breeze|(cave_)?spider|creaking|creeper|drowned|(elder_)?guardian|ender_dragon|endermite|evoker|ghast"
    "|hoglin|husk|illusioner|magma_cube|parched|phantom|piglin(_brute)?|pillager|ravager|shulker|silverfish"
    "|(wither_)?skeleton|slime|stray|vex|vindicator|warden|witch|wither|zoglin|zombie(_villager)?"
)
DIMENSIONS = {
    "blaze|ghast|hoglin|magma_cube|(zombified_)?piglin(_brute)?|strider|wither(_skeleton)?|zoglin": "the_nether",
    "ender_dragon|shulker": "the_end",
}

_FLESH = drop("rotten_flesh", 0, 2)
_BONES = drop("bone", 0, 2)
_LEATHER = drop("leather", 0, 2)
_FISH_BONE = drop("bone_meal", chance=0.05)
_CATCH = [
    drop(fish, chance=0.025 * share)
    for fish, share in (("cod", 0.6), ("salmon", 0.25), ("pufferfish", 0.13), ("tropical_fish", 0.02))
]

DROPS: dict[str, list[Drop]] = {
    "cow|mooshroom": [drop("beef", 1, 3), _LEATHER],
    "pig": [drop("porkchop", 1, 3)],
    "sheep": [drop("mutton", 1, 2), drop("white_wool")],
    "chicken": [drop("chicken"), drop("feather", 0, 2)],
    "rabbit": [drop("rabbit"), drop("rabbit_hide", 0, 1), drop("rabbit_foot", chance=0.1)],
    "horse|donkey|mule|(trader_)?llama": [_LEATHER],
    "cat": [drop("string", 0, 2)],
    "parrot": [drop("feather", 1, 2)],
    "panda": [drop("bamboo")],
    "polar_bear": [drop("cod", 0, 2, 0.75), drop("salmon", 0, 2, 0.25)],
    "turtle": [drop("seagrass", 0, 2)],
    "dolphin": [drop("cod", 0, 1)],
    "squid": [drop("ink_sac", 1, 3)],
    "glow_squid": [drop("glow_ink_sac", 1, 3)],
    **{fish: [drop(fish), _FISH_BONE] for fish in ("cod", "salmon", "pufferfish", "tropical_fish")},
    "(cave_)?spider": [drop("string", 0, 2), drop("spider_eye", chance=1 / 3)],
    "zombie(_villager)?|husk": [_FLESH, *(drop(item, chance=0.025 / 3) for item in ("iron_ingot", "carrot", "potato"))],
    "drowned": [_FLESH, drop("copper_ingot", chance=0.11)],
    "zombie_horse": [_FLESH],
    "skeleton": [_BONES, drop("arrow", 0, 2)],
    "stray|bogged|parched": [_BONES, drop("arrow", 0, 2), drop("tipped_arrow", 0, 1)],
    "skeleton_horse": [_BONES],
    "creeper": [drop("gunpowder", 0, 2)],
    # One to three draws from a pool, which comes to these chances.
    "witch": [
        drop("redstone", 4, 8),
        drop("stick", 0, 2, 4 / 7),
        *(drop(item, 0, 2, 2 / 7) for item in ("glowstone_dust", "sugar", "spider_eye", "glass_bottle", "gunpowder")),
    ],
    "enderman": [drop("ender_pearl", 0, 1)],
    "slime": [drop("slime_ball", 0, 2)],
    "phantom": [drop("phantom_membrane", 0, 1)],
    "breeze": [drop("breeze_rod", 1, 2)],
    "guardian": [
        drop("prismarine_shard", 0, 2),
        drop("prismarine_crystals", chance=0.4),
        drop("cod", chance=0.4),
        *_CATCH,
    ],
    "elder_guardian": [
        drop("prismarine_shard", 0, 2),
        drop("prismarine_crystals", chance=1 / 3),
        drop("cod", chance=0.5),
        drop("wet_sponge"),
        drop("tide_armor_trim_smithing_template", chance=0.2),
        *_CATCH,
    ],
    "evoker": [drop("totem_of_undying"), drop("emerald", 0, 1)],
    "vindicator": [drop("emerald", 0, 1)],
    "ravager": [drop("saddle")],
    "warden": [drop("sculk_catalyst")],
    "iron_golem": [drop("iron_ingot", 3, 5), drop("poppy", 0, 2)],
    "snow_golem": [drop("snowball", 0, 15)],
    "blaze": [drop("blaze_rod", 0, 1)],
    "ghast": [drop("ghast_tear", 0, 1), drop("gunpowder", 0, 2)],
    "hoglin": [drop("porkchop", 2, 4), drop("leather", 0, 1)],
    "zoglin": [drop("rotten_flesh", 1, 3)],
    "magma_cube": [drop("magma_cream", chance=0.25)],
    "strider": [drop("string", 2, 5)],
    "wither_skeleton": [_BONES, drop("coal", chance=1 / 3), drop("wither_skeleton_skull", chance=0.025)],
    "zombified_piglin": [drop("rotten_flesh", 0, 1), drop("gold_nugget", 0, 1), drop("gold_ingot", chance=0.025)],
    "wither": [drop("nether_star")],
    "shulker": [drop("shulker_shell", chance=0.5)],
}


def mobs(source: Source) -> dict[str, Json]:
    return {
        name: {"health": health, "hostile": is_like(HOSTILE, name)}
        | present(
            drops=[entry for entry in look_up(DROPS, name) or () if entry[0] in source.items],
            dimension=look_up(DIMENSIONS, name),
        )
        for name in source.by_name("entities")
        if (health := look_up(HEALTH, name))
    }
