"""Goal, plan, task and tracker, and the manager that follows them."""
