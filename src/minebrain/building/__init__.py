"""Buildings: blueprints and where they come from, how a site compares with one, and the work of putting one up."""
