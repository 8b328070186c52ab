"""The two ways of getting at the work: on foot, and in creative mode from the air."""
