"""Pages with script, in a real engine and a real Chromium."""

# ruff: noqa: E501 - Lines of JavaScript and GLSL.

import base64
import io
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from hypercolor_engine.effects.definition import Frame
from hypercolor_engine.effects.pages.files import read_html
from hypercolor_engine.effects.pages.page import Ask
from hypercolor_engine.effects.pages.run import Run
from tests.engine.helpers import BLACK, BLUE, GREEN, RED, blamed, is_colorful, preview, refusal
from tests.engine.test_python_effects import problems
from tests.engine.test_wall_clock import assert_no_thread_waits_on_the_wall_clock
from tests.support.own_effects import blocks
from tests.support.pages import PATIENCE_S, Site, browser_processes, home_of, install, page
from tests.support.pictures import add_asset, bands, encoded, saved
from tests.support.processes import has_ended
from tests.support.waiting import wait_until

WHITE = (255, 255, 255)
SHADER = """<title>{title}</title><canvas id="exCanvas" width="320" height="200"></canvas><script>
const gl = exCanvas.getContext("webgl2"), program = gl.createProgram();
for (const [kind, text] of [
  [gl.VERTEX_SHADER, "void main() {{ gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 0) * 4. + vec4(-1, -1, 0, 1); }}"],
  [gl.FRAGMENT_SHADER, "precision highp float; uniform float n; out vec4 color; void main() {{ {body} }}"],
]) {{
  const shader = gl.createShader(kind);
  gl.shaderSource(shader, "#version 300 es\\n" + text);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}}
gl.linkProgram(program);
gl.useProgram(program);
{loop}(function draw() {{
  gl.uniform1f(gl.getUniformLocation(program, "n"), engine.frame);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  {again}
}}, 20);
</script>"""


def shader(title, body, *, loop="requestAnimationFrame"):
    again = "" if loop == "setInterval" else "requestAnimationFrame(draw)"
    return SHADER.format(title=title, body=body, loop=loop, again=again)


def show(engine, key, text, device=None):
    install(engine, f"{key}.html", text)
    if device:
        return engine.call("set_light", device=device, effect=key, transition_s=0)
    return engine.call("set_effect", query=key)


def test_controls_act_live_and_the_browser_runs_only_while_a_page_shows(engine, desk, shelf):
    head = """<meta property="tint" type="color" default="#ff0000">
        <meta property="speed" type="number" min="0" max="100" default="40">
        <meta property="palette" type="combobox" values="Ice,Fire" default="Ice">"""
    once = """const first = tint; let color, changes = 0, ready = false;
        function onEngineReady() { ready = true; }
        function ontintChanged() { color = tint; changes++; }"""
    # Only a page that was not loaded again has seen red first, and two changes.
    each = """const isLive = first === "#ff0000" && changes === 2 && !document.hidden;
        fill(!ready ? "#000" : speed === 70 && palette === "Fire" && isLive ? "#00f" : color)"""
    engine.call("save_palette", name="Mine", colors=["red", "blue"])
    install(engine, "tuned.html", page("Tuned", each, head=head, once=once))
    assert not browser_processes(engine)
    engine.call("set_effect", query="tuned")
    desk.wait_for_color(RED, PATIENCE_S)
    engine.call("set_light", controls={"tint": "#00ff00", "palette": "Fire"}, transition_s=0.3)
    desk.wait_for_color(GREEN, PATIENCE_S)
    engine.call("rescan_effects")
    engine.call("set_light", controls={"speed": 70})
    shelf.wait_for_color(BLUE, PATIENCE_S)
    assert preview(engine, device="Desk").getpixel((5, 5)) == BLUE

    processes = browser_processes(engine)
    assert not [c for each in processes for c in each.net_connections() if c.status == "LISTEN"]
    home = home_of(processes)
    assert (home / "profile").is_dir()
    engine.call("set_color", color="#00ff00")
    wait_until(lambda: all(map(has_ended, processes)) and not home.exists(), PATIENCE_S)
    assert not problems(engine)


