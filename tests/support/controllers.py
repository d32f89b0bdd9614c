"""Fake lighting controllers, written from the receiver's side.

Each takes only the commands that it names, so one that saves to flash, sets a speed or starts a
bootloader fails the test. `shown` holds the RGB that is lit, by channel.
"""

from collections import defaultdict

from tests.support.usb import FakeHid
from tests.support.waiting import wait_until


def triples(data, order="RGB"):
    red, green, blue = (data[order.index(color) :: 3] for color in "RGB")
    return list(zip(red, green, blue, strict=False))


class FakeController(FakeHid):
    """`leds` is what is really on each channel, in the order that the user counts them."""

    def __init__(self, usb_id, leds, **identity):
        super().__init__(usb_id, **identity)
        self.leds = leds
        self.garbage = None
        self.power_cycle()

    def power_cycle(self):
        self.shown, self.pending = {}, defaultdict(dict)
        self.taken = set()

    @property
    def colors(self):
        """Every LED that the host controls, channel after channel."""
        return [
            color
            for channel, count in self.leds.items()
            for color in self.shown.get(channel, [])[:count]
        ]

    def wait_for(self, colors):
        wait_until(lambda: self.colors == colors, 15, lambda: f"{self.colors} for {colors}")

    def answer(self, data, size):
        if self.answers.qsize() < 64:  # Linux drops the rest.
            whole = bytes(data).ljust(size, b"\0")
            self.answers.put(whole if self.garbage is None else self.garbage)

    def store(self, channel, first, colors):
        self.pending[channel].update(enumerate(colors, first))

    def show(self, channel):
        stored = self.pending[channel]
        self.shown[channel] = [stored.get(led) for led in range(max(stored, default=-1) + 1)]


class FakeNode(FakeController):
    driver = "corsair_node"
    mode_changes = 0

    def on_write(self, report):
        assert len(report) == 65
        match list(report):
            case [0, 0x02, *_]:
                return self.answer([0, 0, 9, 214], 16)
            case [0, 0x38, 0 | 1 as channel, 1 | 2 as mode, *_]:
                self.mode_changes += (channel in self.taken) != (mode == 2)
                (self.taken.add if mode == 2 else self.taken.discard)(channel)
            case [0, 0x32, 0 | 1 as channel, first, count, 0 | 1 | 2 as plane, *values]:
                assert count <= 50
                for led, value in enumerate(values[:count], first):
                    old = self.pending[channel].get(led, (0, 0, 0))
                    self.pending[channel][led] = (*old[:plane], value, *old[plane + 1 :])
            case [0, 0x33, 0xFF, *_]:
                for channel in (0, 1):
                    self.show(channel) if channel in self.taken else self.shown.pop(channel, None)
            case _:
                raise AssertionError(f"forbidden: {report.hex()}")
        return self.answer([0], 16)


class FakeLinkHub(FakeController):
    """`slots` has the type and LEDs of the part in each slot, or None."""

    driver = "corsair_link"

    def __init__(self, slots, **identity):
        self.slots, self.endpoint, self.unread, self.stream = slots, None, b"", b""
        super().__init__("1b1c:0c3f", {0: 9999}, usage=(0xFF42, 1), **identity)

    def on_write(self, report):
        assert (len(report), report[:3]) == (513, b"\0\0\1")
        data = b""
        match list(report[3:]):
            case [0x02, 0x13, *_]:
                data = bytes([2, 9, 0xE8, 1])
            case [0x01, 0x03, 0, 2, *_]:
                self.taken = {0}
            case [0x01, 0x03, 0, 1, *_]:
                self.power_cycle()
            case [0x05, 0x01, 0x01, 0x20 | 0x22 | 0x36, *_]:
                self.endpoint = None
            case [0x0D, 0x00, 0x22, *_]:
                self.endpoint = "colors"
            case [0x0D, 0x01, 0x20 | 0x36 as endpoint, *_]:
                self.endpoint = "data"
                self.unread = self._parts() if endpoint == 0x36 else self._counts()
            case [0x08, 0x01, *_] if self.endpoint == "data":
                data, self.unread = self.unread[:508] * bool(self.taken), self.unread[508:]
            case [0x06 | 0x07 as piece, 0x00, *_] if self.endpoint == "colors":
                self._take((self.stream if piece == 0x07 else b"") + report[5:])
            case _:
                raise AssertionError(f"forbidden: {report.hex()}")
        self.answer(bytes([0, 0, report[3], 0]) + data, 512)

    def _take(self, stream):
        self.stream, end = stream, 4 + int.from_bytes(stream[:2], "little")
        assert stream[2:6] == b"\0\0\x12\0"
        if self.taken and len(stream) >= end:
            self.shown[0] = triples(stream[6:end])

    def _parts(self):
        records = [
            bytes([0, 0, slot[0], 0, 0, 0, 5, 26]) + b"S" * 26 if slot else bytes(8)
            for slot in self.slots
        ]
        return bytes([0x21, 0, len(records)]) + b"".join(records)

    def _counts(self):
        records = [
            bytes([2, 0, slot[1], 0] if slot and slot[1] else [3, 0, 0, 0])
            for slot in [None, *self.slots]
        ]
        return bytes([0x0F, 0, len(self.slots)]) + b"".join(records)


