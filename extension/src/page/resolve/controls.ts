// The things that can be clicked, and what each is called.
import { computeAccessibleName } from "dom-accessibility-api";
import { best } from "../../common/likeness";
import { closest, isInSight, outwards, parentOf } from "../dom";
import { captionText } from "./captions";
import type { Name } from "./fields";
import { BUTTON, CONTROL, HEADING, LINK, ROW } from "./kinds";
import { labelled, type Scan } from "./scan";

export interface Control {
  element: Element;
  names: Name[];
}

const NAMING_ATTRIBUTES = ["aria-label", "title", "alt", "value"];
const MARGINS = "nav, header, footer, aside, [role=navigation], [class*=pagina]";
/** Text that shows no sign of being clickable loses to a control that only partly matches. */
const PLAIN_TEXT = 45;

/** What says the name, by its text or an attribute. On a large page this is a small part of it. */
export function controlsSaying(
  name: string,
  scan: Scan,
  fits?: (text: string) => boolean,
): Control[] {
  const found = new Map<Element, Name[]>();
  for (const holder of [...scan.saying(name, fits), ...scan.marked(name, NAMING_ATTRIBUTES)]) {
    const label = closest(holder, "label") as HTMLLabelElement | undefined;
    const control = closest(holder, CONTROL);
    if (
      !control &&
      (holder.matches("input, textarea, select, iframe") || (label && labelled(label)))
    )
      continue;
    const own = [
      captionText(holder),
      ...NAMING_ATTRIBUTES.map((one) => holder.getAttribute(one) ?? ""),
    ];
    if (control) {
      // A card that is one big link is called by any one of its lines.
      const isLine = holder !== control && !getComputedStyle(holder).display.startsWith("inline");
      const names = found.get(control) ?? controlNames(control);
      found.set(control, [...names, ...own.map((text): Name => [text, isLine ? 4 : 22])]);
    } else {
      const style = getComputedStyle(holder);
      const invites = style.cursor === "pointer" || holder.matches("[onclick], [tabindex]");
      const line = style.display === "inline" ? parentOf(holder) : null;
      if (line && line.childElementCount < 5) own.push(captionText(line));
      found.set(
        holder.matches("slot") ? (parentOf(holder) ?? holder) : holder,
        own.map((text): Name => [text, invites ? 3 : PLAIN_TEXT]),
      );
    }
  }
  return Array.from(found, ([element, names]) => ({ element, names }));
}

export function controlNames(element: Element): Name[] {
  const text = element instanceof HTMLInputElement ? element.value : captionText(element);
  const isPlain =
    text && !element.firstElementChild && !element.matches("[aria-label], [aria-labelledby]");
  const spoken = isPlain ? text : computeAccessibleName(element);
  const names: Name[] = [
    [spoken, 0],
    [text, 0],
    [element.getAttribute("title") ?? "", 3],
  ];
  return names.filter(([name]) => name);
}

/** Icons with no label are called by what their markup calls them. */
export function iconsNamed(name: string, scan: Scan): Control[] {
  const attributes = ["class", "id", "src", "data-icon", "data-testid"];
  return scan
    .marked(name, attributes)
    .filter(
      (icon) =>
        !icon.textContent.trim() &&
        !icon.matches("input, textarea, select, iframe") &&
        icon.childElementCount < 4,
    )
    .map((icon) => {
      const control = closest(icon, CONTROL);
      const codes = attributes.flatMap(
        (attribute) => icon.getAttribute(attribute)?.split(/\s+/) ?? [],
      );
      return {
        element: control && !control.textContent.trim() ? control : icon,
        names: codes.map((code): Name => [code, 20]),
      };
    });
}

/** The main link of each result, card or row: the biggest set that are built alike. */
export function listItems(scan: Scan): Element[] {
  const sets = new Map<string, Element[]>();
  for (const link of scan.all(`${LINK}, :is(${ROW}) :is(${BUTTON})`)) {
    if (closest(link, MARGINS)?.closest("article, li") === null || !isInSight(link)) continue;
    const build = [...outwards(link)]
      .slice(0, 4)
      .map((at) => `${at.localName}.${at.classList[0] ?? ""}`)
      .join();
    const set = sets.get(build) ?? [];
    if (set.at(-1)?.parentElement !== link.parentElement || !closest(link, ROW)) set.push(link);
    sets.set(build, set);
  }
  const weight = (link: Element) =>
    Math.min(link.textContent.trim().length, 80) *
    (link.closest(HEADING) || link.querySelector(HEADING) ? 4 : 1);
  const total = (set: Element[]) =>
    set.length < 2
      ? Number(!!closest(set[0] ?? null, `${ROW}, ${HEADING}`)) / 2
      : set.reduce((sum, link) => sum + weight(link), 0);
  return best(sets.values(), total)[0][0] ?? [];
}
