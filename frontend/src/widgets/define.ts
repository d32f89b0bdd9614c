/** As Lit's `customElement`, but a page that still has an older bundle keeps its elements. */
export function define(name: string) {
  return (element: CustomElementConstructor): void => {
    if (!customElements.get(name)) customElements.define(name, element);
  };
}
