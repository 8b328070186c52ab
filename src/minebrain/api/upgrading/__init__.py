"""Going on with a run that another simulator began, and that this one cannot play again."""
