// Narrowing a search to the row, form or section that the user named.
import type { Scope } from "../../common/contracts";
import { best, EQUIVALENT, fold, isWholeNameIn, likenessTo, PART } from "../../common/likeness";
import { atPosition } from "../../common/position";
import { closest, holds, inPageOrder, isShown, outwards, parentOf } from "../dom";
import { ariaLabels, captionText } from "./captions";
import { CONTROL, DIALOG, FORM, HEADING, ROW } from "./kinds";
import { Scan } from "./scan";

export const REGIONS: Record<Scope["kind"], string> = {
  row: ROW,
  section: "section, fieldset, details, [role=region]",
  form: FORM,
  dialog: DIALOG,
  table: "table, [role=grid], [role=table]",
  header: "header, [role=banner], #header, .header",
  footer: "footer, [role=contentinfo], #footer, .footer",
  navigation: "nav, [role=navigation], [role=menu], [role=menubar], .nav, .menu",
  sidebar: "aside, [role=complementary], [id*=sidebar], [class*=sidebar]",
};
const LONGEST_BANNER = 1_500;
const TITLE = `${HEADING}, legend, caption, summary, dt`;
const NAMING_ATTRIBUTES = ["aria-label", "title", "name", "id", "src"];

/**
 * The rows that a scope names, if it is such a one. The rest of the page then need not be
 * searched.
 */
export function rowsNamed({ kind, name, position }: Scope): Element[] | undefined {
  if (kind !== "row" || !name || position) return undefined;
  const rows = anchorsFor(name, kind, new Scan([name])).map((anchor) => closest(anchor, ROW));
  return rows.length && rows.every((row) => !!row) ? rows : undefined;
}

export function inScope(elements: Element[], scope: Scope, scan: Scan): Set<Element> {
  const { kind, name, position } = scope;
  if (!name) return new Set(inRegion(elements, scope, scan));
  const groups = anchorsFor(name, kind, scan)
    .map((anchor) => (kind === "row" ? beside(anchor, elements) : under(anchor, elements, scan)))
    .filter((group) => group.length);
  if (groups.length) return new Set(position ? atPosition(groups, position) : groups.flat());
  if (kind === "dialog") return new Set(inDialogAbout(name, elements, scan));
  // A frame can be named by its title or its host.
  const isNamed =
    window !== top &&
    [document.title, location.host].some((text) => likenessTo(name)(text) >= PART);
  return new Set(isNamed && kind !== "row" ? elements : []);
}

function inRegion(elements: Element[], { kind, position }: Scope, scan: Scan): Element[] {
  let regions = scan.all(REGIONS[kind]).filter(isShown).sort(inPageOrder);
  if (kind === "form" && !regions.length) return elements;
  if (kind === "row") {
    // Rows are counted as they are seen, whether or not each has the element.
    const lists = new Set(elements.map((element) => closest(element, ROW)?.parentElement));
    const isHeadings = (row: Element) =>
      row.matches(":has(> th, > [role=columnheader]):not(:has(> td))") ||
      (row.matches("tr:first-child:has(> td > :is(b, strong):only-child)") &&
        !elements.some((one) => holds(row, one)));
    regions = regions.filter((row) => lists.has(row.parentElement) && !isHeadings(row));
  }
  const chosen = new Set(position ? [atPosition(regions, position)] : regions);
  return elements.filter((element) => [...outwards(element)].some((at) => chosen.has(at)));
}

/**
 * Only the best-named count, so that a near name never stands in for one that lacks the element.
 */
