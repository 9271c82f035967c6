"""From a sentence to a validated plan."""
