"""Who is calling, and the browsers that they have paired."""
