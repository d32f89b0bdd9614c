"""One controller of an OpenRGB server, on a connection of its own.

A controller is known by its name, vendor and serial number, since its place in the list and its
location change from one start to the next. Only twins, which share all three, go by location.
"""

import asyncio
import hashlib
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import ClassVar

from msgspec.structs import replace

from ....model import schema
from ....model.devices import Hardware
from ....model.errors import Json
from ...blocking import BlockingDriver
from ...driver import TWIN_SETTING, DeviceError, Found, twin_name
from .client import Client, encode_frame
from .controller import Controller, Listing, read_controller, read_listing
from .shapes import controller_hardware, key_names

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 6742
TWIN_WARNING = (
    "OpenRGB lists identical devices without a serial number of their own; they are told apart by "
    "where they are plugged in, so they may swap; use identify to check"
)


def _twins(listing: Listing, listings: list[Listing]) -> list[Listing]:
    alike = (each for each in listings if each.identity == listing.identity)
    return sorted(alike, key=lambda each: each.location)


def _hardware_id(host: str, port: int, listing: Listing, twin: int) -> str:
    # Two PCs often have the same parts with no serial numbers, so the server is part of it.
    server = DEFAULT_HOST if host == "localhost" else host
    marks = "\n".join(map(str, (server, port, *listing.identity, twin)))
    return hashlib.sha256(marks.encode()).hexdigest()[:16]


def _unfitness(controller: Controller) -> DeviceError | None:
    if controller.direct_mode is None:
        return DeviceError(
            "it has no Direct mode in OpenRGB, and its other modes may wear out its flash",
            "see whether a newer OpenRGB has one for it",
        )
    if not controller.led_count:
        return DeviceError("it has no LEDs in OpenRGB", "set the size of its zones there")
    return None