def test_each_way_of_drawing_gives_its_picture(engine, desk):
    halves = "color = gl_FragCoord.x < 160. ? vec4(1, 0, 0, 1) : vec4(0, 0, 1, 1);"
    block = "position: fixed; top: 0; width: 50%; height: 100%"
    pages = {
        "flat": page("Flat", 'fill("#f00"); fill("#00f", 160)'),
        "shaded": shader("Shaded", halves, loop="setInterval"),
        "backed": page("Backed", 'fill("#00f", 160)', head="<style>body{background:red}</style>"),
        "boxes": f"""<title>Boxes</title><body bgcolor="red"><div id="box" style="{block}; right: 0">
            </div><script>box.style.background = "#00f"</script>""",
    }
    for key, text in pages.items():
        install(engine, f"{key}.html", text)
        picture = preview(engine, effect=key, width=100)
        assert [picture.getpixel((x, 30)) for x in (20, 80)] == [RED, BLUE], key
    install(
        engine,
        "plain.html",
        page("Plain", "fill(tint)", head='<meta property="tint" type="color">'),
    )
    for tint, color in (("#ff0000", RED), ("#0000ff", BLUE)):
        reply = engine.call("get_thumbnail", effect="plain", controls={"tint": tint}, moving=False)
        assert decoded(reply).getpixel((9, 9)) == pytest.approx(color, abs=8)
    show(engine, "stripes", blocks("html")[0])
    first = desk.wait_for(is_colorful, PATIENCE_S)
    desk.wait_for(lambda pixels: pixels != first, PATIENCE_S)


def test_a_page_is_told_of_sound_sensors_the_screen_and_triggers(engine, desk):
    each = """const { audio, zone } = engine, memory = engine.getSensorValue("Memory Load");
        const loud = audio.level > -20 && audio.bass > 0.5 && Math.max(...new Int8Array(audio.freq)) > 20;
        const quiet = audio.level === -100 && !audio.freq.some(Boolean);
        const whole = audio.frequency.length === 200 && audio.melBands.length === 24;
        fill(loud && whole ? "#f00" : quiet ? "#00f" : "#000");
        const sensed = memory.value > 0 && memory.unit === "%" && engine.sensorList.includes("cpu_load");
        fill(sensed && engine.getSensorValue("none").max === 100 ? "#0f0" : "#000", 107);
        const sky = engine.zone.hue[0] > 200 && engine.zone.hue[0] < 260 && zone.saturation[0] > 50;
        fill(sky && engine.vision.health === 0 ? "#fff" : "#000", 214);
        if (tapped) fill(tapped)"""
    once = (
        'let tapped; function onCanvasTapped(x, y) { if (x === 80 && y === 100) tapped = "#fff"; }'
    )
    head = '<meta meter="health" type="linear">'
    install(engine, "senses.html", page("Senses", each, head=head, once=once))
    for sound, color in ((0.9, RED), (0, BLUE)):
        picture = preview(engine, effect="senses", sound=sound, at_s=1, width=90)
        assert [picture.getpixel((x, 30)) for x in (15, 45, 75)] == [color, GREEN, WHITE]
    engine.call("set_effect", query="senses")
    desk.wait_for(any_lit, PATIENCE_S)
    engine.call("trigger", x=0.25, y=0.5)
    desk.wait_for_color(WHITE, PATIENCE_S)


def test_an_asset_control_gives_a_page_the_upload_that_it_names(engine, desk, tmp_path):
    head = '<meta property="logo" type="asset"><meta data-sources="media">'
    once = """let shown;
        function onlogoChanged() {
          const tag = logo.startsWith("data:video/") ? "video" : "img";
          shown = logo && Object.assign(document.createElement(tag), { muted: true, loop: true, src: logo });
          shown.play?.();
        }"""
    each = 'fill("#00f"); if (shown) context.drawImage(shown, 0, 0, 320, 200)'
    add_asset(engine, "Flag", saved(bands(RED)))
    add_asset(engine, "Film", encoded(tmp_path / "a.mp4", [bands(GREEN)] * 3 + [bands(WHITE)] * 3))
    (control,) = install(engine, "logo.html", page("Logo", each, head=head, once=once))["effect"][
        "controls"
    ]
    assert (control["kind"], control["control_type"]) == ("text", "asset")
    assert blamed(engine, "set_effect", query="logo", controls={"logo": "None such"}) == "controls"

    def shows(color):
        desk.frames.clear()
        desk.wait_for(lambda pixels: pixels[5] == pytest.approx(color, abs=20), PATIENCE_S)

    engine.call("set_effect", query="logo", controls={"logo": "flag"})
    engine.call("rename_asset", asset="Flag", name="Banner")
    shows(RED)
    assert engine.call("get_lights")["output"]["entities"] == ["media_player.*"]
    # Whoever may only read can ask for this, and must not see an upload by it.
    assert preview(engine, effect="logo", controls={"logo": "Banner"}).getpixel((9, 9)) == BLUE
    engine.call("set_light", controls={"logo": "Film"})
    for color in (GREEN, WHITE, GREEN):
        shows(color)
    assert "used by" in refusal(engine, "delete_asset", asset="Film")["message"]
    engine.call("delete_asset", asset="Film", force=True)
    shows(BLUE)
    assert not problems(engine)
    assert_no_thread_waits_on_the_wall_clock(engine)
    engine.call("set_color", color="red")
    for _ in range(12):  # The tab, and then the browser, wait to be ended as idle.
        assert_no_thread_waits_on_the_wall_clock(engine)


