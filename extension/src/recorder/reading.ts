// What a field holds, or else the name of the secret in it.
import type { Changed } from "../common/contracts";
import { findIn, isInSight } from "../page/dom";
import * as kinds from "../page/resolve/kinds";
import { visibleText } from "../page/text";
import { CODE_LINE, codeEditorOf, framesOf, type Known } from "./fields";
import { outbox } from "./outbox";
import { type Print, printsOf, secretNamed } from "./prints";
import { codeBoxes, secretIn } from "./secrets";

const LONGEST_VALUE = 100_000;
const MOST_LINES = 20;

export interface Reading extends Pick<Changed, "value" | "shown" | "secret"> {
  prints?: Print[];
}

export function read(field: Known, isTyped: boolean): Reading {
  const { element, native, names, facts } = field;
  if (facts.kind === "state") return { value: kinds.isChecked(element) };
  if (element.matches(kinds.RADIO)) return { value: (kinds.isChecked(element) && names[0]) || "" };
  const select = [element, native].find((part) => part instanceof HTMLSelectElement);
  const text = textOf(field).slice(0, LONGEST_VALUE);
  const secret =
    element.matches(kinds.TYPED) &&
    (secretNamed(text, outbox.prints) ?? secretIn(element, names, text));
  if (secret) return { secret, prints: printsOf(secret, text) };
  if (select && (select === element || !isTyped))
    return { value: Array.from(select.selectedOptions, ({ label }) => label) };
  return { value: text, shown: isTyped || facts.kind === "lines" ? [] : shownAround(field) };
}

function textOf({ element, facts }: Known): string {
  const boxes = codeBoxes(element);
  if (boxes) return boxes.map(({ value }) => value).join("");
  const lines = codeEditorOf(element)?.querySelectorAll(CODE_LINE);
  if (lines)
    return Array.from(lines, (line) => line.textContent)
      .join("\n")
      .replaceAll("\u00a0", " ");
  if (element.matches("input, textarea")) return (element as HTMLInputElement).value;
  if (facts.kind === "scale") return `${Number(element.ariaValueNow)}`;
  if (facts.kind === "list") return "";
  // Unlike `visibleText`, this keeps a code editor's indents.
  // biome-ignore lint/performance/useDomNodeTextContent: the line breaks are part of the value
  const drawn = (part: Element) => (part as HTMLElement).innerText.replace(/\n$/, "");
  const hint = element.querySelector("[class*=placeholder i], [data-slate-placeholder]");
  const isLines = Array.from(element.childNodes).every(
    (node) => node instanceof Element && !getComputedStyle(node).display.startsWith("inline"),
  );
  const text = isLines ? Array.from(element.children, drawn).join("\n") : drawn(element);
  return text === hint?.textContent ? "" : text.replaceAll("\u00a0", " ").replace(/[\ufeff]/g, "");
}

function shownAround(field: Known): string[] {
  const boxes = [field.element, ...framesOf(field)];
  const closed = boxes.findLast((box) => !findIn(box, kinds.OPTION).some(isInSight));
  const lines = closed ? visibleText(closed).split("\n").filter(Boolean) : [];
  return lines.slice(0, MOST_LINES).map((line) => line.slice(0, 200));
}
