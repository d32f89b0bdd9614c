export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Wraps `send` so that one call is under way at a time, and only the newest value waits. */
export function latestWins<T>(send: (value: T) => unknown): (value: T) => Promise<void> {
  let next: [T] | undefined;
  let running: Promise<void> | undefined;
  const drain = async () => {
    while (next) {
      const [value] = next;
      next = undefined;
      await send(value);
    }
  };
  return (value) => {
    next = [value];
    running ??= drain().finally(() => {
      running = undefined;
    });
    return running;
  };
}