def decoded(reply):
    return Image.open(io.BytesIO(base64.b64decode(reply["data"]))).convert("RGB")


def any_lit(pixels):
    return set(pixels) != {BLACK}


def test_a_face_is_drawn_at_the_display_s_size_over_the_lighting(engine):
    face = """<title>Badge</title><meta name="hypercolor-version" content="1">
        <meta category="display"><meta data-sources="lighting, media">
        <meta property="source" type="sensor" default="sensor.washer">
        <meta property="tint" type="color" default="#ff0000">
        <div id="faceContainer" style="position: fixed"></div><script>
        const { safeArea: area, shape } = hypercolor.display, { style } = faceContainer;
        Object.assign(style, { left: area.x, top: area.y, width: area.width, height: area.height });
        (function update() {
          const knows = shape === "round" && engine.lighting.dominantColors[0] === "#0000ff" &&
            engine.media.track === "Ebb" && engine.media.durationMs === 9000 &&
            engine.getSensorValue(source).value === 3 && !("sensor.other" in engine.sensors);
          style.background = knows ? tint : "#fff";
          requestAnimationFrame(update);
        })();
        </script>"""
    config = {"width": 200, "height": 200, "circular": True}
    engine.call("add_device", driver="virtual_display", name="LCD", config=config)
    engine.call("set_color", color="#0000ff")
    song = {"state": "playing", "attributes": {"media_title": "Ebb", "media_duration": 9}}
    washer = {"state": "3", "value": 3}
    entities = {"media_player.*": song, "sensor.washer": washer, "sensor.other": washer}
    engine.call("set_entities", entities=entities)
    install(engine, "badge.html", face)
    tried = engine.call("get_display_picture", device="LCD", effect_id="badge")
    assert decoded(tried).getpixel((100, 100)) == pytest.approx(RED, abs=8)
    engine.call("set_display_face", device="LCD", effect_id="badge")

    def row():
        picture = preview(engine, device="LCD")
        return [picture.getpixel((x, 100)) for x in (28, 29, 169, 170)]

    wait_until(lambda: row() == [BLUE, RED, RED, BLUE], PATIENCE_S)
    engine.call("set_display_face", device="LCD", effect_id="badge", controls={"tint": "#00ff00"})
    wait_until(lambda: row() == [BLUE, GREEN, GREEN, BLUE], PATIENCE_S)


