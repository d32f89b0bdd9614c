import { mdiFlaskOutline, mdiHomeAssistant, mdiLedStripVariant, mdiUsb } from "@mdi/js";
import type { EngineClient } from "../../engine/client";
import type { Json, JsonSchema } from "../../engine/types";

export interface Driver {
  id: string;
  label: string;
  transport: string;
  description: string;
  /** What to press. */
  pairing: string | null;
  risk: string | null;
  lists_at_host: boolean;
  config: JsonSchema;
}

export const TRANSPORTS: Record<string, { title: string; icon: string }> = {
  network: { title: "On the network", icon: mdiLedStripVariant },
  bridge: { title: "Through Home Assistant", icon: mdiHomeAssistant },
  serial: { title: "On a serial port", icon: mdiUsb },
  usb: { title: "On USB", icon: mdiUsb },
  virtual: { title: "Without hardware", icon: mdiFlaskOutline },
};

export function drivers(engine: EngineClient): Driver[] {
  return engine.query<{ drivers: Driver[] }>("list_drivers", {}, "start").value?.drivers ?? [];
}

export function driverById(engine: EngineClient, id: string | undefined): Driver | undefined {
  return drivers(engine).find((driver) => driver.id === id);
}

export function iconOf(engine: EngineClient, driverId: string): string {
  return TRANSPORTS[driverById(engine, driverId)?.transport ?? ""]?.icon ?? mdiLedStripVariant;
}

export function addressOf(config: Json): string {
  return String(config.host ?? config.path ?? config.entity_id ?? config.usb_id ?? "");
}
