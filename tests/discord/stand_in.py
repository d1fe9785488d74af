"""Just enough of Discord's HTTP API and gateway, on 127.0.0.1, for discord.py's real client."""

import asyncio
import itertools
import json

import discord
from aiohttp import web

TOKEN = "a-made-up.token"
SERVER, CHANNEL = 100, 200
BOT = {"id": "1", "username": "Close Call", "discriminator": "0", "avatar": None, "bot": True}
ROOM = {"id": str(CHANNEL), "type": 0, "name": "deck-c", "position": 0, "permission_overwrites": []}
APPLICATION = {
    "id": "1",
    "name": "Close Call",
    "description": "",
    "icon": None,
    "verify_key": "",
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": BOT,
}


def answer(body, status=200):
    """discord.py reads JSON only if the type has no charset after it."""
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class StandIn:
    def __init__(self):
        self.down = False
        self.logins = 0
        self.identified = None
        self.commands = []
        self.replies, self.posts = asyncio.Queue(), asyncio.Queue()
        self._ids, self._sequence = itertools.count(10**17), itertools.count(1)
        app = web.Application()
        app.router.add_get("/", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._api)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)

    async def start(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self):
        await self._runner.cleanup()

    async def _api(self, request):
        path = request.match_info["path"]
        body = await request.json() if request.can_read_body else None
        self.logins += path == "users/@me"
        if self.down:
            return answer({"message": "Down"}, 503)
        if path.startswith("interactions/"):
            self.replies.put_nowait(body)
            return answer({"interaction": {"id": path.split("/")[1], "type": 2}})
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return answer({"message": "401: Unauthorized", "code": 0}, 401)
        if path == "applications/1/commands":
            self.commands = body
        if request.method == "POST":
            self.posts.put_nowait(body)
        if request.method in ("POST", "PATCH"):
            return answer(self.message(body))
        return answer({"users/@me": BOT, "oauth2/applications/@me": APPLICATION}.get(path, []))

    def message(self, body):
        made = {"id": str(next(self._ids)), "channel_id": str(CHANNEL), "type": 0, "author": BOT}
        return body | made | {"content": body.get("content") or ""}

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                self.identified = sent["d"]
                ready = {"user": BOT, "guilds": [], "session_id": "s"}
                await self._tell("READY", ready | {"resume_gateway_url": f"ws://{self.address}/"})
                await self._tell("GUILD_CREATE", {"id": str(SERVER), "name": "The Alexis"})
        return socket

    async def _tell(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def interact(self, user_id, kind, data, **extra):
        """Send an interaction, and give the bot's reply."""
        user = {"id": str(user_id), "username": "someone", "discriminator": "0", "avatar": None}
        interaction = {
            "id": str(next(self._ids)),
            "application_id": "1",
            "token": "t",
            "version": 1,
            "type": kind,
            "data": data,
            "guild_id": str(SERVER),
            "channel": ROOM,
            "member": {"user": user, "roles": [], "flags": 0, "permissions": "0"},
            "app_permissions": str(discord.Permissions.text().value | 1024),
            "attachment_size_limit": 10**7,
        }
        await self._tell("INTERACTION_CREATE", interaction | extra)
        return (await self.replies.get())["data"]

    async def slash(self, user_id, command, /, **options):
        group, name = command.split()
        given = [
            {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
            for key, value in options.items()
        ]
        data = {"id": "9", "name": group, "options": [{"name": name, "type": 1, "options": given}]}
        return await self.interact(user_id, 2, data)