def test_a_page_reaches_neither_the_network_nor_a_file(engine, desk, tmp_path):
    secret = tmp_path / "secret.js"
    secret.write_text("window.leaked = true")
    with Site() as site:
        url, file = site.url, secret.as_uri()
        call = f"""const peer = new (window.RTCPeerConnection ?? webkitRTCPeerConnection)({{ iceServers: [
            {{ urls: 'stun:127.0.0.1:{site.udp_port}' }},
            {{ urls: 'turn:127.0.0.1:{site.port}?transport=tcp', username: 'a', credential: 'b' }},
          ] }}); peer.createDataChannel('x'); peer.setLocalDescription()"""
        tries = [
            *(f"fetch('{to}').then(() => window.leaked = true)" for to in (url, file)),
            f"const xhr = new XMLHttpRequest(); xhr.open('GET', '{url}'); xhr.send()",
            f"new WebSocket('ws://127.0.0.1:{site.port}')",
            f"new EventSource('{url}')",
            f"navigator.sendBeacon('{url}', 'x')",
            f"new Image().src = '{url}'",
            f"new Worker(URL.createObjectURL(new Blob([`fetch('{url}')`])))",
            call,
            f"add('iframe', {{}}).contentWindow.eval(`{call}`)",
            f"add('iframe', {{ sandbox: 'allow-scripts', srcdoc: `<script>{call}<\\/script>` }})",
            *(
                f"add('{tag}', {{ src: '{to}' }})"
                for tag in ("iframe", "script")
                for to in (url, file)
            ),
            *(
                f"add('link', {{ rel: '{rel}', href: 'http://localhost:{site.port}' }})"
                for rel in ("dns-prefetch", "preconnect", "prefetch", "stylesheet")
            ),
            f"open('{url}')",
            "add('a', { href: 'data:,x', download: 'fetched.txt' }).click()",
            f"add('form', {{ action: '{url}' }}).submit()",
            "alert('x')",
            f"location = '{file}'",
            f"location = '{url}'",
            "location.reload()",
        ]
        once = f"""const add = (tag, how) => document.body.appendChild(Object.assign(document.createElement(tag), how));
            const tries = [{", ".join(f"() => {{ {each} }}" for each in tries)}]; let waited = 0;"""
        each = """try { tries.shift()?.() } catch {}
            fill(window.leaked ? "#f00" : tries.length || waited++ < 90 ? "#00f" : "#0f0")"""
        show(engine, "nosy", page("Nosy", each, once=once))
        desk.wait_for_color(GREEN, PATIENCE_S)
        assert (site.connections, site.has_datagram) == (0, False)
    home = home_of(browser_processes(engine))
    assert not list(home.rglob("fetched*"))
    assert re.search(r"effects/nosy.html: .*(pages get no network|fetch)", problems(engine))


def test_a_page_that_hangs_or_crashes_is_stopped_and_named_and_others_go_on(engine, add_strip):
    desk, shelf, _ = map(add_strip, ("Desk", "Shelf", "Floor"))
    engine.call("set_color", color="#0000ff")
    show(engine, "sound", page("Sound", "fill(`rgb(0 255 ${engine.frame % 200})`)"), "Desk")
    show(
        engine,
        "stuck",
        page("Stuck", 'fill("#f00"); while (engine.time > 2 && engine.frame > 9);'),
        "Shelf",
    )
    greedy = "for (const heap = []; ; ) heap.push(new Array(1e7).fill(1.5))"
    show(engine, "greedy", page("Greedy", greedy), "Floor")
    desk.wait_for(any_lit, PATIENCE_S)
    keeper = browser_processes(engine)[0]
    wait_until(lambda: problems(engine).count("switched off") == 2, PATIENCE_S)
    assert re.search(r"effects/stuck.html: [^;]*it hung", problems(engine))
    assert re.search(r"effects/greedy.html: [^;]*out of memory", problems(engine))
    shelf.wait_for_color(BLACK)
    before = desk.pixels
    desk.wait_for(lambda pixels: pixels != before and pixels[0][1] == 255)
    assert keeper.is_running()
    assert "it hung" in refusal(engine, "set_effect", query="stuck")["message"]

    install(engine, "stuck.html", page("Stuck", 'fill("#0f0"); nothing()'), overwrite=True)
    shelf.wait_for_color(GREEN, PATIENCE_S)
    assert re.search(r"effects/stuck.html: line \d+: .*nothing is not defined", problems(engine))


def test_a_killed_browser_is_replaced_and_a_killed_engine_leaves_none_behind(engine, desk):
    head = '<meta property="hangs" type="boolean" default="0">'
    show(
        engine,
        "moody",
        page("Moody", "fill(`rgb(255 0 ${engine.frame % 200})`); while (hangs);", head=head),
    )
    desk.wait_for(any_lit, PATIENCE_S)
    keeper, browser, *_ = browser_processes(engine)
    browser.kill()
    wait_until(lambda: has_ended(keeper), PATIENCE_S)
    wait_until(lambda: len({each[0] for each in desk.next_frames(20)}) > 3, PATIENCE_S)
    assert not problems(engine)

    engine.call("set_light", controls={"hangs": True})
    engine.call("save_scene", name="Hanging")
    wait_until(lambda: len({each[0] for each in desk.next_frames(20)}) == 1, PATIENCE_S)
    processes = browser_processes(engine)
    home = home_of(processes)
    engine.kill()
    wait_until(lambda: all(map(has_ended, processes)) and not home.exists(), PATIENCE_S)

    engine.start()
    assert engine.call("get_status")["effect"]["id"] == "moody"
    engine.call("set_color", color="#00ff00")
    desk.wait_for_color(GREEN)


