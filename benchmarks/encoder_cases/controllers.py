"""The USB lighting controllers."""

from collections.abc import Callable
from itertools import cycle

from benchmarks.encoder_cases import Case, noise
from hypercolor_engine.devices.drivers import lian_li, nollie, prism
from hypercolor_engine.devices.drivers.asus_aura import aura_reports
from hypercolor_engine.devices.drivers.corsair_link import link_commands
from hypercolor_engine.devices.drivers.corsair_node import node_reports
from hypercolor_engine.devices.drivers.nzxt import hue2_reports

type Plan = Callable[[list[int]], Callable[[bytes], object]]


def _case(plan: Plan, channels: int, channel_leds: int, step: int = 1) -> Case:
    """Fill the channels in turn, in steps of so many LEDs."""

    def case(wish: int) -> tuple[int, Callable[[], object]]:
        leds = min(-(-wish // step) * step, channels * channel_leds)
        counts = [max(min(leds - n * channel_leds, channel_leds), 0) for n in range(channels)]
        # Two frames, for the encoder that skips what has not changed.
        encode, frames = plan(counts), cycle([noise(leds), noise(leds)[::-1]])
        return leds, lambda: encode(next(frames))

    return case


def _uni_hub(counts: list[int]) -> Callable[[bytes], object]:
    return lian_li.UniHubEncoder(lian_li.MODELS[2], [count // 20 for count in counts])


def _prism_s(wish: int) -> tuple[int, Callable[[], object]]:
    leds, gpu_cable = (120, "none") if wish <= 120 else (282, "triple")
    encode, frame = prism.cable_reports(gpu_cable, atx_cable=True), noise(leds)
    return leds, lambda: encode(frame)


CASES: dict[str, Case] = {
    "asus_aura": _case(lambda counts: aura_reports(dict(enumerate(counts))), 4, 120),
    "corsair_link": _case(lambda _counts: link_commands, 24, 34, step=34),
    "corsair_node": _case(node_reports, 2, 204),
    "lian_li": _case(_uni_hub, 4, 80, step=20),
    "nollie": _case(lambda counts: nollie.small_reports(nollie.SMALL_MODELS[3], counts), 8, 126),
    "nollie_early": _case(lambda n: nollie.early_reports(nollie.EARLY_MODELS[0], n), 8, 100),
    "nollie_large": _case(
        lambda counts: nollie.large_reports(nollie.LARGE_MODELS[3], counts), 32, 256
    ),
    "nzxt": _case(hue2_reports, 6, 40),
    "prism_mini": _case(lambda _counts: prism.mini_reports, 1, 128),
    "prism_s": _prism_s,
}
