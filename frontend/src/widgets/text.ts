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

/** Turns seconds into their largest unit, such as "3 hours". */
export function duration(seconds: number): string {
  const units = { day: 86400, hour: 3600, minute: 60 };
  const [unit, size] = Object.entries(units).find(([, each]) => seconds >= 2 * each) ?? [
    "second",
    1,
  ];
  return counted(Math.round(seconds / size), unit);
}

/** Joins the parts that are there with dots. */
export function dotted(...parts: unknown[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function byName(a: { name: string }, b: { name: string }): number {
  return NAMES.compare(a.name, b.name);
}

const NAMES = new Intl.Collator(undefined, { numeric: true });
