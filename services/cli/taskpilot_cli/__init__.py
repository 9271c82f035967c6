"""The `taskpilot` command, and the server and browser that it starts."""
