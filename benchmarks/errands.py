"""A form that a model plans, and its replay. The model is scripted, and answers at once."""

import json
from collections.abc import Iterator
from typing import Any

from benchmarks import peer
from benchmarks.acting import FORM, Contest, Errand
from benchmarks.bench import Bench
from benchmarks.harness import Race
from taskpilot import Run, RunRequest
from tests.support.models import Request
from tests.support.moves import done, says

_SENTENCE = (
    "enrol {First name} {Last name} ({Email}), a {Role} at {Company}, of {Street}, {City}, "
    '{Postcode}; her site is {Website}, and note "{Notes}"'
)
_EARLIER = {
    "First name": "Noor",
    "Last name": "Haddad",
    "Email": "noor@example.org",
    "Company": "Tidal Works",
    "Role": "Diver",
    "Street": "19 Mill Lane",
    "City": "Whitby",
    "Postcode": "YO21 3PU",
    "Website": "tidal.example.net",
    "Notes": "Side door",
}


def _plan(request: Request) -> dict[str, Any]:
    if "Steps so far" in request.content:
        return done("Thanks")(request)
    details = _EARLIER if _EARLIER["Email"] in request.content else peer.DETAILS
    return says(*(("fill", *entry) for entry in details.items()), ("click", "Save"))(request)


def _enrol(bench: Bench, url: str, details: dict[str, str], *, fresh: bool) -> Run:
    bench.model.always(_plan)
    command = _SENTENCE.format_map(details)
    return bench.server.client.run(
        RunRequest(command=command, url=url, approve_all=True, fresh=fresh)
    )


def races(bench: Bench) -> Iterator[Race]:
    sentence = _SENTENCE.format_map(peer.DETAILS)
    contest = Contest(
        bench, Errand("10-field form, replayed", sentence, FORM, peer.fill_form, [peer.DETAILS])
    )

    def by_model() -> object:
        return _enrol(bench, contest.url, peer.DETAILS, fresh=True).status, bench.site.posts

    name, expected = "10-field form, by a model: SDK, new tab", ("succeeded", [peer.DETAILS])
    yield Race(name, by_model, contest.in_new_tab, expected, contest.tidy)
    _enrol(bench, contest.url, _EARLIER, fresh=True)
    # From here on, a run that asked the model would fail.
    bench.model.reset()
    yield from (race for race in contest.races() if "bare script" not in race.name)


def cost(bench: Bench) -> str:
    """Characters are those of the whole request, with its schema and its JSON."""
    url, lines = bench.site.page(FORM), []
    for name, details in (("planned by a model", _EARLIER), ("with other values", peer.DETAILS)):
        bench.model.reset()
        bench.site.posts.clear()
        run = _enrol(bench, url, details, fresh=details is _EARLIER)
        if (run.error, bench.site.posts) != (None, [details]):
            raise SystemExit(f"The form {name} gave {run.error or bench.site.posts}")
        sent = [json.dumps(request.body, ensure_ascii=False) for request in bench.model.requests]
        lines.append(f"{name}, {len(sent)} calls and {sum(map(len, sent)):,} prompt characters")
    return f"The 10-field form: {'; '.join(lines)}"
