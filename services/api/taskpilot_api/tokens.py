"""How many tokens a text will take, before any provider has counted them."""


def estimate_tokens(text: str) -> int:
    return -(-len(text.encode()) // 3)
