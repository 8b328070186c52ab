"""Ways that involve an animal and leave it alive, and fishing."""
