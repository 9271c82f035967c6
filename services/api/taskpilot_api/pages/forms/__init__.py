"""What each field of a form asks for, and what a profile has to give it."""
