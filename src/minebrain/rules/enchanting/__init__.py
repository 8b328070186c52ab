"""Experience and enchantments: what fits what, what a table offers, and what Fortune does."""
