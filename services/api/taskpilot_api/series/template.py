"""The plan that every row shares, and the run that one row makes of it."""

import hashlib
import re
from dataclasses import replace as changed
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from taskpilot.actions import Action, Fill, FillForm, Navigate, OpenTab, Reload
from taskpilot.plan import ActionPlan
from taskpilot.runs import MASK, RunRequest
from taskpilot_api.accounts.service import Caller
from taskpilot_api.errors import ForbiddenError, PlanError, ServiceError
from taskpilot_api.pages.forms.row import Row
from taskpilot_api.planning.references import COLUMN, masked
from taskpilot_api.planning.validation import validated
from taskpilot_api.runs.admission import admit
from taskpilot_api.runs.passwords import conceal, sounds_secret
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.supplies import Supplies
from taskpilot_api.series import placeholders
from taskpilot_api.series.commits import committing_steps
from taskpilot_api.series.placeholders import filled_address, filled_step, filled_text, names_in
from taskpilot_api.sheets.sheet import heading_key
from taskpilot_api.storage.database import new_id
from taskpilot_api.wording import quoted

# The file already says this much.
_OF_THE_ROWS = re.compile(
    r"^\s*for (?:each|every) row,?\s+|,?\s+(?:once )?for (?:each|every) row(?=[\s.]*$)"
    r"|(?<=form)(?: in| out)? (?:for|from|with|using) (?:each|every|the)(?: attached)? "
    r"(?:row|file|spreadsheet|sheet|csv)(?:['’]s (?:data|values|details))?\b",
    re.IGNORECASE,
)
_OWN_DETAILS = re.compile(r"\bmy (?:\w+ )?(?:details|info|information|data|profile)\b", re.I)
_SITE_IS_NAMED = re.compile(r"[^{]*$|(?:\w+://)?[^/?#{:]+(?::\d+)?[/?#]")


class Template:
    def __init__(self, caller: Caller, request: RunRequest, url: str | None = None) -> None:
        """`url` is where rows start in the user's tab, if not at the address that it shows."""
        self.url = (
            url
            or request.url
            or placeholders.literal_address(request.tab.url if request.tab else "")
        )
        self.has_one_site = bool(request.tab or _SITE_IS_NAMED.match(self.url))
        if request.secrets and not self.has_one_site:
            raise ServiceError("A secret is bound to one site, so the address must name the site.")
        stand_in = request.url and (masked(self.url) if self.has_one_site else "row.invalid")
        self.run, self._supplies = admit(
            caller,
            replace(
                request,
                command=_OF_THE_ROWS.sub("", request.command),
                url=stand_in and filled_address(stand_in, {}),
            ),
        )
        if self.run.terms.is_proposal:
            raise ForbiddenError("Rows are run in a paired browser from that browser's popup.")
        if self.run.error or not self.run.plan:
            raise PlanError(self.run.error)
        if url:
            self.run.url = url
        self.command = self.run.command if self._has_own_password else request.command.strip()
        self._conceal_cells()
        self.own_steps = self.run.plan.steps
        self.lead = self._lead()
        self.steps = validated(ActionPlan((*self.lead, *self.own_steps))).steps
        self.names = names_in([self.url, *self.steps, *self._supplies.passwords.values()])
        self._varying = {at for at, step in enumerate(self.steps) if names_in([step])}

    @property
    def _has_own_password(self) -> bool:
        return any(not COLUMN.fullmatch(text) for text in self._supplies.passwords.values())

    @property
    def needs_supplies(self) -> bool:
        supplies = self._supplies
        return bool(
            supplies.passwords or supplies.attachments or supplies.secrets or supplies.profile
        )

    @property
    def secret_names(self) -> list[str]:
        return names_in(self._supplies.passwords.values())

    @property
    def form_step(self) -> int | None:
        """The first step that fills a form from the row's columns."""
        is_from_profile = _OWN_DETAILS.search(self.command) or self._supplies.profile
        if self.names and is_from_profile:
            return None
        forms = (at for at, s in enumerate(self.steps) if isinstance(s, FillForm) and not s.profile)
        return next(forms, None)

    @property
    def errand(self) -> str:
        """Alike for sentences that send the same thing to the same place, in any browser."""
        commits = committing_steps(self.own_steps, is_own_sentence=True)
        steps = self.own_steps[: max(commits) + 1] if commits else self.own_steps
        parts = [self.url if COLUMN.search(self.url) else self.run.url, *steps]
        return hashlib.sha256(msgspec.json.encode(placeholders.canonical(parts))).hexdigest()

    def _conceal_cells(self) -> None:
        for at, step in enumerate(self.run.steps):
            if isinstance(step, Fill) and any(map(sounds_secret, names_in([step.value]))):
                conceal(self.run, self._supplies, at)
        if name := next(filter(sounds_secret, names_in([self.url, self.run.plan])), None):
            raise PlanError(
                f"{quoted(name)} sounds like a secret, so it can only be typed into a field; "
                "rename the column if it is not one."
            )

    def _lead(self) -> tuple[Action, ...]:
        """In the user's tab, each row first loads the address afresh."""
        if not self.run.tab or isinstance(self.own_steps[0], Navigate | OpenTab):
            return ()
        # Going to a place within the page that is shown would not load it.
        return (Navigate(self.url), Reload()) if "#" in self.url else (Navigate(self.url),)

    def addresses(self, row: Row) -> list[str]:
        """Where the row's run starts, and then each address that it goes to."""
        goals = [step.url for step in self.own_steps if isinstance(step, Navigate | OpenTab)]
        starts = [] if self.run.tab and not self.lead else [self.url]
        return [filled_address(url, _keyed(row)) for url in (*starts, *goals)]

    def run_for(self, row: Row, series_id: str) -> tuple[RunRecord, Supplies]:
        """Raises `ServiceError` if the row's cells cannot stand where they are named."""
        cells, now = _keyed(row), datetime.now(UTC)
        steps = tuple(
            filled_step(step, cells) if at in self._varying else step
            for at, step in enumerate(self.steps)
        )
        hidden = {heading_key(column): MASK for column in row.secret_columns}
        run = replace(
            self.run,
            id=new_id(),
            series_id=series_id,
            command=filled_text(self.command, cells | hidden),
            url=self.addresses(row)[0],
            terms=replace(self.run.terms, approve_all=False),
            plan=ActionPlan(steps),
            approved=[],
            created_at=now,
            updated_at=now,
        )
        passwords = {
            at + len(self.lead): filled_text(text, cells)
            for at, text in self._supplies.passwords.items()
        }
        supplies = changed(self._supplies, passwords=passwords, row=row)
        # A column may have turned out to be secret, when an earlier row met a password field.
        for at in self._varying if hidden else ():
            step = self.steps[at]
            if isinstance(step, Fill) and hidden.keys() & map(heading_key, names_in([step.value])):
                conceal(run, supplies, at)
        return run, supplies


def _keyed(row: Row) -> dict[str, str]:
    return {heading_key(column): text for column, text in reversed(row.cells.items())}
