"""Orders that are understood but not carried out, so that each is refused by name. A new rule takes its row away."""

_ANY = "[{words}]"
_MAKE = "(build|make|dig|create|construct|set up|lay|lay out|start|put up) [{before:words}]"

# What the bot cannot do yet, and the template for it. These are tried when no rule has read a clause.
LATER = {
    "repair anything but gear and my own buildings": f"(repair|fix|mend) {_ANY}",
    "lay out that kind of farm": f"{_MAKE} (farm|field|garden) {_ANY} | (till|hoe) {_ANY}",
    "lead any but farm animals, or anywhere but into a pen": "(lure|lead|herd|leash) {words}"
    f" | (bring|put|get|take|move) {{mobs}} (to|in|into|home|here) {_ANY}",
    "tame or ride animals": f"(tame|ride|mount) {_ANY}",
    "dig a cellar, a pond or a sheer shaft": f"{_MAKE} (moat|basement|cellar|pond|pool|shaft) {_ANY}"
    f" | dig straight down {_ANY}",
    "trade with any but villagers and piglins": "(trade|barter) with {words}",
    "go to the End, or fight the dragon": "(go|travel|head|get|enter) [to|into] [the] end"
    f" | ({_MAKE}|(light|use|enter|go|find|activate) [{{before:words}}]) end portal {_ANY}"
    " | (kill|beat|fight|slay|defeat) [the] [ender] dragon",
    "search for caves, temples or such places": "(find|locate|look for|search for|explore|go to) [{words}]"
    " (cave|caves|temple|mineshaft|stronghold|bastion|dungeon|shipwreck|ravine)",
    "use a boat or a minecart": "(get|hop|sit|go) (in|into|on|out of) [the|a|my] (boat|minecart)",
    "put out or take down a portal": "(break|destroy|remove|close|extinguish|put out|(turn|shut) (off|down))"
    " (the|this|that|my|our|your) [nether] portal",
    "light fires": "(light|ignite) (the|a) (furnace|fire|campfire|tnt) | (burn|set fire to) {words}",
    "pick up what lies about": f"collect [the|my|those] (drops|items|stuff) {_ANY} "
    " | pick up (the|my|those|that) {words}",
}

# What it will not do, with the whole answer.
NEVER = {
    'Name a potion that can be brewed, as in "brew a potion of healing".': f"brew {_ANY}",
    'I use a stonecutter by myself where it saves stone. Say only what to make, as in "make 8 stone stairs".': (
        "use (the|a|my|your) stonecutter [{words}]"
        " | (make|craft|cut) {words} (on|in|at|with|using) (the|a|my|your) stonecutter"
    ),
    'I cannot see what you look at. Name the block, or give its position, as in "break 4 64 2".': (
        "(break|mine|dig|remove|destroy) (this|that) [block|one]"
    ),
    'I fish by number, not by time. Say "catch 5 fish".': "(fish|go fishing) for {duration}",
    'I cannot teleport. Say "come", and I will walk.': f"(tp|teleport|tpa|warp) {_ANY}",
    'Tell me where to go instead, or say "come".': "(get|come|go) out of [the] (lava|hole) | get (up|out|down)",
    "I do not attack players.": "(kill|attack|fight|hit|punch) {player:known_player}",
    'I cannot keep to a ban yet. Say "stop" or "cancel" to end what I am doing.': (
        "(dont|do not|never) {verb:word} {words}"
    ),
}
