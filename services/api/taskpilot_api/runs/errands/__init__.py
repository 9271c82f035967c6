"""Runs that rules cannot plan, or whose plan no longer fits the page."""
