"""Which of a page's controls leads to more of a list."""
