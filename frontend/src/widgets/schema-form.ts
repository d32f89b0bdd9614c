import { css, html, LitElement, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import type { Json, JsonSchema } from "../engine/types";
import { shared } from "../styles/shared";
import { define } from "./define";
import "./select";
import "./switch";
import "./text-field";
import { titleOf } from "./text";

const SECRET = /password|token|secret|key$/;

/** A form for an object's JSON Schema. `set` gets the whole object, without its empty fields. */
@define("hc-schema-form")
export class SchemaForm extends LitElement {
  @property({ attribute: false }) schema: JsonSchema = {};
  @property({ attribute: false }) value: Json = {};
  @property({ attribute: false }) set?: (value: Json) => unknown;

  private change(key: string, entry: unknown): unknown {
    const entries = Object.entries({ ...this.value, [key]: entry });
    this.value = Object.fromEntries(entries.filter(([, each]) => each !== undefined));
    return this.set?.(this.value);
  }

  protected override render() {
    return Object.entries(this.schema.properties ?? {}).map(([key, schema]) =>
      this.renderField(key, schema),
    );
  }

  private renderField(key: string, schema: JsonSchema): TemplateResult {
    const value = this.value[key];
    const label = titleOf(key);
    const hint = schema.description ?? "";
    const set = (entry: unknown) => this.change(key, entry);
    if (schema.properties) {
      return html`<h3>${label}</h3>
        <hc-schema-form .schema=${schema} .value=${value ?? {}} .set=${set}></hc-schema-form>`;
    }
    if (schema.type === "boolean") {
      return html`<hc-switch label=${label} hint=${hint} .value=${value ?? schema.default} .set=${set}></hc-switch>`;
    }
    if (schema.enum) {
      const options = schema.enum.map((each) => ({ value: `${each}`, label: titleOf(`${each}`) }));
      return html`<hc-select label=${label} hint=${hint} .options=${options} .value=${toText(value ?? schema.default)}
        .set=${(text: string) => set(schema.enum?.find((each) => `${each}` === text))}></hc-select>`;
    }
    const isOptional = !this.schema.required?.includes(key);
    const type = isNumeric(schema) ? "number" : SECRET.test(key) ? "password" : "text";
    return html`<hc-text label=${label} hint=${hint} type=${type} .min=${schema.minimum} .max=${schema.maximum}
      placeholder=${toText(schema.default) || (isOptional ? "Optional" : "")} .value=${toText(value)}
      .set=${(text: string) => set(fromText(text, schema))}></hc-text>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: flex; flex-direction: column; gap: 14px; }
      hc-schema-form { padding-left: 14px; border-left: 2px solid var(--hc-line); }
    `,
  ];
}

function isNumeric(schema: JsonSchema): boolean {
  return schema.type === "number" || schema.type === "integer";
}

function toText(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (typeof value !== "object") return String(value);
  const isPlainList = Array.isArray(value) && value.every((each) => typeof each !== "object");
  return isPlainList ? value.join(", ") : JSON.stringify(value);
}

/** Text that does not fit its type is passed on as it is, for the engine to say what is wrong. */
function fromText(text: string, schema: JsonSchema): unknown {
  const trimmed = text.trim();
  if (!trimmed) return undefined;
  if (schema.type === "string") return trimmed;
  if (isNumeric(schema)) return Number.isNaN(Number(trimmed)) ? trimmed : Number(trimmed);
  if (schema.type === "array" && !trimmed.startsWith("[")) {
    return trimmed.split(",").map((item) => fromText(item, schema.items ?? {}));
  }
  try {
    return JSON.parse(trimmed);
  } catch {
    return trimmed;
  }
}
