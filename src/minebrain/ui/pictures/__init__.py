"""Pictures of a run or a blueprint, as PNG. The page and `minebrain picture` show the same ones."""
