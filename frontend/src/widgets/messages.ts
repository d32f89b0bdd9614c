/** Toasts and questions, which the `hc-surface` around an element shows. */

export interface Toast {
  text: string;
  isError: boolean;
}

export interface Question {
  heading: string;
  text?: string;
  /** The label of the button that says yes. */
  action: string;
  danger?: boolean;
  /** Asks for a line of text too, by default as long as a name may be. */
  field?: { label: string; value?: string; maxLength?: number };
}

export interface OpenQuestion extends Question {
  answer(text: string | undefined): void;
}

function tell<T>(from: Element, type: string, detail: T): void {
  from.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

export function toast(from: Element, message: string | Error): void {
  const isError = typeof message !== "string";
  tell<Toast>(from, "hc-toast", { text: isError ? message.message : message, isError });
}

/** Resolves to the text that was entered, or to undefined if the user cancels. */
export function promptText(from: Element, question: Question): Promise<string | undefined> {
  return new Promise((answer) => tell<OpenQuestion>(from, "hc-question", { ...question, answer }));
}

export async function confirm(from: Element, question: Question): Promise<boolean> {
  return (await promptText(from, question)) !== undefined;
}

export function confirmDelete(from: Element, name: string, text?: string): Promise<boolean> {
  return confirm(from, { heading: `Delete “${name}”?`, text, action: "Delete", danger: true });
}

/** Asks for a new name for a `kind` of thing, such as "zone". */
export function promptRename(from: Element, kind: string, value: string) {
  const field = { label: "Name", value };
  return promptText(from, { heading: `Rename ${kind}`, action: "Rename", field });
}
