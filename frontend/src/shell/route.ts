/** The address is `#/view/rest`, which Home Assistant's own router leaves alone. */

export function currentRoute(): { view: string; rest: string } {
  const [, view = "", ...rest] = location.hash.split("/");
  return { view, rest: rest.join("/") };
}

/** Opens a view, such as "devices" or "devices/add". */
export function navigate(path: string): void {
  location.hash = `/${path}`;
}