function anchorsFor(name: string, kind: Scope["kind"], scan: Scan): Element[] {
  const likeness = likenessTo(name);
  const scores = new Map<Element, number>();
  const note = (element: Element, texts: string[], bonus: number) => {
    const fit = (text: string) =>
      kind !== "row" || likeness(text) >= EQUIVALENT
        ? likeness(text)
        : isWholeNameIn(text, name)
          ? PART
          : 0;
    const score = Math.max(0, ...texts.map(fit));
    if (score >= PART - 10 && isShown(element))
      scores.set(element, Math.max(score + bonus, scores.get(element) ?? 0));
  };
  for (const holder of scan.saying(name)) {
    const title = closest(holder, TITLE);
    if (kind !== "row" && !title && closest(holder, `${CONTROL}, label`)) continue;
    const whole = title ?? closest(holder, "td, th");
    const isInline = getComputedStyle(holder).display === "inline";
    const line = isInline ? parentOf(holder) : null;
    const texts = [holder, whole, line].flatMap((at) =>
      at && at.childElementCount < 20 ? [captionText(at)] : [],
    );
    note(title ?? holder, texts, kind !== "row" && title ? 40 : 0);
  }
  if (kind === "row") {
    for (const box of scan.tagged.filter((one) => one.matches(`:is(${ROW}) input[type=text]`)))
      note(box, [(box as HTMLInputElement).value], 0);
  } else {
    for (const region of scan.marked(name, NAMING_ATTRIBUTES)) {
      if (!region.matches(`iframe, ${Object.values(REGIONS)}`)) continue;
      const host =
        region instanceof HTMLIFrameElement && URL.canParse(region.src)
          ? new URL(region.src).host
          : "";
      note(region, [...ariaLabels(region), region.getAttribute("title") ?? "", host], 40);
      if (likeness(region.getAttribute("id") || (region.getAttribute("name") ?? "")) >= EQUIVALENT)
        note(region, [name], -20);
    }
  }
  const fittest = (anchors: Iterable<Element>) =>
    best(anchors, (anchor) => scores.get(anchor) ?? 0)[0];
  // A row is known by its first cell, so a better match in another column makes a choice of two.
  const leading = [...scores.keys()].filter(
    (anchor) => kind === "row" && closest(anchor, "td:first-child, th"),
  );
  return [...new Set([...fittest(scores.keys()), ...fittest(leading)])].sort(inPageOrder);
}

/** A form's `children` is its field of that name, if it has one. */
function childrenOf(box: Element | null): Element[] {
  return Array.from(box?.childNodes ?? []).filter((node) => node instanceof Element);
}

function areAlike(one: Element, other: Element): boolean {
  return (
    one !== other && one.localName === other.localName && one.classList[0] === other.classList[0]
  );
}

/** Those in the smallest box around the anchor that has any, short of reaching into another row. */
function beside(anchor: Element, elements: Element[]): Element[] {
  let inner: Element | undefined;
  for (const box of outwards(anchor)) {
    const inside = elements.filter((element) => holds(box, element));
    if (box.matches(ROW)) return inside;
    if (inside.length) {
      const isRepeated = childrenOf(box.parentElement).some((other) => areAlike(box, other));
      const twins = childrenOf(box).filter((other) => inner && areAlike(inner, other));
      const isList = twins.some(
        (twin) =>
          inside.some((one) => holds(twin, one)) &&
          captionText(twin) !==
            inside
              .filter((one) => holds(twin, one))
              .map(captionText)
              .join(" "),
      );
      return isList && !(isRepeated && inner === anchor) ? [] : inside;
    }
    inner = box;
  }
  return [];
}

/** Those in a named region, or after a heading and before the next of its rank. */
function under(anchor: Element, elements: Element[], scan: Scan): Element[] {
  if (anchor.matches(`iframe, ${Object.values(REGIONS)}`) && !anchor.matches(ROW)) {
    return elements.filter((element) => holds(anchor, element));
  }
  const rank = (heading: Element) =>
    Number(heading.ariaLevel ?? heading.localName.match(/\d/)?.[0] ?? 7);
  const next = anchor.matches(HEADING)
    ? scan
        .all(HEADING)
        .sort(inPageOrder)
        .find(
          (other) =>
            inPageOrder(anchor, other) < 0 && rank(other) <= rank(anchor) && isShown(other),
        )
    : undefined;
  const following = elements.filter(
    (one) => inPageOrder(anchor, one) <= 0 && (!next || inPageOrder(one, next) < 0),
  );
  if (!anchor.matches(TITLE)) return beside(anchor, following);
  for (const box of outwards(anchor)) {
    const inside = following.filter((element) => holds(box, element));
    if (inside.length) return inside;
    if (box.matches(`${REGIONS.section}, ${FORM}, ${DIALOG}, table, article`)) {
      // A dialog's or a card's buttons may stand before its heading.
      return box.matches(`${DIALOG}, article`)
        ? elements.filter((element) => holds(box, element))
        : [];
    }
  }
  return [];
}

/** People call a dialog or a banner by what it is about, which is seldom its title. */
function inDialogAbout(name: string, elements: Element[], scan: Scan): Element[] {
  const dialogs = scan.all(DIALOG).filter(isShown);
  const isAbout = (box: Element) =>
    fold(`${box.getAttribute("id") ?? ""} ${box.className} ${box.textContent}`).includes(
      fold(name),
    );
  const isMeant = (box: Element) =>
    dialogs.includes(box)
      ? dialogs.length === 1 || isAbout(box)
      : !box.matches("body, html, main") && box.textContent.length < LONGEST_BANNER && isAbout(box);
  return elements.filter((element) => [...outwards(element)].some(isMeant));
}
