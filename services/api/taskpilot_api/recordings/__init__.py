"""From the gestures of a user who does a job once, to the steps of a routine."""
