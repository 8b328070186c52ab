"""Several bots on one goal: the lead shares the work out, and code coordinates it."""
