"""Cards, search results, plain lists and grids of divs, as sources of rows."""