class OpenRgb(BlockingDriver):
    """Any device that OpenRGB can drive in Direct mode, such as RAM, graphics cards and mainboards.

    Start the SDK server in OpenRGB; for another computer, set its host to 0.0.0.0 and open port
    6742. The server has no password, so do that only on a network that you trust. A server on this
    computer is discovered, and for another you give its address to `discover_devices`. Each device
    in OpenRGB's list is one device here, with its zones as segments. Set the sizes of addressable
    zones in OpenRGB.

    When the PC wakes or OpenRGB restarts, Direct mode is set again within seconds, and so it is if
    you choose another mode there. Release puts back the mode and colours that it had. Off stays
    dark and a crash leaves the last frame, for as long as OpenRGB runs.
    """

    id = "openrgb"
    label = "OpenRGB"
    vendor = "OpenRGB"
    transport = "network"
    checked_against = "OpenRGB's SDK document and source, and openrgb-python"
    answers = True
    check_s = 3.0
    advice = "check that the PC is awake, and that OpenRGB runs with its SDK server started"
    settings: ClassVar[schema.Fields] = {
        schema.optional("host", "The computer that runs OpenRGB", DEFAULT_HOST): schema.HOST,
        schema.optional("port", "The port of its SDK server", DEFAULT_PORT): schema.PORT,
        schema.required("controller", "The device's name in OpenRGB"): schema.NAME,
        schema.optional("vendor", "Its vendor in OpenRGB, to tell it from others"): schema.NAME,
        schema.optional("serial", "Its serial number in OpenRGB, likewise"): schema.NAME,
        **TWIN_SETTING,
    }

    _client: Client | None = None
    _listing: Listing
    _controller: Controller
    _hardware_id: str
    _taken: tuple[object, ...]

    @classmethod
    async def discover(cls, host: str | None, port: int | None) -> Iterable[Found]:
        try:
            return await asyncio.to_thread(cls._list, host or DEFAULT_HOST, port or DEFAULT_PORT)
        except DeviceError:
            if host:
                raise
            return ()  # Most computers do not run it.

    @classmethod
    def _list(cls, host: str, port: int) -> list[Found]:
        with closing(Client(host, port)) as client:
            listings = client.controllers()
        found = []
        for listing in listings:
            name, vendor, serial = listing.identity
            twins = _twins(listing, listings)
            twin = twins.index(listing) + 1
            marks = {"controller": name, "vendor": vendor, "serial": serial}
            config: Json = {"host": host, "port": port} | {k: v for k, v in marks.items() if v}
            config |= {"twin": twin} if twin > 1 else {}
            with suppress(DeviceError):
                unfit = _unfitness(read_controller(listing, client.version))
                warning = str(unfit) if unfit else TWIN_WARNING if len(twins) > 1 else None
                identity = _hardware_id(host, port, listing, twin)
                found.append(Found(cls.id, twin_name(name, twin), identity, config, warning))
        return found

    @property
    def address(self) -> str:
        marks = (self.config.get(key) for key in ("vendor", "serial"))
        name = twin_name(self.config["controller"], self._twin)
        return " ".join(
            [f"{self.config['host']}:{self.config['port']}", name, *filter(None, marks)]
        )

    def declared(self) -> Hardware:
        return Hardware(name=twin_name(self.config["controller"], self._twin))

    def connect(self) -> None:
        self._client = Client(self.config["host"], self.config["port"])
        self._locate()

    def disconnect(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

    def inspect(self) -> Hardware:
        if unfit := _unfitness(self._controller):
            raise unfit
        return replace(
            controller_hardware(self._controller),
            name=self.declared().name,
            hardware_id=self._hardware_id,
            firmware=self._controller.firmware or None,
            keys=key_names(self._controller),
        )

    def verify(self, known: Hardware) -> Hardware:
        self._refresh()
        self._insist_on_no_change()
        return known

    def snapshot(self) -> Json:
        _, active, modes, _, colors, _ = self._controller
        if active >= len(modes):
            return {}
        return {"mode": modes[active].name, "colors": colors.hex() * modes[active].is_per_led}

    def take_over(self, hardware: Hardware) -> None:
        self._refresh()
        controller, self._taken = self._controller, self._essentials
        if (direct := controller.direct_mode) is None or self.inspect() != hardware:
            raise DeviceError("it has changed in OpenRGB")
        # Even if it is listed as active: after a start or a sleep, the hardware may not be in it.
        self._server.set_mode(self._listing.number, direct, controller.modes[direct])

    def write_frame(self, frame: bytes) -> None:
        self._server.catch_up()
        if self._server.is_stale:
            self._locate()
            self._insist_on_no_change()
        self._server.send(encode_frame(self._listing.number, frame))

    def hand_back(self, found: Json) -> None:
        self._refresh()
        controller, number = self._controller, self._listing.number
        names = [mode.name for mode in controller.modes]
        # In any other mode, someone has already taken it back.
        if controller.is_in_direct_mode and found.get("mode") in names:
            if len(colors := bytes.fromhex(found["colors"])) == len(controller.colors):
                self._server.set_colors(number, colors)
            mode = names.index(found["mode"])
            self._server.set_mode(number, mode, controller.modes[mode])
            self._server.count()

    @property
    def _server(self) -> Client:
        assert self._client
        return self._client

    @property
    def _twin(self) -> int:
        return int(self.config.get("twin", 1))

    @property
    def _essentials(self) -> tuple[object, ...]:
        return self._hardware_id, self._controller.zones, self._controller.led_count

    def _insist_on_no_change(self) -> None:
        if not self._controller.is_in_direct_mode:
            raise DeviceError("OpenRGB has taken it out of Direct mode")
        if self._essentials != self._taken:
            raise DeviceError("it has changed in OpenRGB")

    def _refresh(self) -> None:
        server, known = self._server, self._listing
        if (description := server.describe(known.number)) is not None:
            listing = read_listing(known.number, description, server.version)
            if (listing.identity, listing.location) == (known.identity, known.location):
                self._controller = read_controller(listing, server.version)
                return
        self._locate()

    def _locate(self) -> None:
        listings = self._server.controllers()
        wanted = [self.config.get(key) for key in ("controller", "vendor", "serial")]
        fitting = {}
        for listing in listings:
            pairs = zip(wanted, listing.identity, strict=True)
            if all(mark in (None, own) for mark, own in pairs):
                twins = _twins(listing, listings)
                if twins.index(listing) + 1 == self._twin:
                    host, port = self.config["host"], self.config["port"]
                    fitting[_hardware_id(host, port, listing, self._twin)] = listing, len(twins)
        if not fitting:
            raise DeviceError("OpenRGB does not list it", "rescan the devices in OpenRGB")
        self._hardware_id = self._choose(fitting)
        self._listing, twin_count = fitting[self._hardware_id]
        self._controller = read_controller(self._listing, self._server.version)
        self.warnings = [TWIN_WARNING] * (twin_count > 1)

    def _choose(self, fitting: Iterable[str]) -> str:
        """Pick among the hardware IDs that fit the settings."""
        first, *others = fitting
        if self.known_id in (first, *others):
            return str(self.known_id)
        if others:
            raise DeviceError("OpenRGB lists several of that name", "give its vendor or serial")
        return first
