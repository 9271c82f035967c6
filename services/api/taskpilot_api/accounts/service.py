"""Tokens and pairing. On loopback there is one user, whose token is a file in the data folder."""

import hashlib
import secrets
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from taskpilot.devices import OWN_BROWSER, Device, Pairing, PairingLink, PairingRequest
from taskpilot_api.errors import ConflictError, MissingError, UnauthorizedError
from taskpilot_api.storage.database import Database, new_id
from taskpilot_api.storage.schema import devices, pairing_codes, users

LOCAL_USER = "local"
PAIRING_LIFETIME = timedelta(hours=1)


class Caller(NamedTuple):
    user_id: str
    device_id: str | None
    """Set when the call comes from the extension in a paired browser."""


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Accounts:
    def __init__(self, database: Database, local_token: str) -> None:
        self._database = database
        self._local_digest = _digest(local_token)

    async def set_up_local_user(self, own_browser_token: str) -> None:
        def create(db: sa.Connection) -> None:
            row = {"token_digest": _digest(own_browser_token)}
            if not db.execute(devices.update().where(devices.c.id == OWN_BROWSER), row).rowcount:
                db.execute(users.insert(), {"id": LOCAL_USER})
                row |= {"id": OWN_BROWSER, "owner_id": LOCAL_USER, "name": "TaskPilot's browser"}
                db.execute(devices.insert(), row)

        await self._database.run(create)

    async def identify(self, token: str) -> Caller:
        digest = _digest(token)
        if secrets.compare_digest(digest, self._local_digest):
            return Caller(LOCAL_USER, None)
        query = sa.select(devices.c.owner_id, devices.c.id).where(devices.c.token_digest == digest)
        if row := await self._database.run(lambda db: db.execute(query).first()):
            return Caller(row.owner_id, row.id)
        raise UnauthorizedError(
            "This needs “Authorization: Bearer” with the token from TaskPilot's data folder."
        )

    async def pairing_link(self, user_id: str, server: str) -> PairingLink:
        code, now = secrets.token_urlsafe(18), datetime.now(UTC)
        expires_at = now + PAIRING_LIFETIME

        def store(db: sa.Connection) -> None:
            db.execute(pairing_codes.delete().where(pairing_codes.c.expires_at < now))
            row = {"digest": _digest(code), "owner_id": user_id, "expires_at": expires_at}
            db.execute(pairing_codes.insert(), row)

        await self._database.run(store)
        # A fragment is never sent to a server, so the code stays out of logs.
        return PairingLink(f"{server.rstrip('/')}/pair#{code}", expires_at)

    async def pair(self, request: PairingRequest) -> Pairing:
        pairing = Pairing(new_id(), secrets.token_urlsafe(32))

        def redeem(db: sa.Connection) -> None:
            owner_id = db.scalar(
                pairing_codes.delete()
                .where(pairing_codes.c.digest == _digest(request.code))
                .where(pairing_codes.c.expires_at > datetime.now(UTC))
                .returning(pairing_codes.c.owner_id)
            )
            if owner_id is None:
                raise UnauthorizedError(
                    "This link has expired or has been used; run “taskpilot pair” for a new one."
                )
            row = {"id": pairing.device_id, "owner_id": owner_id, "name": request.name}
            db.execute(devices.insert(), row | {"token_digest": _digest(pairing.token)})

        await self._database.run(redeem)
        return pairing

    async def devices(self, user_id: str, online: set[str]) -> list[Device]:
        query = devices.select().where(devices.c.owner_id == user_id).order_by(devices.c.created_at)
        return [
            Device(row.id, row.name, row.id in online, row.created_at)
            for row in await self._database.run(lambda db: db.execute(query).all())
        ]

    async def unpair(self, user_id: str, device_id: str) -> None:
        def delete(db: sa.Connection) -> None:
            require_device(db, user_id, device_id)
            if device_id == OWN_BROWSER:
                raise ConflictError("TaskPilot's own browser cannot be unpaired.")
            db.execute(devices.delete().where(devices.c.id == device_id))

        await self._database.run(delete)


def require_device(db: sa.Connection, user_id: str, device_id: str) -> None:
    owned = sa.select(devices.c.id).where(devices.c.id == device_id, devices.c.owner_id == user_id)
    if db.scalar(owned) is None:
        raise MissingError("There is no such paired browser.")
