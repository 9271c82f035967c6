// Lets the user point at the one that they meant, among matches that are equally good.
import { holds } from "../dom";
import { faceOf } from "../resolve/fields";
import { surveyed } from "./survey";

const ACCENT = "#4f46e5";
const SWALLOWED = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];

let pointing: AbortController | undefined;

export function point(first: number): Promise<number | null> {
  stopPointing();
  pointing = new AbortController();
  const { signal } = pointing;
  const { promise, resolve } = Promise.withResolvers<number | null>();
  const faces = surveyed.matches.map(({ element }) => faceOf(element) ?? element);
  faces[0]?.scrollIntoView({ block: "nearest", behavior: "instant" });

  const layer = document.createElement("div");
  layer.popover = "manual";
  layer.style.cssText = "all:initial;position:fixed;inset:0;pointer-events:none";
  const draw = () =>
    layer.replaceChildren(
      ...faces.map((face, at) => ring(face, first + at)),
      ...(window === top ? [banner()] : []),
    );
  document.documentElement.append(layer);
  layer.showPopover();
  draw();

  const during = { capture: true, signal };
  for (const type of ["scroll", "resize"]) addEventListener(type, draw, during);
  // The user's click only chooses. The run makes the real one, after any approval that it needs.
  for (const type of SWALLOWED) {
    addEventListener(
      type,
      (event) => {
        event.preventDefault();
        event.stopImmediatePropagation();
        const { clientX: x, clientY: y } = event as MouseEvent;
        const at = faces.findIndex((face) => {
          const box = face.getBoundingClientRect();
          return (
            holds(face, event.target as Element) ||
            (x >= box.left && x <= box.right && y >= box.top && y <= box.bottom)
          );
        });
        if (type === "click" && event.isTrusted && at >= 0) resolve(first + at);
      },
      during,
    );
  }
  addEventListener(
    "keydown",
    ({ key, isTrusted }) => {
      if (key === "Escape") resolve(null);
      else if (isTrusted && faces[Number(key) - first]) resolve(Number(key));
    },
    during,
  );
  signal.addEventListener("abort", () => {
    layer.remove();
    resolve(null);
  });
  return promise;
}

export function stopPointing(): void {
  pointing?.abort();
}

function box(css: string, text = ""): HTMLElement {
  const element = document.createElement("div");
  element.style.cssText = `all:initial;position:absolute;pointer-events:none;font:600 13px/20px system-ui;color:#fff;${css}`;
  element.textContent = text;
  return element;
}

function ring(face: Element, number: number): HTMLElement {
  const { left, top, width, height } = face.getBoundingClientRect();
  const outline = box(
    `left:${left}px;top:${top}px;width:${width}px;height:${height}px;outline:2px solid ${ACCENT};outline-offset:1px;border-radius:4px`,
  );
  outline.append(
    box(
      `left:calc(100% + 6px);top:calc(50% - 10px);padding:0 6px;border-radius:10px;background:${ACCENT}`,
      `${number}`,
    ),
  );
  return outline;
}

function banner(): HTMLElement {
  const css = `left:50%;bottom:24px;translate:-50%;padding:8px 16px;border-radius:18px;background:${ACCENT}`;
  return box(css, "Click the one you mean, or press Esc");
}
