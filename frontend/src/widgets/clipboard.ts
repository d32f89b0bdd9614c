import { toast } from "./messages";

/** Copies text. `navigator.clipboard` would not do: a page on plain HTTP does not have it. */
export function copy(event: Event, text: string): void {
  const button = event.currentTarget as HTMLElement;
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  area.style.cssText = "position: fixed; top: 0; opacity: 0";
  button.after(area);
  area.select();
  const isCopied = document.execCommand("copy");
  area.remove();
  button.focus();
  toast(button, isCopied ? "Copied" : new Error("The browser did not allow copying."));
}
