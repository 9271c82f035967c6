"""Time reshaping and exporting a large table: `python -m benchmarks.shaping`."""

import random
import resource
import sys
import time
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from taskpilot.actions import Transform
from taskpilot.shaping import Condition, Order, Total
from taskpilot.values import Table
from taskpilot_api.data.transform import transformed
from taskpilot_api.exports import render

_SIZES, _ROUNDS = (10_000, 100_000), 3
_JOBS: dict[str, Callable[[Table], object]] = {
    "CSV": partial(render, format="csv"),
    "XLSX": partial(render, format="xlsx"),
    **{
        name: partial(transformed, step=step)
        for name, step in {
            "Filter by price": Transform(where=(Condition("under", ("$500",)),)),
            "Filter by text": Transform(where=(Condition("contains", ("77",), "name"),)),
            "Sort by price": Transform(order=(Order("price"),)),
            "Sort by date": Transform(order=(Order("date"),)),
            "Sum of prices": Transform(total=Total("sum", "price")),
        }.items()
    },
}


def orders(size: int) -> Table:
    """Every date is different, as are nearly all names, prices and links."""
    chance, first = random.Random(0), date(1901, 1, 1)
    rows = [
        [
            f"Item {number}",
            chance.choice(["Leeds", "Köln", "Lyon", "Porto"]),
            f"{chance.randrange(100_000):05}",
            f"${chance.randrange(500_000) / 100:,.2f}",
            str(chance.randrange(500)),
            f"{chance.randrange(1000) / 10}%",
            f"{first + timedelta(number):%d %b %Y}",
            f"https://example.org/items/{number}",
        ]
        for number in chance.sample(range(size), size)
    ]
    return Table(["Name", "City", "Postcode", "Price", "Quantity", "Share", "Date", "Link"], rows)


def _milliseconds(job: Callable[[Table], object], table: Table) -> float:
    began = time.process_time()
    job(table)
    return (time.process_time() - began) * 1000


def main() -> None:
    tables = [orders(size) for size in _SIZES]
    print(f"| Job | {' | '.join(f'{size:,} rows, ms' for size in _SIZES)} |\n|---|--:|--:|")
    for name, job in _JOBS.items():
        times = (min(_milliseconds(job, table) for _ in range(_ROUNDS)) for table in tables)
        print(f"| {name} | {' | '.join(f'{one:,.0f}' for one in times)} |", flush=True)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"\nPeak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


if __name__ == "__main__":
    main()
