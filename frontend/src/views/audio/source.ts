import {
  mdiCheck,
  mdiFileMusicOutline,
  mdiMicrophoneOutline,
  mdiMusicCircleOutline,
  mdiRadioTower,
  mdiSpeakerMultiple,
  mdiVolumeOff,
} from "@mdi/js";
import { css, html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import type { Json, JsonSchema } from "../../engine/types";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import { caption, notice, onEnter, tile } from "../../widgets/parts";
import "../../widgets/schema-form";

interface Source {
  title: string;
  about: string;
  icon: string;
  /** The first is the kind that its form chooses. */
  kinds: string[];
  form?: JsonSchema;
}

interface Inputs {
  inputs: { kind: string; name: string; label: string }[];
  problems: Record<string, string>;
}

const text = (description: string): JsonSchema => ({ type: "string", description });
const PLAYER = { ...text("What the player is called there"), default: "Hypercolor" };
const NONE: Source = {
  title: "Nothing",
  about: "Audio effects show a calm look",
  icon: mdiVolumeOff,
  kinds: ["none"],
};
const SOURCES: Source[] = [
  {
    title: "Music Assistant",
    about: "Join a speaker group, in step with it",
    icon: mdiMusicCircleOutline,
    kinds: ["sendspin"],
    form: {
      properties: {
        name: PLAYER,
        host: text("Only if Music Assistant cannot find the player"),
        port: { type: "integer", default: 8927 },
      },
    },
  },
  {
    title: "Snapcast",
    about: "Join a speaker group as a client",
    icon: mdiSpeakerMultiple,
    kinds: ["snapcast"],
    form: {
      required: ["host"],
      properties: {
        host: text("The Snapcast server"),
        port: { type: "integer", default: 1704 },
        name: PLAYER,
      },
    },
  },
  {
    title: "Microphone or sound card",
    about: "An input, or what the engine's machine plays",
    icon: mdiMicrophoneOutline,
    kinds: ["pulse", "device"],
  },
  {
    title: "Stream",
    about: "Internet radio, or a camera's sound",
    icon: mdiRadioTower,
    kinds: ["url"],
    form: { required: ["url"], properties: { url: text("An HTTP, RTSP or RTMP address") } },
  },
  {
    title: "File",
    about: "Played over and over",
    icon: mdiFileMusicOutline,
    kinds: ["file"],
    form: { required: ["path"], properties: { path: text("On the engine's machine") } },
  },
  NONE,
];

/** The list of audio sources. Nothing is opened before its dialog is answered. */
@define("hc-audio-source")
export class AudioSource extends EngineElement {
  @state() private asking?: Source;
  @state() private answers: Json = {};
  @state() private problem = "";
  @state() private isTrying = false;

  private open(source?: Source): void {
    this.asking = source;
    this.answers = {};
    this.problem = "";
  }

  private async choose(args: Json): Promise<void> {
    this.isTrying = true;
    await this.engine.call("set_audio_source", args).then(
      () => this.open(),
      (error: Error) => (this.problem = error.message),
    );
    this.isTrying = false;
  }

  protected override render() {
    const { kind, name } = this.lights.output.audio;
    const row = (source: Source) => {
      const isChosen = source.kinds.includes(kind);
      const pick = () =>
        source === NONE ? this.act("set_audio_source", { kind: "none" }) : this.open(source);
      return html`
        <button class="entry quiet plain" aria-pressed=${isChosen} @click=${pick}>
          ${tile(source.icon, isChosen ? "accent" : "muted")}${caption(source.title, (isChosen && name !== source.title && name) || source.about)}
          ${isChosen ? html`<span class="accent">${icon(mdiCheck)}</span>` : nothing}
        </button>`;
    };
    return html`
      <section class="card stack"><h2>Source</h2><div class="sources">${SOURCES.map(row)}</div></section>
      ${this.asking ? this.renderDialog(this.asking) : nothing}`;
  }

  private renderDialog({ title, kinds: [kind], form }: Source) {
    const submit = () => this.choose({ kind, ...this.answers });
    return html`
      <hc-dialog heading=${title} @close=${() => this.open()}>
        <div class="stack" @keyup=${onEnter(submit)}>
          ${kind === "sendspin" ? html`<p class="muted">The engine appears in Music Assistant as a player. Add it to the group of your speakers.</p>` : nothing}
          ${form ? html`<hc-schema-form .schema=${form} .value=${this.answers} .set=${(answers: Json) => (this.answers = answers)}></hc-schema-form>` : this.renderInputs()}
          ${notice(this.problem, "error")}
        </div>
        <button slot="actions" @click=${() => this.open()}>Cancel</button>
        <button slot="actions" class="primary" ?hidden=${!form} ?disabled=${this.isTrying} @click=${submit}>${this.isTrying ? "Trying…" : "Listen"}</button>
      </hc-dialog>`;
  }

  private renderInputs() {
    const reply = this.ask<Inputs>("list_audio_inputs", {}, 5000);
    if (!reply) return html`<p class="muted">Looking for inputs…</p>`;
    if (!reply.inputs.length) {
      return [
        html`<p>The engine's machine has no audio input.</p>`,
        Object.values(reply.problems).map((each) => notice(each, "muted")),
      ];
    }
    return reply.inputs.map(
      ({ kind, name, label }) =>
        html`<button class="entry" ?disabled=${this.isTrying} @click=${() => this.choose({ kind, name })}>${caption(label, kind === "pulse" ? "PulseAudio or PipeWire" : "Sound card")}</button>`,
    );
  }

  static override styles = [
    panels,
    css`.sources { display: grid; grid-template-columns: minmax(0, 1fr); margin: 0 -10px -8px; }`,
  ];
}
