// Briefly labelled things that can be clicked. The server picks out the pager among them.
import type { Control, ControlGroup } from "../../common/contracts";
import { findAll, findIn, holds, isShown, outwards, parentOf } from "../dom";
import { elementOf, refOf } from "../refs";
import { BUTTON, isDisabled, LINK } from "../resolve/kinds";
import { oneLine } from "../text";
import { destinationOf } from "./cells";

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
const BARE_LEVELS = 3;
const MOST_BARE = 60;

export interface Region {
  element: Element;
  distance: number;
  isBefore: boolean;
  isBeyondAnother: boolean;
}

/** What also holds the list itself says nothing of the controls. */
export function groupsIn(regions: Region[], list?: Element): ControlGroup[] {
  const groups = new Map<Element, Control[]>();
  const add = (holder: Element, control: Control) =>
    groups
      .set(holder, groups.get(holder) ?? [])
      .get(holder)
      ?.push(control);
  let room = MOST_CONTROLS;
  for (const region of regions) {
    for (const element of candidatesIn(region)) {
      const text = spacedText(element, LONGEST_LABEL);
      const isPicker = element instanceof HTMLSelectElement;
      if (!isShown(element) && !(element instanceof HTMLLinkElement)) continue;
      if ((!text && !isPicker && element.textContent.trim()) || !isControl(element) || room-- <= 0)
        continue;
      if (!isPicker)
        add(
          parentOf(wrappersOf(element).at(-1) ?? element) ?? element,
          controlOf(element, text, region),
        );
      else if (element.options[0]?.text.trim() === "1" && element.options[1]?.text.trim() === "2")
        for (const option of Array.from(element.options).slice(
          Math.max(element.selectedIndex - 1, 0),
          element.selectedIndex + 2,
        ))
          add(element, controlOf(option, option.text, region));
    }
  }
  return [...groups].map(([holder, controls]): ControlGroup => {
    const around = [...outwards(holder)]
      .slice(0, MARKED_LEVELS)
      .filter((at) => !at.matches("body, html") && !(list && holds(at, list)));
    const isPicker = holder instanceof HTMLSelectElement;
    const text = spacedText(isPicker ? (parentOf(holder) ?? holder) : holder);
    const current = isPicker
      ? holder.selectedOptions[0]?.text
      : text && currentIn(holder, controls);
    return [
      controls,
      text,
      around.map((at) => `${at.localName} ${marksOf(at)}`).join(" "),
      current || "",
    ];
  });
}

/** Close to a list, any bare word may be one that a script listens to. */
function candidatesIn({ element: region, distance }: Region): Element[] {
  const isSmall =
    distance > 0 && distance <= BARE_LEVELS && region.getElementsByTagName("*").length < MOST_BARE;
  const wanted = `${PLAIN}, ${SCRIPTED}, select, link[rel~=next]${isSmall ? ", :is(div, span):not(:has(div, span))" : ""}`;
  return [...(region.matches(wanted) ? [region] : []), ...findIn(region, wanted)];
}

function controlOf(
  element: Element,
  text: string,
  { distance, isBefore, isBeyondAnother }: Region,
): Control {
  const wrappers = wrappersOf(element).slice(0, 2);
  const parts = [element, ...wrappers, ...findAll("*", element).slice(0, 3)];
  const isClickable =
    element.matches(`${PLAIN}, link, option, [onclick]`) ||
    getComputedStyle(element).cursor === "pointer";
  return [
    refOf(element),
    element instanceof HTMLInputElement && element.type !== "image" ? element.value : text,
    labelOf(parts),
    destinationOf(element),
    parts.map(marksOf).join(" "),
    [element, ...wrappers].some(looksDisabled),
    distance,
    isBefore,
    isBeyondAnother || !isClickable,
  ];
}

/** The number that is marked as chosen, or else the one whose colours are unlike the others'. */
function currentIn(holder: Element, controls: Control[]): string | undefined {
  const marked = findIn(holder, CURRENT)
    .map((one) => spacedText(one))
    .find((said) => /\d/.test(said));
  const numbers = controls.filter(([, text]) => /^\d+$/.test(text));
  if (marked || numbers.length < 3) return marked;
  const looks = numbers.map(([ref]) => {
    const { color, backgroundColor, fontWeight } = getComputedStyle(elementOf(ref) ?? holder);
    return `${color} ${backgroundColor} ${fontWeight}`;
  });
  const odd = numbers.filter((_, at) => looks.filter((look) => look === looks[at]).length === 1);
  return odd.length === 1 ? odd[0]?.[1] : undefined;
}

function isControl(element: Element): boolean {
  if (element.matches("summary") || element.querySelector(`${PLAIN}, select`)) return false;
  return element.matches(`${PLAIN}, link, select`) || !element.parentElement?.closest(PLAIN);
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
    getComputedStyle(element).cursor === "not-allowed" ||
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
    element.getAttribute(name)?.replace(/^/, /^r/.test(name) ? `${name} ` : ""),
  );
  return [...marks, picture].filter(Boolean).join(" ").slice(0, LONGEST_GROUP);
}

/** Its texts, kept apart. Nothing if they are longer than the limit. */
export function spacedText(element: Element, limit = LONGEST_GROUP): string {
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
