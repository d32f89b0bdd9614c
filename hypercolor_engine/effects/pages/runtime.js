// What a page finds when it starts. The engine calls `step` for each frame, in place of the browser.
(setup) => {
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) delete window[name];
  if (window !== top) return;

  const BINS = 200, BANDS = 24, NOTES = 12, CELLS = 28 * 20;
  const SIGNALRGB_SENSORS = {
    cpu_temperature: "cpu_temp", gpu_temperature: "gpu_temp", memory_load: "ram_used",
  };
  const realNow = performance.now.bind(performance);
  const bytesOf = (text) => Uint8Array.from(atob(text), (each) => each.charCodeAt(0));
  const normalised = (label) => String(label).trim().toLowerCase().replace(/[^a-z0-9]/g, "_");

  const audio = {
    freq: new Int8Array(BINS), frequency: new Float32Array(BINS),
    melBands: new Float32Array(BANDS), chromagram: new Float32Array(NOTES),
  };
  Object.assign(audio, {
    frequencyRaw: audio.freq, frequencyWeighted: audio.frequency, melBandsNormalized: audio.melBands,
  });
  const zone = {
    width: 28, height: 20, imagedata: new Uint8ClampedArray(160 * 100 * 4),
    hue: new Int16Array(CELLS), saturation: new Int8Array(CELLS), lightness: new Int8Array(CELLS),
  };
  const engine = {
    width: setup.width, height: setup.height, time: 0, deltaTime: 0, frame: 0, audio, zone,
    vision: Object.fromEntries(setup.meters.map((name) => [name, 0])),
    sensors: {}, sensorList: [],
    getSensorValue(label) {
      const key = normalised(label);
      const found = [label, key, SIGNALRGB_SENSORS[key]].find((k) => Object.hasOwn(engine.sensors, k));
      return engine.sensors[found] ?? { value: 0, min: 0, max: 100, unit: "%" };
    },
    media: {
      available: false, playing: false, track: "", artist: "", album: "", artDataUrl: null,
      positionMs: 0, durationMs: 0, player: "",
    },
    net: { rxBps: 0, txBps: 0, iface: "" },
    lighting: { sceneName: null, effectNames: [], dominantColors: [] },
    // Pages are never told of keys or clicks.
    keyboard: {
      keys: {}, recent: [], events: [],
      isKeyDown: () => false, wasKeyPressed: () => false, consumePressedKeys: () => [],
    },
    mouse: { x: 0, y: 0, down: false, buttons: {}, events: [], isDown: () => false },
  };
  Object.assign(window, { engine, showNotification() {} });
  // Pages made with the Hypercolor SDK then use their embedded fonts, and ask for no others.
  window.__hypercolorCaptureMode = true;
  if (setup.display) window.hypercolor = { display: setup.display };

  // The window is minimized to spare the painting, but the page must not take that for a pause.
  Object.defineProperties(document, { hidden: { value: false }, visibilityState: { value: "visible" } });
  addEventListener("visibilitychange", (event) => event.stopImmediatePropagation(), true);

  let complaint = null;
  const complain = (text) => { complaint ??= String(text).replace(/[^ -~]/g, "?").slice(0, 200); };
  addEventListener("error", (event) => complain(`line ${event.lineno}: ${event.message}`));
  addEventListener("unhandledrejection", (event) => complain(event.reason));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => {
    const address = blockedURI.replace(`${location.origin}/`, "").replace(/\/\/[^/]*@|\?.*/g, "");
    complain(`it asked for ${address}, and pages get no network or files`);
  });
  const attempt = (callback, ...values) => {
    try {
      if (typeof callback === "function") callback(...values);
    } catch (error) {
      reportError(error);
    }
  };

  let waiting = new Map(), due = new Map(), requests = 0;
  window.requestAnimationFrame = window.webkitRequestAnimationFrame = (callback) => {
    waiting.set(++requests, callback);
    return requests;
  };
  window.cancelAnimationFrame = window.webkitCancelAnimationFrame = (id) => {
    waiting.delete(id);
    due.delete(id);
  };
  // The clock follows the engine's, but goes on within a frame, for pages that wait on it.
  let skew = -realNow(), latest = 0;
  performance.now = () => (latest = Math.max(latest, realNow() + skew));

  function animate(time) {
    Object.assign(engine, { time, deltaTime: time - engine.time, frame: engine.frame + 1 });
    skew = time * 1000 - realNow();
    [due, waiting] = [waiting, new Map()];
    for (const callback of due.values()) attempt(callback, time * 1000);
  }

  // A WebGL canvas must keep its picture, since a page may draw from a timer.
  const contexts = new WeakMap(), { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const kept = /webgl/.test(kind) ? { ...options, preserveDrawingBuffer: true } : options;
    const context = getContext.call(this, kind, kept);
    if (context) contexts.set(this, context);
    return context;
  };

  // Returns the canvas that is the whole picture, or null if the browser must paint the page.
  function soleCanvas() {
    const drawn = [...document.querySelectorAll("canvas")].filter(
      (each) => contexts.has(each) && each.width && each.height && each.checkVisibility(),
    );
    return drawn.length === 1 ? drawn[0] : null;
  }

  const pad = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  let before = new Uint32Array();

  function changedPixels(canvas, [width, height]) {
    if (pad.canvas.width !== width) Object.assign(pad.canvas, { width, height });
    const behind = ["#000"];
    for (let each = canvas; each; each = each.parentElement) {
      behind.splice(1, 0, getComputedStyle(each).backgroundColor);
    }
    pad.filter = "none";
    for (pad.fillStyle of behind.filter((color) => color !== "rgba(0, 0, 0, 0)")) {
      pad.fillRect(0, 0, width, height);
    }
    const style = getComputedStyle(canvas);
    pad.filter = style.filter;
    pad.imageSmoothingQuality = canvas.width > 2 * width ? "medium" : "low";
    pad.drawImage(canvas, 0, 0, width, height);
    const { buffer } = pad.getImageData(0, 0, width, height).data;
    const now = new Uint32Array(buffer);
    let same = 0;
    while (same < now.length && now[same] === before[same]) same++;
    if (same === now.length && same === before.length) return null;
    before = now;
    const bytes = new Uint8Array(buffer);
    return bytes.toBase64?.() ?? btoa(Array.from(bytes, (each) => String.fromCharCode(each)).join(""));
  }

  function take({ sound, screen, facts, controls }) {
    if (sound) {
      const { bands, ...levels } = sound, bytes = bytesOf(bands);
      Object.assign(audio, levels);
      audio.freq.set(bytes.subarray(0, BINS).map((each) => each >> 1));
      const shares = Float32Array.from(bytes, (each) => each / 255);
      audio.frequency.set(shares.subarray(0, BINS));
      audio.melBands.set(shares.subarray(BINS, BINS + BANDS));
      audio.chromagram.set(shares.subarray(BINS + BANDS));
    }
    if (screen) {
      const { image, ...cells } = screen;
      for (const key in cells) zone[key].set(cells[key]);
      zone.imagedata.set(bytesOf(image));
    }
    Object.assign(engine, facts);
    // `Reflect.set` passes over a name that cannot be written, such as `top`.
    for (const key in controls) if (key !== "location") Reflect.set(window, key, controls[key]);
  }

  let isStarted = false;

  function step(frame) {
    if (!isStarted) {
      frame.controls = { ...setup.controls, ...frame.controls };
      // Its layer may have run for hours, which must not be one long frame.
      engine.time = Math.max(frame.time - 1 / 60, 0);
    }
    take(frame);
    for (const key in frame.controls) attempt(window[`on${key}Changed`]);
    if (frame.controls) window.__hypercolorControlsDirty = true;
    if (!isStarted) attempt(window.onEngineReady);
    isStarted = true;
    for (const [x, y] of frame.taps ?? []) attempt(window.onCanvasTapped, x, y);

    const from = engine.time, began = realNow();
    for (let turn = 1; turn < frame.turns && realNow() - began < 8; turn++) {
      animate(from + ((frame.time - from) * turn) / frame.turns);
    }
    animate(frame.time);

    const canvas = frame.size && soleCanvas();
    if (!canvas) before = new Uint32Array();
    return {
      pixels: canvas ? changedPixels(canvas, frame.size) : null,
      hasCanvas: Boolean(canvas),
      isLost: Boolean(canvas && contexts.get(canvas).isContextLost?.()),
      isAnimating: waiting.size > 0,
      complaint,
    };
  }

  take(setup);
  Object.defineProperty(window, "__hypercolorStep", { value: step });
}
