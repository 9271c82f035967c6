"""What tokens cost, by the prices that genai-prices ships with. Nothing is fetched."""

from taskpilot_api.llm.exchange import Usage
from taskpilot_api.llm.providers import Model


def cost_of(model: Model, usage: Usage) -> float | None:
    """In US dollars, if the price is known."""
    if not any(usage) or (model.is_local and model.provider.is_loopback):
        return 0
    import genai_prices

    counted = genai_prices.Usage(**usage._asdict())
    # An address says more than a model's name, which a reseller prices in its own way.
    for seller in {"provider_api_url": model.provider.url}, {"provider_id": model.vendor}:
        if all(seller.values()):
            try:
                price = genai_prices.calc_price(counted, model.name, **seller)
            except (LookupError, ValueError):
                continue
            return float(price.total_price)
    return None
