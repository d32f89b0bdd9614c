"""A page's side of Home Assistant's WebSocket, for one subscription."""

import asyncio
from itertools import count

from tests.integration.rig import until


class Browser:
    def __init__(self, socket):
        self.socket, self.events, self.view = socket, [], None
        self.acknowledges = True
        self._ids, self._replies = count(1), {}
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        async for frame in self.socket:
            if (message := frame.json())["type"] == "result":
                self._replies.pop(message["id"]).set_result(message)
                continue
            self.events.append(event := message["event"])
            if "problem" in event or event["whole"]:
                self.view = event.get("changes")
            else:
                for section, entries in event["changes"].items():
                    self.view[section].update(entries)
            if self.acknowledges:
                await self.acknowledge()

    async def start(self, kind, **fields):
        """Send a message, and return the future of its reply."""
        number = next(self._ids)
        reply = self._replies[number] = asyncio.get_running_loop().create_future()
        await self.socket.send_json({"id": number, "type": kind} | fields)
        return reply

    async def send(self, kind, **fields):
        return await (await self.start(kind, **fields))

    async def subscribe(self, **fields):
        self.subscription = (await self.send("hypercolor/subscribe", **fields))["id"]
        await until(lambda: self.events)
        return self

    async def acknowledge(self):
        await self.start("hypercolor/acknowledge", subscription=self.events[-1]["subscription"])

    async def start_call(self, command, /, **arguments):
        fields = {"subscription": self.subscription, "command": command, "arguments": arguments}
        return await self.start("hypercolor/call", **fields)

    async def call(self, command, /, **arguments):
        return await (await self.start_call(command, **arguments))

    async def close(self):
        self._reader.cancel()
        await asyncio.wait([self._reader])
        await self.socket.close()
