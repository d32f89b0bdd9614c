"""What a page with script costs on the home rig or on a display, with Chromium counted in."""

import argparse
import sys
import time
from pathlib import Path
from statistics import median

import psutil
from tabulate import tabulate

from benchmarks import fake_lcd
from benchmarks.displays import WithLcd
from benchmarks.frames import CPU, Figures, measure_stream
from benchmarks.programs import Hypercolor
from benchmarks.rigs import RIGS
from benchmarks.sinks import open_sinks, receive

_CANVAS = '<title>{}</title><canvas id="exCanvas" width="320" height="200"></canvas>'
_LOOP = "(function update() {{ {}; requestAnimationFrame(update); }})()"
_STRIPES = """for (let x = 0; x < 320; x += 4) {{
    pen.fillStyle = `hsl(${{x + {}}} 100% 50%)`; pen.fillRect(x, 0, 4, 200) }}"""
_WEBGL = """const gl = exCanvas.getContext("webgl2"), program = gl.createProgram();
for (const [kind, text] of [
  [gl.VERTEX_SHADER, `void main() {
    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID >> 1) * 4 - 1, 0, 1); }`],
  [gl.FRAGMENT_SHADER, `precision highp float; uniform float t; out vec4 color; void main() {
    vec2 p = gl_FragCoord.xy / 60.;
    color = vec4(.5 + .5 * sin(vec3(0, 2, 4) + t * 3. + sin(p.x + t) + sin(p.y - t)), 1); }`],
]) {
  const shader = gl.createShader(kind);
  gl.shaderSource(shader, "#version 300 es\\n" + text);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);"""
_PEN = 'const pen = exCanvas.getContext("2d");'
_DRAW = 'gl.uniform1f(gl.getUniformLocation(program, "t"), engine.time); gl.drawArrays(4, 0, 3)'


def _page(name: str, once: str, each_frame: str, head: str = "") -> str:
    return f"{_CANVAS.format(name)}{head}<script>{once}{_LOOP.format(each_frame)}</script>"


CASES = {
    "Canvas 2D": _page("Stripes", _PEN, _STRIPES.format("engine.frame * 3")),
    "Canvas 2D that stands still": _page("Bands", _PEN, _STRIPES.format(0)),
    "WebGL plasma": _page("Swirls", _WEBGL, _DRAW),
    "Face, 480 by 480": _page(
        "Counter",
        _PEN,
        f"{_STRIPES.format('engine.frame * 3')}; words.textContent = engine.frame",
        '<meta category="display"><h1 id="words" style="color: white"></h1>',
    ),
}


def cost(text: str, seconds: float) -> Figures:
    """Show a page on a new engine, whose browser has yet to start."""
    rig = RIGS["home"]
    with open_sinks(rig) as sinks, WithLcd.running() as program:
        program.add_devices(rig, [sink.address for sink in sinks])
        (program.folder / "effects").mkdir()
        (program.folder / "effects" / "measured.html").write_text(text)
        (key,) = program.call("rescan_effects")["added"]
        is_face = program.call("get_effect", effect=key)["effect"]["category"] == "display"
        if is_face:
            config = {"usb_id": fake_lcd.USB_ID}
            program.call(
                "add_device", driver="corsair_lcd", name="LCD", config=config, accept_risk=True
            )
        program.set_color("#000001" if is_face else "#000000")
        receive(sinks, 0.5)
        before, asked = _pictures(program), time.monotonic()
        if is_face:
            program.call("set_display_face", device="LCD", effect_id=key)
            while _pictures(program) == before and time.monotonic() < asked + 30:
                time.sleep(0.01)
        else:
            program.call("set_effect", query=key)
            receive(sinks, 30, until=lambda: any(any(sink.frame) for sink in sinks))
        first_s = time.monotonic() - asked
        before, began = _pictures(program), time.monotonic()
        figures = measure_stream(program, sinks, seconds, rig_must_be_lit=False)
        # Part of a picture may stay dark, so the liveliest device tells the page's rate.
        figures["New frames/s"] = max(sink.new_frames for sink in sinks) / seconds
        program.reconnect()
        if is_face:
            figures["New frames/s"] = (_pictures(program) - before) / (time.monotonic() - began)
        # Chromium's processes share most of their memory, so each counts only its part.
        held = sum(each.memory_full_info().pss for each in psutil.Process().children(True))
        # The engine then ends its browser, and clears the profile away.
        program.call("remove_page", effect=key)
        while len(psutil.Process().children(recursive=True)) > 1:
            time.sleep(0.1)
        return figures | {"First frame, s": first_s, "Memory, MB": held / 1e6}


def _pictures(program: Hypercolor) -> int:
    return int(program.call("diagnose")["snapshot"]["display_output"]["encode_successes_total"])


def main() -> None:
    """Print the medians for each page."""
    parser = argparse.ArgumentParser("scripts/benchmark pages", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="pages to measure in place of these")
    parser.add_argument("--seconds", type=float, default=6, help="length of each measurement")
    parser.add_argument("--repeats", type=int, default=3)
    options, rows = parser.parse_args(), []
    headers = [CPU, "New frames/s", "First frame, s", "Memory, MB"]
    for name, text in ({file.name: file.read_text() for file in options.files} or CASES).items():
        runs = [cost(text, options.seconds) for _ in range(options.repeats)]
        rows.append([name, *(median(run[key] for run in runs) for key in headers)])
        print(*rows[-1], file=sys.stderr)
    print(tabulate(rows, ["Page", *headers], "github", floatfmt=".1f"))


if __name__ == "__main__":
    main()
