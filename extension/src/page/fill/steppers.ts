// Sliders and spin buttons that pages build for themselves, which the arrow keys move.
import { focus, strike } from "../act/input";
import { nextTask } from "../changes";
import { type Filled, type Filling, inWords, refusal } from "./filled";

const MOST_PRESSES = 2_000;

export async function stepTo(filling: Filling): Promise<Filled> {
  const { element, entry } = filling;
  const wanted = Number.parseFloat(entry.text);
  if (Number.isNaN(wanted)) throw refusal(filling, `needs a number, and not ${inWords(entry)}`);
  const gap = () => wanted - Number(element.ariaValueNow);
  const [up, down] =
    element.role === "slider" && element.ariaOrientation !== "vertical"
      ? ["ArrowRight", "ArrowLeft"]
      : ["ArrowUp", "ArrowDown"];
  focus(element);
  for (let presses = 0; gap() !== 0; presses++) {
    const before = gap();
    strike(element, before > 0 ? up : down);
    await nextTask();
    const isStuck = gap() === before || gap() * before < 0 || presses > MOST_PRESSES;
    if (isStuck)
      throw refusal(
        filling,
        `cannot be set to ${inWords(entry)}; it stops at ${element.ariaValueNow}`,
      );
  }
  return { shown: entry.text, stillHolds: () => gap() === 0 };
}
