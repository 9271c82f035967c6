// Sliders and spin buttons that pages build for themselves, which the arrow keys move.
import { focus, strike } from "../act/input";
import { nextTask } from "../changes";
import { findIn, outwards } from "../dom";
import { type Filled, type Filling, inWords, refusal } from "./filled";

const MOST_PRESSES = 2_000;
const NUMBER = /-?\d+(\.\d+)?/;

export async function stepTo(filling: Filling): Promise<Filled> {
  const { element, entry } = filling;
  const wanted = Number.parseFloat(entry.text);
  if (Number.isNaN(wanted)) throw refusal(filling, `needs a number, and not ${inWords(entry)}`);
  const isUpright = element.role === "spinbutton" || element.ariaOrientation === "vertical";
  const press = (direction: number) => {
    strike(
      element,
      isUpright
        ? direction > 0
          ? "ArrowUp"
          : "ArrowDown"
        : direction > 0
          ? "ArrowRight"
          : "ArrowLeft",
    );
    return nextTask();
  };
  focus(element);
  const read = element.ariaValueNow
    ? () => Number(element.ariaValueNow)
    : await readout(filling, press);
  for (let presses = 0; read() !== wanted; presses++) {
    const gap = wanted - read();
    await press(gap);
    const left = wanted - read();
    if (left === gap || left * gap < 0 || presses > MOST_PRESSES) {
      throw refusal(filling, `cannot be set to ${inWords(entry)}; it stops at ${read()}`);
    }
  }
  return { shown: entry.text, stillHolds: () => read() === wanted };
}

/** A slider that does not state its value shows it nearby, in the number that moves with it. */
async function readout(
  filling: Filling,
  press: (direction: number) => Promise<unknown>,
): Promise<() => number> {
  const around = [...outwards(filling.element)].slice(0, 4).at(-1) ?? filling.element;
  const numberIn = (one: Element) =>
    Number(
      ((one as HTMLInputElement).value || one.textContent)
        .replace(/,(?=\d{3})/g, "")
        .match(NUMBER)?.[0],
    );
  const shown = findIn(around, "*").filter(
    (one) => !one.firstElementChild && !Number.isNaN(numberIn(one)),
  );
  for (const direction of [1, -1]) {
    const before = shown.map(numberIn);
    await press(direction);
    const moved = shown.find((one, at) => (numberIn(one) - (before[at] ?? 0)) * direction > 0);
    if (moved) return () => numberIn(moved);
  }
  throw refusal(filling, "does not show its value");
}
