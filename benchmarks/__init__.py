"""TaskPilot timed beside its peers. Run with ./scripts/bench."""
