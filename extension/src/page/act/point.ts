// Lets the user point at the one that they meant, among matches that are equally good.
import { holds } from "../dom";
import { ACCENT, box, outlineOf, showOverlay } from "../overlay";
import { faceOf } from "../resolve/fields";
import { surveyed } from "./survey";

const SWALLOWED = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];

let pointing: AbortController | undefined;

export function point(first: number): Promise<number | null> {
  stopPointing();
  pointing = new AbortController();
  const { signal } = pointing;
  const { promise, resolve } = Promise.withResolvers<number | null>();
  const faces = surveyed.matches.map(({ element }) => faceOf(element) ?? element);
  faces[0]?.scrollIntoView({ block: "nearest", behavior: "instant" });

  showOverlay(
    () => [
      ...faces.map((face, at) => ring(face, first + at)),
      ...(window === top ? [banner()] : []),
    ],
    signal,
  );

  const during = { capture: true, signal };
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
  signal.addEventListener("abort", () => resolve(null));
  return promise;
}

export function stopPointing(): void {
  pointing?.abort();
}

function ring(face: Element, number: number): HTMLElement {
  const outline = outlineOf(face);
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
