// The controls around a list, or on the whole page. The server picks out the pager among them.
import type { Control, ControlGroup, Surroundings } from "../../common/contracts";
import { findAll, findIn, holds, isShown, outwards, parentOf } from "../dom";
import { refOf } from "../refs";
import { BUTTON, isDisabled, LINK } from "../resolve/kinds";
import { oneLine } from "../text";
import { destinationOf } from "./cells";
import { GRID } from "./grids";
import type { List } from "./list";

const PLAIN = `${BUTTON}, ${LINK}`;
const SCRIPTED =
  "[onclick], [class*=next i], [class*=more i], [id*=next i], [id*=more i], [class*=pag i] > :is(li, span, div)";
const CURRENT =
  "[aria-current]:not([aria-current=false]), [aria-selected=true], [class*=current i], [class*=active i], [class*=selected i]";
const LOOKS_DISABLED = /(^|[\s_-])(disabled|inactive|unavailable)(\s|$)/i;
const MARKS = [
  "class",
  "id",
  "rel",
  "name",
  "part",
  "data-testid",
  "data-icon",
  "data-page",
  "aria-label",
  "role",
];
const LONGEST_LABEL = 60;
const LONGEST_GROUP = 400;
const MOST_CONTROLS = 3_000;
const MARKED_LEVELS = 4;
const CAPTION_LEVELS = 4;

interface Region {
  element: Element;
  distance: number;
  isBefore: boolean;
}

export function readControls(): Surroundings {
  const page = { element: document.documentElement, distance: 0, isBefore: false };
  return { url: location.href, groups: groupsIn([page]) };
}

export function surveyList(list: List): Surroundings {
  const [first, last] = list.ends();
  const regions = [...beside(last, list, false), ...beside(first, list, true)];
  regions.sort((one, other) => one.distance - other.distance);
  const near = regions.filter(({ distance }) => distance <= CAPTION_LEVELS);
  return {
    url: location.href,
    groups: groupsIn(regions),
    captions: near.map(({ element }) => spacedText(element)).filter((text) => /\d/.test(text)),
    is_windowed: list.isWindowed(),
    has_rows_below: list.hasRowsBelow(),
  };
}

/** All that stands on one side of a row, as far as another table, which may have its own pager. */
function beside(row: Element, { root }: List, isBefore: boolean): Region[] {
  const step = isBefore ? "previousElementSibling" : "nextElementSibling";
  const isAnother = (element: Element) =>
    [element, ...element.querySelectorAll(`table, ${GRID}`)].some(
      (one) => one.matches(`table:has(th):has(td), ${GRID}`) && isShown(one),
    );
  const regions: Region[] = [];
  let distance = 0;
  for (const at of outwards(row)) {
    const isOutside = holds(at, root);
    if (isOutside) distance++;
    const level: Region[] = [];
    for (let element = at[step]; element; element = element[step]) {
      if (isOutside && isAnother(element)) return isBefore ? regions : [...regions, ...level];
      // The headings' own controls sort, and recycled rows stand in any order.
      if (!element.matches("thead, [role=row], script, style"))
        level.push({ element, distance, isBefore });
    }
    regions.push(...level);
  }
  return regions;
}

function groupsIn(regions: Region[]): ControlGroup[] {
  const groups = new Map<Element, Control[]>();
  let room = MOST_CONTROLS;
  for (const { element: region, distance, isBefore } of regions) {
    const wanted = `${PLAIN}, ${SCRIPTED}, link[rel~=next]`;
    for (const element of [
      ...(region.matches(wanted) ? [region] : []),
      ...findIn(region, wanted),
    ]) {
      const text = spacedText(element, LONGEST_LABEL);
      if (!isControl(element) || (!text && element.textContent.trim()) || room-- <= 0) continue;
      const wrappers = wrappersOf(element);
      const holder = parentOf(wrappers.at(-1) ?? element) ?? element;
      const parts = [...wrappers.slice(0, 2), ...findAll("*", element).slice(0, 3)];
      const control: Control = [
        refOf(element),
        element instanceof HTMLInputElement && element.type !== "image" ? element.value : text,
        labelOf([element, ...parts]),
        destinationOf(element),
        [element, ...parts].map(marksOf).join(" "),
        [element, ...wrappers.slice(0, 2)].some(looksDisabled),
        distance,
        isBefore,
      ];
      groups
        .set(holder, groups.get(holder) ?? [])
        .get(holder)
        ?.push(control);
    }
  }
  return [...groups].map(([holder, controls]): ControlGroup => {
    const text = spacedText(holder);
    const current =
      text &&
      findIn(holder, CURRENT)
        .map((one) => spacedText(one))
        .find((said) => /\d/.test(said));
    const around = [...outwards(holder)]
      .slice(0, MARKED_LEVELS)
      .filter((at) => !at.matches("body, html"));
    return [
      controls,
      text,
      around.map((at) => `${at.localName} ${marksOf(at)}`).join(" "),
      current || "",
    ];
  });
}

function isControl(element: Element): boolean {
  if (element instanceof HTMLLinkElement) return true;
  if (!isShown(element) || element.matches("summary")) return false;
  if (element.matches(PLAIN)) return !element.querySelector(PLAIN);
  // What only a script makes clickable is told by the pointer that it shows.
  return (
    !element.querySelector(PLAIN) &&
    !element.parentElement?.closest(PLAIN) &&
    (element.matches("[onclick]") ||
      getComputedStyle(element).cursor === "pointer" ||
      looksDisabled(element))
  );
}

/** The elements that hold this one and nothing else, from the inside. */
function wrappersOf(element: Element): Element[] {
  const wrappers = [];
  for (const at of outwards(parentOf(element))) {
    if (
      at === document.body ||
      at.childElementCount > 1 ||
      at.textContent.trim().length > element.textContent.trim().length
    )
      break;
    wrappers.push(at);
  }
  return wrappers;
}

function looksDisabled(element: Element): boolean {
  return (
    isDisabled(element) ||
    element.hasAttribute("disabled") ||
    // A utility class such as `disabled:opacity-50` only says how it would look.
    LOOKS_DISABLED.test(element.getAttribute("class") ?? "") ||
    (element.matches(PLAIN) &&
      getComputedStyle(element).pointerEvents === "none" &&
      !document.querySelector(":modal, [aria-modal=true]"))
  );
}

function labelOf(parts: Element[]): string {
  const labels = parts.flatMap((part) =>
    ["aria-label", "title", "alt"].map((name) => part.getAttribute(name)),
  );
  return oneLine(labels.find(Boolean) ?? "").slice(0, LONGEST_LABEL * 2);
}

function marksOf(element: Element): string {
  const picture =
    element instanceof HTMLImageElement
      ? element.src.slice(-LONGEST_LABEL).replace(/.*\//, "")
      : "";
  const marks = MARKS.map((name) =>
    element.getAttribute(name)?.replace(/^/, name === "rel" ? "rel " : ""),
  );
  return [...marks, picture].filter(Boolean).join(" ").slice(0, LONGEST_GROUP);
}

/** Its texts, kept apart. Nothing if they are longer than the limit. */
function spacedText(element: Element, limit = LONGEST_GROUP): string {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let all = "";
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const [said, holder] = [oneLine(text.nodeValue ?? ""), text.parentElement];
    if (!said || !holder || holder.matches("option, script, style") || !holder.checkVisibility())
      continue;
    all += `${all && " "}${said}`;
    if (all.length > limit) return "";
  }
  return all;
}
