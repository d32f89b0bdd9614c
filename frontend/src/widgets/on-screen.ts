import type { ReactiveController, ReactiveElement } from "lit";

/** Tells whether an element can be seen: it is in view, in a tab that is showing. */
export class OnScreen implements ReactiveController {
  private isInView = false;
  private readonly refresh = () => this.host.requestUpdate();
  private readonly observer = new IntersectionObserver((entries) => {
    this.isInView = entries.at(-1)?.isIntersecting ?? false;
    this.refresh();
  });

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  get isSeen(): boolean {
    return this.isInView && !document.hidden;
  }

  hostConnected(): void {
    this.observer.observe(this.host);
    document.addEventListener("visibilitychange", this.refresh);
  }

  hostDisconnected(): void {
    this.isInView = false;
    this.observer.disconnect();
    document.removeEventListener("visibilitychange", this.refresh);
  }
}
