/** Turns `led_count` into "LED count". */
export function titleOf(key: string): string {
  const words = key
    .replace(/_s$/, " (seconds)")
    .replace(/_ms$/, " (milliseconds)")
    .replaceAll("_", " ")
    .replace(/\b(led|id|url|fps|rgbw?|ip|usb|ddp)\b/g, (word) => word.toUpperCase())
    .replace(/\bleds\b/, "LEDs");
  return capitalized(words);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}
