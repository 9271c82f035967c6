"""Pure functions on the facts that the extension reports about a page."""
