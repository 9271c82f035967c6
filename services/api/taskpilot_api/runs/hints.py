"""What to try instead, for a sentence that needs a model when there is none."""

from taskpilot_api.runs.passwords import mentions_a_secret


def hint(command: str) -> str:
    from taskpilot_api.planning.nearest import nearest_sentence

    # It is made of the user's words, and is stored.
    nearest = command and not mentions_a_secret(command) and nearest_sentence(command)
    return f" The nearest that rules can do is “{nearest}”." if nearest else ""
