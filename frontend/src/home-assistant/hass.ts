/** The parts of Home Assistant's frontend that we use. */

export interface HassSocket {
  readonly connected: boolean;
  sendMessagePromise<T>(message: object): Promise<T>;
  subscribeMessage<T>(
    callback: (event: T) => void,
    message: object,
    options?: { resubscribe: boolean },
  ): Promise<() => Promise<void>>;
  addEventListener(type: "ready" | "disconnected", listener: () => void): void;
  removeEventListener(type: "ready" | "disconnected", listener: () => void): void;
}

export interface Hass {
  connection: HassSocket;
  dockedSidebar: "docked" | "always_hidden" | "auto";
  kioskMode?: boolean;
  themes: { darkMode: boolean };
}
