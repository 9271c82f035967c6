"""Reading all of a list: through its pages, as it scrolls, and into its rows' own pages."""