class FakeAura(FakeController):
    """Channel 4 is the board's own LEDs, of which the last two are 12 V headers."""

    driver = "asus_aura"

    def __init__(self, usb_id, leds, *, mainboard=True, headers=3, **identity):
        super().__init__(usb_id, leds, **identity)
        self.mainboard = mainboard
        self.zones = [4] * (4 in leds) + list(range(headers))
        self.effects = {}

    def on_write(self, report):
        assert (len(report), report[0]) == (65, 0xEC)
        match list(report[1:]):
            case [0x82, *_]:
                self.answer(b"\xec\x02AULA3-AR32-0207", 65)
            case [0xB0, *_]:
                table = bytearray(60)
                table[0x02] = len(set(self.zones) - {4})
                table[0x1B], table[0x1D] = self.leds.get(4, 0), 2
                self.answer(b"\xec\x30\0\0" + table, 65)
            case [0x52, 0x53, 0, 1, *_] if self.mainboard:
                pass
            case [0x35, zone, 0, 0, effect, *_] if self.mainboard:
                self._start(self.zones[zone], effect)
            case [0x3B, zone, 0, effect, *_] if not self.mainboard:
                self._start(self.zones[zone], effect)
            case [0x40, zone, first, count, *values] if count <= 20:
                self.store(zone & 0x7F, first, triples(values[: count * 3]))
                if zone & 0x80 and zone & 0x7F in self.taken:
                    self.show(zone & 0x7F)
            case _:
                raise AssertionError(f"forbidden: {report.hex()}")

    def _start(self, channel, effect):
        self.effects[channel] = effect
        self.shown.pop(channel, None)
        (self.taken.add if effect == 0xFF else self.taken.discard)(channel)


class FakeHue2(FakeController):
    """`accessories` has the codes on each channel. Like the real one, it chatters about fans."""

    driver = "nzxt"

    def __init__(self, usb_id, leds, accessories, **identity):
        super().__init__(usb_id, leds, **identity)
        self.accessories = accessories
        for _ in range(64):
            self.answer([0x67, 0x02], 64)

    def on_write(self, report):
        assert len(report) == 64
        self.answer([0x67, 0x02], 64)
        match list(report):
            case [0x10, 0x01, *_]:
                self.answer([0x11, 0x01, *bytes(15), 1, 13, 0], 64)
            case [0x20, 0x03, *_]:
                codes = b"".join(bytes(each).ljust(6, b"\0") for each in self.accessories)
                self.answer([0x21, 0x03, *bytes(12), len(self.accessories), *codes], 64)
            case [0x22, 0x10 | 0x11 as half, mask, 0, *values] if mask.bit_count() == 1:
                self.store(mask.bit_length() - 1, (half & 1) * 20, triples(values, "GRB"))
            case [0x22, 0xA0, mask, 0, 1, *_] if mask.bit_count() == 1:
                self.show(mask.bit_length() - 1)
            case _:
                raise AssertionError(f"forbidden: {report.hex()}")


