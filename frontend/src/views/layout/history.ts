const MOST_STEPS = 200;

export interface Step {
  undo(): void;
  redo(): void;
  /** Steps with the same key, one straight after another, are undone as one. */
  key?: unknown;
}

/** Undo and redo. */
export class History {
  private done: Step[] = [];
  private undone: Step[] = [];
  private openKey: unknown;

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** Does a step, and keeps it. */
  run(step: Step): void {
    const earlier = this.isOpen(step.key) ? this.done.pop() : undefined;
    this.done = [...this.done.slice(-MOST_STEPS), { ...step, undo: (earlier ?? step).undo }];
    this.undone = [];
    this.openKey = step.key;
    step.redo();
  }

  isOpen(key: unknown): boolean {
    return key !== undefined && key === this.openKey;
  }

  /** Lets no later step join the last. */
  close(): void {
    this.openKey = undefined;
  }

  /** Takes back the step that has this key and is still going on, as if it had never been. */
  cancel(key: unknown): void {
    if (this.isOpen(key)) this.done.pop()?.undo();
    this.close();
  }

  undo(): void {
    this.pass(this.done, this.undone)?.undo();
  }

  redo(): void {
    this.pass(this.undone, this.done)?.redo();
  }

  private pass(from: Step[], to: Step[]): Step | undefined {
    const step = from.pop();
    if (step) to.push(step);
    this.close();
    return step;
  }
}
