"""What the cells of a table mean, and reshaping a table by that."""
