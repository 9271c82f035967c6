"""What a user has asked TaskPilot to remember, in their own words."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

import sqlalchemy as sa
from msgspec.structs import asdict

from taskpilot.memory import MAX_NOTE_LENGTH, Note
from taskpilot.runs import MASK
from taskpilot_api.errors import ConflictError, ServiceError
from taskpilot_api.memory import words
from taskpilot_api.memory.privacy import holds_secret
from taskpilot_api.memory.sentences import words_in
from taskpilot_api.runs.secrecy.prose import speaks_of_a_secret
from taskpilot_api.runs.typed_secrets import find_secrets
from taskpilot_api.storage.database import new_id, structs
from taskpilot_api.storage.schema import notes

MAX_NOTES = 1000
PROMPT_CHARACTERS = 1200
NO_SECRETS = (
    "Notes are shown to a model, so one that speaks of a password, a key or a card number "
    "is not kept. Save that as a secret in the extension's settings."
)
_STEM = 5


def is_secret(text: str) -> bool:
    gives_one = MASK in text or bool(find_secrets(text))
    return gives_one or speaks_of_a_secret(text) or holds_secret(text, ())


def add(db: sa.Connection, owner_id: str, agent: str, text: str) -> Note:
    text = " ".join(text.replace("\0", " ").split())
    if not text:
        raise ServiceError("The note is empty; say what to remember.")
    if len(text) > MAX_NOTE_LENGTH:
        raise ServiceError(f"The note is over the limit of {MAX_NOTE_LENGTH:,} characters.")
    if is_secret(text):
        raise ServiceError(NO_SECRETS)
    known = find(db, owner_id, notes.c.agent == agent)
    if same := [note for note in known if note.text.casefold() == text.casefold()]:
        return same[0]
    if len(known) >= MAX_NOTES:
        raise ConflictError(f"There are {MAX_NOTES:,} notes already; delete one first.")
    note = Note(id=new_id(), agent=agent, text=text, created_at=datetime.now(UTC))
    db.execute(notes.insert(), asdict(note) | {"owner_id": owner_id})
    return note


def find(db: sa.Connection, owner_id: str, *where: sa.ColumnElement[bool]) -> list[Note]:
    query = notes.select().where(notes.c.owner_id == owner_id, *where)
    return structs(db.execute(query.order_by(notes.c.created_at.desc())), Note)


def most_relevant(texts: Sequence[str], command: str) -> list[str]:
    """As many as fit a prompt. Rare words shared with the command count most; ties keep order."""
    wanted = _stems(command)
    shared = {text: _stems(text) & wanted for text in texts}
    spread = Counter(stem for stems in shared.values() for stem in stems)
    chosen, room = [], PROMPT_CHARACTERS
    for text in sorted(texts, key=lambda text: -sum(1 / spread[stem] for stem in shared[text])):
        if len(text) <= room:
            chosen.append(text)
            room -= len(text)
    return chosen


def _stems(text: str) -> set[str]:
    telling = words_in(text) - words.JOINERS - words.POINTERS
    return {word.removesuffix("s")[:_STEM] for word in telling}
