// These are installed into the user's cache and not beside the source, so the type check takes them on trust.
declare module 'minecraft-data'
declare module 'minecraft-protocol'
declare module 'mineflayer'
declare module 'mineflayer-pathfinder'
declare module 'prismarine-block'
declare module 'prismarine-chat'
declare module 'prismarine-nbt'
declare module 'vec3'
