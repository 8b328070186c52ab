"""Finding what is not in sight: blocks, biomes and structures."""
