"""Players' words, read in code: goals as conditions, times, and chat commands."""
