"""A second real engine, which plays the PC."""

from ipaddress import ip_address

from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo

from tests.integration.dialog import Dialog
from tests.integration.rig import Rig, until
from tests.support.engine import EngineProcess


class Pc(Rig):
    """The other machine, and its entry once it has one."""

    def __init__(self, hass, data_dir, python):
        self.hass, self.data_dir, self._python = hass, data_dir, python
        self.host, self.port, self.process = "127.0.0.1", 0, None

    async def wake(self):
        flags = ("--port", str(self.port))
        process = EngineProcess(self.data_dir, *flags, python=self._python)
        self.process = await self.hass.async_add_executor_job(process.start)
        self.port = int(process.url.rpartition(":")[2])
        self.address = f"{self.host}:{self.port}"
        self.token, self.id = process.token, (self.data_dir / "id").read_text().strip()

    async def sleep(self):
        process, self.process = self.process, None
        await self.hass.async_add_executor_job(process.stop)

    async def add(self):
        dialog = await Dialog.add_device(self.hass, "remote", self.answers)
        self.entry = dialog.result["result"]
        await until(self.is_connected)
        self.master = f"light.{self.entry.title.lower().replace(' ', '_').replace('-', '_')}"
        await self.until_available(self.master)

    @property
    def answers(self):
        return {"Address": self.address, "Token": f" {self.token}\n"}

    def is_connected(self):
        return hasattr(self.entry, "runtime_data") and self.entry.runtime_data.connected

    async def announce(self, port=None, engine_id=None):
        addresses = [ip_address(self.host)]
        info = ZeroconfServiceInfo(
            ip_address=addresses[0],
            ip_addresses=addresses,
            port=port or self.port,
            hostname="pc.local.",
            type="_hypercolor._tcp.local.",
            name="pc._hypercolor._tcp.local.",
            properties={"id": engine_id or self.id},
        )
        flows = self.hass.config_entries.flow
        return await flows.async_init("hypercolor", context={"source": "zeroconf"}, data=info)