@pytest.mark.long
def test_an_endless_shader_is_blamed_and_not_the_page_that_it_holds_up(engine, desk, shelf):
    show(engine, "calm", shader("Calm", "color = vec4(0, 1, fract(n / 200.), 1);"), "Desk")
    desk.wait_for(any_lit, PATIENCE_S)
    endless = "float x = 0.; while (n > 9. && x < n) x = sin(x + gl_FragCoord.x); color = vec4(1, x, 0, 1);"
    show(engine, "endless", shader("Endless", endless), "Shelf")
    wait_until(lambda: "effects/endless.html" in problems(engine), PATIENCE_S)
    wait_until(lambda: len({each[0] for each in desk.next_frames(20)}) > 3, PATIENCE_S)
    assert "calm" not in problems(engine)


@pytest.mark.long
def test_a_page_that_hangs_as_it_loads_is_stopped(engine):
    install(engine, "never.html", page("Never", once="while (true);"))
    assert "it hung" in refusal(engine, "get_preview", effect="never")["message"]
    wait_until(lambda: not browser_processes(engine), PATIENCE_S)


@pytest.mark.long
def test_the_page_past_the_limit_is_left_out_and_the_others_show(engine, desk):
    install(engine, "dim.html", page("Dim", 'fill("#00f")'))
    engine.call("set_effect", query="dim")
    for _ in range(8):
        engine.call("add_layer", zone="Primary", effect="dim", blend="add")
    wait_until(lambda: "at most 8 pages" in problems(engine), PATIENCE_S)
    desk.wait_for_color(BLUE, PATIENCE_S)
    assert "switched off" not in problems(engine)

    install(engine, "late.html", page("Late", 'fill("#f00")'))
    layers = engine.call("get_scene")["zones"][0]["layers"]
    engine.call("add_layer", zone="Primary", effect="late", blend="add")
    wait_until(lambda: "late failed: at most 8" in problems(engine), PATIENCE_S)
    desk.wait_for_color(BLUE, PATIENCE_S)
    for layer in layers[:2]:
        engine.call("remove_layer", zone="Primary", layer=layer["id"])
    desk.wait_for_color((255, 0, 255), PATIENCE_S)
    wait_until(lambda: "at most 8" not in problems(engine), PATIENCE_S)


@pytest.mark.long
def test_pages_that_began_for_a_preview_leave_room_for_other_previews(tmp_path):
    (tmp_path / "red.html").write_text(page("Red"))
    red = read_html(tmp_path / "red.html").page
    *showing, tried = (Run(red, lambda image: image) for _ in range(3))

    def ask(run, *, waits):
        return run.latest(Ask(Frame(time.monotonic()), {}), waits=waits)

    for run in showing:
        ask(run, waits=True)
        ask(run, waits=False)
    with ThreadPoolExecutor() as pool:
        trial = pool.submit(ask, tried, waits=True)
        wait_until(lambda: all(ask(run, waits=False) for run in showing) and trial.done(), 30)
    assert trial.result().getpixel((9, 9)) == RED
    for run in showing:
        run.close()


@pytest.mark.long
def test_a_slow_page_gets_a_still_thumbnail(engine):
    slow = "for (const end = performance.now() + 200; performance.now() < end; ); fill(`rgb(255 0 ${engine.frame})`)"
    install(engine, "slow.html", page("Slow", slow))
    picture = Image.open(
        io.BytesIO(base64.b64decode(engine.call("get_thumbnail", effect="slow")["data"]))
    )
    assert picture.n_frames == 1
    assert picture.getpixel((9, 9))[0] > 240


def test_a_face_s_rate_is_a_setting_of_its_display(engine, add_strip):
    matrix = add_strip("Panel", 16 * 16, rows=16)
    colors = '({15: "#f00", 30: "#0f0", 60: "#00f"})[hypercolor.display.targetFps]'
    install(engine, "rate.html", page("Rate", f"fill({colors})", head='<meta category="display">'))
    engine.call("update_device", device="Panel", settings={"as_display": True})
    engine.call("set_display_face", device="Panel", effect_id="rate")
    matrix.wait_for_color(GREEN, PATIENCE_S)
    engine.call("update_device", device="Panel", settings={"face_fps": 60})
    matrix.wait_for_color(BLUE, PATIENCE_S)
    too_slow = {"device": "Panel", "settings": {"face_fps": 14}}
    assert blamed(engine, "update_device", **too_slow) == "settings.face_fps"
