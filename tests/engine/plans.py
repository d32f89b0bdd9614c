"""Plans made and drawn in this process, with the clock in the test's hands."""

from hypercolor_engine.effects.registry import Catalog, built_in
from hypercolor_engine.model import showing
from hypercolor_engine.model.controls import color_value
from hypercolor_engine.model.devices import Device, Hardware
from hypercolor_engine.model.layout import Strip
from hypercolor_engine.model.scenes import EffectSource, Layer
from hypercolor_engine.model.senses import NOTHING
from hypercolor_engine.model.state import State
from hypercolor_engine.render.looks import Change
from hypercolor_engine.render.painter import Painter, grid_points
from hypercolor_engine.render.plan import Plan
from hypercolor_engine.render.planner import Planner

CATALOG = Catalog({listing.id: listing for listing in built_in()}, {})


def rig(*layers, own=None, leds=4):
    state = State()
    for key in ("a", "b"):
        device = Device("virtual", {}, Hardware(), id=key)
        state = state.with_hardware(device, Hardware(Strip(leds)))
    state = state.with_devices(showing.with_light(state.devices["b"], look=own))
    return showing.set_primary(state, *layers)


def solid(*rgb, **mixing):
    return Layer(EffectSource("solid_color", {"color": color_value(rgb)}), **mixing)


def planned(state, now=0, after=None, fade_s=0, catalog=CATALOG, transition=(), **more):
    change = Change(fade_s, *transition)
    return Planner(state, catalog, now, after or Plan(), change, **more).plan()


def shown(plan, now=0, width=4, height=1, senses=NOTHING):
    ((*_, part),) = plan.outputs["a"].runs
    return Painter(part.showing, grid_points(width, height)).colors(now, senses)
