"""The TaskPilot service: the only part that holds credentials."""
