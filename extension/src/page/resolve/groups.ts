// Fields that answer one question between them.
import { closest, findIn, holds, isInSight, isShown, outwards } from "../dom";
import { ariaLabels, captionText, textBeside } from "./captions";
import type { FormField } from "./fields";
import { BUTTON, CHECKBOX, FIELD, RADIO } from "./kinds";
import type { Scan } from "./scan";

const GROUP = "fieldset, [role=radiogroup], [role=group]";

/** Radio buttons, checkboxes, buttons or a date's parts that answer one question. */
export function findGroups(fields: FormField[], scan: Scan): FormField[] {
  const sets = new Map<unknown, Element[]>();
  for (const { element } of fields) {
    const kind = [RADIO, CHECKBOX].findIndex((selector) => element.matches(selector));
    const box = closest(element, GROUP);
    const name = element instanceof HTMLInputElement && kind >= 0 && element.name;
    const isByName = name && (kind === 0 || !box);
    const key = isByName
      ? `${Array.from(document.forms).indexOf(element.form as HTMLFormElement)} ${name}`
      : box;
    if (key) sets.set(key, [...(sets.get(key) ?? []), element]);
  }
  for (const box of [...scan.all("fieldset"), ...scan.fields("[role=radiogroup], [role=group]")]) {
    if (!sets.has(box) && !findIn(box, FIELD).length)
      sets.set(box, findIn(box, BUTTON).filter(isInSight));
  }
  return [...sets.values()]
    .filter((members) => members.length > 1)
    .map((members) => ({ element: around(members), members }));
}

function around(members: Element[]): Element {
  const outer = [...outwards(members[0] ?? null)].find((at) =>
    members.every((one) => holds(at, one)),
  );
  return outer ?? document.body;
}

export function groupNames(element: Element, members: Element[]): string[] {
  const box = closest(element, GROUP);
  const legend = box?.querySelector(":scope > legend");
  const stated = box
    ? [...ariaLabels(box), legend ? captionText(legend) : "", box.getAttribute("label") ?? ""]
    : [];
  const isWhole = box && findIn(box, FIELD).filter(isShown).length <= members.length;
  const first = members[0] ?? element;
  const start = closest(first, "label") ?? first;
  const question = textBeside(start, "previousSibling", 1);
  return (isWhole && stated.some(Boolean) ? stated : [...question, ...stated]).filter(Boolean);
}
