"""Getting things from animals without killing them, and fishing."""
