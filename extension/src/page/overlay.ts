// Marks drawn over a page, which leave the page itself as it is.

export const ACCENT = "#4f46e5";

/** Shows what `draw` gives, afresh as the page moves, until the signal. */
export function showOverlay(draw: () => HTMLElement[], signal: AbortSignal): void {
  const layer = document.createElement("div");
  layer.popover = "manual";
  layer.style.cssText = "all:initial;position:fixed;inset:0;pointer-events:none";
  const redraw = () => layer.replaceChildren(...draw());
  document.documentElement.append(layer);
  layer.showPopover();
  redraw();
  for (const type of ["scroll", "resize"])
    addEventListener(type, redraw, { capture: true, signal });
  signal.addEventListener("abort", () => layer.remove());
}

export function box(css: string, text = ""): HTMLElement {
  const element = document.createElement("div");
  element.style.cssText = `all:initial;position:absolute;pointer-events:none;font:600 13px/20px system-ui;color:#fff;${css}`;
  element.textContent = text;
  return element;
}

export function outlineOf(element: Element, css = ""): HTMLElement {
  const { left, top, width, height } = element.getBoundingClientRect();
  return box(
    `left:${left}px;top:${top}px;width:${width}px;height:${height}px;outline:2px solid ${ACCENT};outline-offset:1px;border-radius:4px;${css}`,
  );
}
