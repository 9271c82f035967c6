// Text put before what a box holds, such as a signature or a quoted thread, which stays as it is.
import { focus, insert, noteEdit } from "../act/input";
import { until } from "../changes";
import { focused, holds } from "../dom";
import { visibleText } from "../text";
import { bare, DRAWING_MS, paste, selectionChange } from "./editor";
import { type Filled, type Filling, inWords, refusal } from "./filled";

export async function prepend(filling: Filling): Promise<Filled> {
  const { element, entry } = filling;
  const box =
    element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement ? element : null;
  const held = () => box?.value ?? visibleText(element);
  const wanted = entry.text + held();
  if (box && box.maxLength >= 0 && wanted.length > box.maxLength)
    throw refusal(filling, `takes at most ${box.maxLength} characters`);
  focus(element);
  if (!holds(element, focused() ?? document.activeElement))
    throw refusal(filling, "would not take the cursor");
  if (box) box.setSelectionRange(0, 0);
  else {
    const moved = selectionChange();
    getSelection()?.collapse(element, 0);
    await moved;
  }
  if (box || paste(element, entry.text)) insert(element, entry.text);
  noteEdit(element);
  const stillHolds = () => bare(held()) === bare(wanted);
  if (await until(stillHolds, DRAWING_MS)) return { shown: entry.text, stillHolds };
  throw refusal(filling, `did not keep ${inWords(entry)} before its own text`);
}
