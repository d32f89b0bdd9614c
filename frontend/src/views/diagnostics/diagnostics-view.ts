import {
  mdiAlertCircleOutline,
  mdiAlertOutline,
  mdiCheck,
  mdiChevronRight,
  mdiContentCopy,
} from "@mdi/js";
import { css, html, nothing } from "lit";
import { EngineElement } from "../../engine/element";
import { navigate } from "../../shell/route";
import { panels } from "../../styles/panels";
import { copy } from "../../widgets/clipboard";
import { define } from "../../widgets/define";
import { icon, iconButton } from "../../widgets/icon";
import { caption, tile } from "../../widgets/parts";
import { capitalized, duration, titleOf } from "../../widgets/text";

const REFRESH_MS = 2000;
const DEVICES_NAMED = 8;

interface Check {
  category: string;
  name: string;
  status: "pass" | "warning" | "fail";
  detail: string;
}

interface Report {
  versions: Record<string, string>;
  uptime_seconds: number;
  paused: boolean;
  fps: { target: number; delivered: number };
  checks: Check[];
}

const TITLES: Record<string, string> = {
  render_loop: "Drawing",
  frame_liveness: "Frames",
  led_freshness: "Sending",
  registry: "Devices",
  output_queues: "Connections",
  display_output_encoder: "Displays",
  config_manager: "Storage",
  source_health: "Inputs",
  renderer_memory: "Memory",
  ddp_receiver: "DDP receiver",
};
/** Checks that tell a person nothing while they pass. */
const QUIET = ["daemon_running", "registry", "recent_output_sources", "usb_actor_display_lane"];
const VIEWS: Record<string, string> = { devices: "Devices", input: "Audio" };
const MARKS = {
  pass: tile(mdiCheck, "success"),
  warning: tile(mdiAlertOutline, "warning"),
  fail: tile(mdiAlertCircleOutline, "error"),
};

/** The engine's checks in plain words, and a report to copy. */
@define("hc-diagnostics-view")
export class DiagnosticsView extends EngineElement {
  protected override render() {
    const report = this.ask<Report>("get_report", {}, REFRESH_MS);
    if (!report) return nothing;
    const having = (status: string) => report.checks.filter((check) => check.status === status);
    const problems = [...having("fail"), ...having("warning")];
    const passed = having("pass").filter(({ name }) => !QUIET.includes(name));
    return html`
      <div class="page">
        <header class="row">
          <h1 class="grow">Diagnostics</h1>
          <button @click=${(event: Event) => copy(event, JSON.stringify(report, null, 2))}>${icon(mdiContentCopy)}Copy report</button>
        </header>
        <section class="card list" aria-label="Problems">
          ${problems.length ? problems.map((check) => this.renderCheck(check)) : html`<div class="item">${MARKS.pass}${caption("All is well", "Every check passes.")}</div>`}
        </section>
        ${this.renderFigures(report)}
        <div class="columns">
          <section class="card stack passed"><h2>Working</h2><div class="list">${passed.map((check) => this.renderCheck(check))}</div></section>
          <section class="card stack">
            <h2>Versions</h2>
            <div class="list">${Object.entries(report.versions).map(([name, version]) => html`<div class="item"><span class="grow version">${name}</span><p class="muted">${version}</p></div>`)}</div>
            <p class="small muted">The report holds these, the checks and each device's health. It has no token, key or password, but a problem may name an address or a file.</p>
          </section>
        </div>
      </div>`;
  }

  private renderFigures({ fps, paused, uptime_seconds }: Report) {
    const devices = Object.values(this.lights.devices).filter(({ released }) => !released);
    const figures = [
      [paused ? "Off" : Math.round(fps.delivered), `Frames a second, of at most ${fps.target}`],
      [
        `${devices.filter(({ available }) => available).length} of ${devices.length}`,
        "Devices connected",
      ],
      [devices.reduce((sum, { led_count }) => sum + led_count, 0).toLocaleString(), "LEDs"],
      [duration(uptime_seconds), "Since the engine started"],
    ];
    return html`<div class="pair">${figures.map(([value, label]) => html`<div class="card figure"><b>${value}</b><span class="detail">${label}</span></div>`)}</div>`;
  }

  private renderCheck({ category, name, status, detail }: Check) {
    const view = status !== "pass" && VIEWS[category];
    // A check joins a problem, its remedy and the next problem with semicolons.
    const sentences = detail.split(/; (?![^(]*\))/).map((each) => `${capitalized(each)}.`);
    const more = sentences.length - 2 * DEVICES_NAMED;
    const text = [
      ...sentences.slice(0, 2 * DEVICES_NAMED),
      more > 0 ? "The report has the rest." : "",
    ].join(" ");
    return html`
      <div class="item">
        ${MARKS[status]}${caption(TITLES[name] ?? titleOf(name), text)}
        ${view ? iconButton(mdiChevronRight, `Open ${view}`, () => navigate(view.toLowerCase())) : nothing}
      </div>`;
  }

  static override styles = [
    panels,
    css`
      b { font-size: 24px; font-weight: 650; font-variant-numeric: tabular-nums; }
      .pair { align-items: stretch; }
      [aria-label="Problems"] .detail { font-size: 14px; }
      .passed .emblem { width: 28px; height: 28px; border-radius: 50%; }
      .version { flex: 1 0 auto; }
    `,
  ];
}
