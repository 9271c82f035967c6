// Rich text and code editors. They keep their own model, and all of them take a paste into it.
import { focus, insert, noteEdit, strike, tap } from "../act/input";
import { nextTask, until } from "../changes";
import { focused, holds, outwards } from "../dom";
import { TYPED } from "../resolve/kinds";
import { visibleText } from "../text";
import { type Filled, type Filling, inWords, refusal } from "./filled";

export const DRAWING_MS = 1_500;
const COMMAND_KEY = navigator.userAgent.includes("Macintosh") ? "Meta" : "Control";

export const bare = (text: string) => text.replace(/[\s\ufeff]/g, "");

/** A code editor draws line numbers too, and only the lines that are in view. */
function shows(face: Element, element: Element, text: string): boolean {
  const placeholder =
    face.querySelector("[class*=placeholder i], [data-slate-placeholder]")?.textContent ?? "";
  const drawn = visibleText(face).replace(placeholder, "");
  if (bare(drawn) === bare(text)) return true;
  const isWhole =
    element === face &&
    face.scrollHeight <= face.clientHeight &&
    !element.matches("[data-language], [spellcheck=false]");
  if (isWhole) return false;
  const wanted = bare(text);
  const lines = drawn
    .split("\n")
    .map(bare)
    .filter((line) => line && (wanted === line || !/^\d+$/.test(line)));
  const isScrolled =
    [face, ...face.querySelectorAll("div")].some((box) => box.scrollTop > 0) ||
    text.split("\n").length > 10;
  return (
    lines.join("").replace(/^\d$/, wanted ? "$&" : "") === wanted ||
    (isScrolled && lines.length > 1 && lines.every((line) => wanted.includes(line)))
  );
}

export async function writeInEditor(filling: Filling, face: Element): Promise<Filled> {
  const { element, entry } = filling;
  if (element.matches("[aria-readonly=true], [readonly]")) throw refusal(filling, "is read-only");
  const stillHolds = () => shows(face, element, entry.text);
  for (const isPasted of [true, false]) {
    if (!element.matches(TYPED)) tap(face);
    else focus(element);
    // A body has the cursor whenever nothing in it does.
    const caret = focused() ?? (element === document.body ? element : undefined);
    if (!caret || !holds(face, caret)) throw refusal(filling, "would not take the cursor");
    await selectAll(caret);
    if (!entry.text) strike(caret, "Backspace", () => insert(caret, ""));
    else if (!isPasted || paste(caret, entry.text)) insert(caret, entry.text);
    noteEdit(caret);
    await nextTask();
    if (await until(stillHolds, DRAWING_MS)) return { shown: entry.text, stillHolds };
  }
  throw refusal(filling, `did not keep ${inWords(entry)}`);
}

/** An editor learns of a new selection only from this event. */
export function selectionChange(): Promise<unknown> {
  return new Promise((resolve) => {
    document.addEventListener("selectionchange", resolve, { once: true });
    setTimeout(resolve, 50);
  });
}

async function selectAll(caret: Element): Promise<void> {
  await nextTask();
  const selected = selectionChange();
  strike(caret, "a", () => document.execCommand("selectAll"), [COMMAND_KEY]);
  if ([...outwards(caret)].some((at) => (at as HTMLElement).isContentEditable)) await selected;
  await nextTask();
}

/** True if the editor left it to the browser. */
export function paste(caret: Element, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const init = { bubbles: true, cancelable: true, composed: true };
  return (
    caret.dispatchEvent(new ClipboardEvent("paste", { ...init, clipboardData })) &&
    caret.dispatchEvent(
      new InputEvent("beforeinput", {
        ...init,
        inputType: "insertFromPaste",
        dataTransfer: clipboardData,
      }),
    )
  );
}
