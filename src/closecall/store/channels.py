"""Discord's servers, the channels bound to tables, and the codes that bind them.

Like links and seats, these are outside the log, so undo and exports leave them alone.
"""

from typing import NamedTuple

import msgspec

from closecall.rules.values import Value
from closecall.store.database import Database


class Server(NamedTuple):
    id: int
    name: str
    approved: bool


class Card(Value, frozen=True):
    """A posted card that still has buttons. `shows` is a digest of them and of who is awaited."""

    scene: int
    message: int
    shows: str


class Channel(Value, frozen=True):
    """A channel or thread, and how far it has been told of its table's log.

    It has had every step up to `posted`, and `parts` messages of the next. `latest` is the id of
    the last of those messages. `trouble` says why posting is paused, if it is.
    """

    id: int
    server: int
    name: str
    table: str
    wardens: tuple[int, ...]
    latest: int
    posted: int = 0
    parts: int = 0
    cards: tuple[Card, ...] = ()
    trouble: str = ""


class Channels:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._execute = database.connection.execute

    # Servers

    def servers(self) -> list[Server]:
        rows = self._execute("SELECT id, name, approved FROM discord_servers ORDER BY name, id")
        return [Server(id_, name, bool(approved)) for id_, name, approved in rows]

    def server(self, server_id: int) -> Server | None:
        return next((server for server in self.servers() if server.id == server_id), None)

    def save_server(self, server: Server) -> None:
        with self._database.transaction() as sql:
            sql.execute("INSERT OR REPLACE INTO discord_servers VALUES (?, ?, ?)", server)

    def forget_server(self, server_id: int) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM discord_servers WHERE id = ?", (server_id,))

    # Channels

    def _select(self, query: str, *values: object) -> list[Channel]:
        rows = self._execute(query, values)
        return [msgspec.json.decode(data, type=Channel) for (data,) in rows]

    def all(self) -> list[Channel]:
        return self._select("SELECT channel FROM discord_channels")

    def get(self, channel_id: int) -> Channel | None:
        query = "SELECT channel FROM discord_channels WHERE id = ?"
        return next(iter(self._select(query, channel_id)), None)

    def of_table(self, table_id: str) -> Channel | None:
        query = "SELECT channel FROM discord_channels WHERE table_id = ?"
        return next(iter(self._select(query, table_id)), None)

    def save(self, channel: Channel) -> None:
        """This replaces any other binding of the channel, or of its table."""
        with self._database.transaction() as sql:
            row = (channel.id, channel.table, msgspec.json.encode(channel))
            sql.execute("INSERT OR REPLACE INTO discord_channels VALUES (?, ?, ?)", row)

    def unbind(self, table_id: str) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM discord_channels WHERE table_id = ?", (table_id,))

    # Codes

    def codes(self, now: float) -> dict[str, str]:
        """Each table's code, while it is good."""
        query = "SELECT table_id, code FROM discord_codes WHERE expires > ?"
        return dict(self._execute(query, (now,)))

    def save_code(self, table_id: str, code: str, expires: float) -> None:
        with self._database.transaction() as sql:
            row = (table_id, code, expires)
            sql.execute("INSERT OR REPLACE INTO discord_codes VALUES (?, ?, ?)", row)

    def drop_code(self, table_id: str) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM discord_codes WHERE table_id = ?", (table_id,))