class FakeUniHub(FakeController):
    """`fans` has the number in each group."""

    driver = "lian_li"

    def __init__(self, usb_id, fans, **identity):
        self.kind, self.selected = usb_id[-4:].replace("a106", "a100"), None
        self.two_rings = self.kind in ("a101", "a102")
        leds = {group: count * (20 if self.two_rings else 16) for group, count in enumerate(fans)}
        super().__init__(usb_id, leds, interface=1, usage=(0xFF72, 0xA1), **identity)

    def on_write(self, report):
        sizes = {"a100": (11, 194), "a101": (65, 146), "a102": (65, 353)}.get(self.kind, (353, 353))
        assert (report[0], len(report)) == (0xE0, sizes[report[1] >= 0x30])
        select = {"a100": 0x32, "a101": 0x40}.get(self.kind, 0x60)
        match list(report[1:]):
            case [0x10, 0x34, *_] if self.kind == "a100":
                pass
            case [0x10, command, first, second, *_] if command == select:
                self.selected = (first - 1, second) if self.two_rings else divmod(first, 16)
            case [command, *values] if 0x30 <= command <= 0x37:
                self.pending[command - 0x30] = triples(values, "RBG")
            case [command, 0x01, 0x02, 0, 0, *_] if 0x10 <= command <= 0x17:
                self._apply(command - 0x10)
            case _:
                raise AssertionError(f"forbidden: {report.hex()}")

    def _apply(self, port):
        group, fans = self.selected
        assert group == (port // 2 if self.two_rings else port)
        if self.two_rings:
            hubs, rims = (list(self.pending[2 * group + ring]) for ring in (0, 1))
            self.shown[group] = [
                color for n in range(fans) for color in hubs[n * 8 :][:8] + rims[n * 12 :][:12]
            ]
        else:
            self.shown[group] = self.pending[port][: fans * 16]


class FakeNollie(FakeController):
    driver = "nollie"

    def __init__(self, usb_id, leds, stride, order="GRB", **identity):
        super().__init__(usb_id, leds, **identity)
        self.stride, self.order, self.lengths = stride, order, []

    def on_write(self, report):
        assert (len(report), report[0]) == (65, 0)
        match list(report[1:]):
            case [0xFF, *_]:
                self.taken = set(self.pending)
                for channel in self.taken:
                    self.show(channel)
            case [0xFE, 0x01, *_]:
                self.power_cycle()
            case [0xFE, 0x03, low, high, *_] if self.usb_id == "16d2:1f11":
                assert not self.shown, "a setting among the frames"
                self.lengths.append(high * 256 + low)
            case [number, *values] if number < 200:
                channel, run = divmod(number, self.stride)
                self.store(channel, run * 21, triples(values, self.order))
            case _:
                raise AssertionError(f"forbidden: {report.hex()}")


class FakeEarlyNollie(FakeController):
    driver = "nollie_early"

    def __init__(self, usb_id, leds, mark, total):
        super().__init__(usb_id, leds, interface=2)
        self.header = [mark, total]

    def on_write(self, report):
        assert (len(report), report[0]) == (65, 0)
        match list(report[1:]):
            case [0, 1, *_]:
                self.taken = set(self.leds)
            case [0xFF, *_] if self.header[0]:
                self.power_cycle()
            case [number, mark, total, channel, *values] if [mark, total] == self.header:
                self.store(channel - 1, (number - 1) * 20, triples(values))
                if number == total and self.taken:
                    self.show(channel - 1)
            case _:
                raise AssertionError(f"forbidden: {report.hex()}")


class FakeLargeNollie(FakeController):
    """`leds` goes by wire channel."""

    driver = "nollie_large"
    gpu_switch = None

    def on_write(self, report):
        if report[:2] == b"\0\x80" and self.usb_id == "3061:4714" and not self.shown:
            self.gpu_switch = report[2]
            return
        zero, wire, mark, high, low, *values = report
        assert (len(report), zero, mark) == (1025, 0, {15: 1, 31: 2}.get(wire, 0))
        assert wire < 32
        assert high * 256 + low == self.leds.get(wire, 0)
        self.store(wire, 0, triples(values[: self.leds.get(wire, 0) * 3], "GRB"))
        if mark:
            for channel in range(wire - 15, wire + 1):
                self.show(channel)


class FakePrismMini(FakeController):
    driver = "prism_mini"

    def __init__(self, leds, **identity):
        super().__init__("16d0:1407", {0: leds}, interface=2, **identity)

    def on_write(self, report):
        zero, number, total, spare, kind, *values = report
        assert (len(report), zero, spare, kind) == (65, 0, 0, 0xAA)
        self.store(0, (number - 1) * 20, triples(values))
        if number == total:
            self.show(0)


class FakePrismS(FakeController):
    driver = "prism_s"

    def __init__(self, atx_leds, gpu_leds, **identity):
        super().__init__("16d0:1294", {"atx": atx_leds, "gpu": gpu_leds}, interface=2, **identity)
        self.memory, self.is_dual = bytearray(14 * 63), None

    def on_write(self, report):
        assert (len(report), report[0]) == (65, 0)
        if report[1:6] == b"\xfe\x01\0\0\0":
            self.is_dual = report[6]
            self.power_cycle()
            return
        place = {15: 5, 20: 10}.get(report[1], report[1])
        assert place < 14, f"forbidden: {report.hex()}"
        self.memory[place * 63 : place * 63 + 63] = report[2:]
        if report[1] in (15, 20 if self.is_dual else 13):
            self.shown = {"atx": triples(self.memory[:360]), "gpu": triples(self.memory[360:])}


def device_of(engine, device_id):
    return next(each for each in engine.call("get_devices")["devices"] if each["id"] == device_id)


def wait_for_device(engine, device_id, condition):
    """Return the device's document, once it meets the condition."""

    def met():
        device = device_of(engine, device_id)
        return condition(device) and device

    return wait_until(met, 15, lambda: device_of(engine, device_id))


def add(engine, fake, **config):
    """Add the fake by its USB ID, and return the device's ID."""
    config = {"usb_id": fake.usb_id} | ({"serial": fake.serial} if fake.serial else {}) | config
    reply = engine.call("add_device", driver=fake.driver, config=config, accept_risk=True)
    return reply["device"]["id"]


def connect(engine, fake, **config):
    """Add the fake, and return the device's document once it is connected."""
    device_id = add(engine, fake, **config)
    return wait_for_device(engine, device_id, lambda d: d["state"] in ("Connected", "Active"))
