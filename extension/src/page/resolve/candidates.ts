// The elements that could be meant, for each purpose, with all that each is called.
import type { Target } from "../../common/contracts";
import type { Query } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { quoted } from "../../common/wording";
import { closest, holds, isInSight, isShown, outwards, parentOf } from "../dom";
import { captionText, sectionOf, wrappersOf } from "./captions";
import { controlNames, controlsSaying, iconsNamed, listItems } from "./controls";
import { type FormField, faceOf, findFields, type Name, namesOf } from "./fields";
import { findGroups } from "./groups";
import * as kinds from "./kinds";
import { labelled, type Scan } from "./scan";
import { REGIONS } from "./scopes";

export interface Candidate extends FormField {
  names: Name[];
  /** It is here only because it may be called by the whole description. */
  isOfAnyKind?: boolean;
}

const ASKS_FOR_A_DROP = /\bdrop ?(zone|area|target|here|files?|your|an?|it|them|or)?\b/i;
const MAY_OPEN_A_LIST =
  ":is(button, a, [role=button])[aria-expanded], [class~=select], [class*=-select i], [class*=dropdown i]";

/** Unless it `isThorough`, it leaves out what is slow to find and could match only weakly. */
export function candidates(
  { target, purpose }: Query,
  scan: Scan,
  isThorough: boolean,
): Candidate[] {
  const { name, selector } = target;
  if (selector) return controls(selected(selector, scan));
  switch (purpose) {
    case "field": {
      const fields = findFields(scan, `${kinds.FIELD}, ${kinds.OPENER}`);
      const singles = fields.filter(
        ({ element }) => !element.matches(name ? kinds.RADIO : kinds.CHECKABLE),
      );
      const others = isThorough ? named(unmarkedDropdowns(scan), scan, 15) : [];
      return [...named([...singles, ...(name ? findGroups(fields, scan) : [])], scan), ...others];
    }
    case "switch":
      return named(findFields(scan, kinds.CHECKABLE), scan);
    case "option":
      return options(name ?? "", scan);
    case "file":
      return fileTakers(name, scan);
    default:
      return name
        ? clickables(name, target, scan, isThorough, purpose === "click")
        : ofKind(target, scan);
  }
}

function dearer(names: Name[], penalty: number): Name[] {
  return names.map(([text, cost]) => [text, cost + penalty]);
}

function named(fields: FormField[], scan: Scan, penalty = 0): Candidate[] {
  return fields.map((field) => ({ ...field, names: dearer(namesOf(field, scan), penalty) }));
}

function controls(elements: Element[]): Candidate[] {
  return elements.map((element) => ({ element, names: controlNames(element) }));
}

function ofKind({ role, literal, within }: Target, scan: Scan): Candidate[] {
  if (!role)
    return scan
      .all(within ? REGIONS[within.kind] : "body")
      .map((element) => ({ element, names: [] }));
  const literally = literal
    ? controlsSaying(literal, scan).map((one) => ({ ...one, isOfAnyKind: true }))
    : [];
  if (role === "item") return [...controls(listItems(scan)), ...literally];
  const selector = kinds.SELECTORS[role];
  return [
    ...(kinds.isFieldRole(role)
      ? named(findFields(scan, selector), scan)
      : controls(scan.all(selector))),
    ...literally,
  ];
}

function clickables(
  name: string,
  { literal, role }: Target,
  scan: Scan,
  isThorough: boolean,
  withIcons: boolean,
): Candidate[] {
  const isField = kinds.isFieldRole(role);
  return [
    ...[name, literal].flatMap((words) => (words ? controlsSaying(words, scan) : [])),
    ...(isThorough ? controls(scan.all(kinds.CONTROL)) : []),
    ...(isThorough && withIcons ? iconsNamed(name, scan) : []),
    ...(isThorough || isField ? named(findFields(scan), scan, isField ? 0 : 6) : []),
  ];
}

function options(name: string, scan: Scan): Candidate[] {
  const inLists = findFields(scan, "select").flatMap((field) =>
    Array.from(
      ((field.native ?? field.element) as HTMLSelectElement).options,
      ({ label }): Candidate => ({ ...field, names: [[label, 1]] }),
    ),
  );
  const others = controlsSaying(name, scan).map(({ element, names }) => ({
    element,
    names: dearer(names, element.matches(kinds.OPTION) ? 0 : 10),
  }));
  return [...named(findFields(scan, kinds.CHECKABLE), scan), ...inLists, ...others];
}

/** Something to click that holds no field, and that only its markup suggests is a dropdown. */
export function unmarkedDropdowns(scan: Scan): FormField[] {
  const found = new Set(
    scan
      .all(MAY_OPEN_A_LIST)
      .filter(
        (one) =>
          (one.matches("[aria-expanded]") || getComputedStyle(one).cursor === "pointer") &&
          !one.querySelector(`${kinds.FIELD}, [aria-expanded]`) &&
          !closest(parentOf(one), kinds.DROPDOWN) &&
          isInSight(one),
      ),
  );
  return [...found]
    .filter((one) => ![...outwards(parentOf(one))].some((at) => found.has(at)))
    .map((element) => ({ element }));
}

/** A button is no field, unless it drops a list down and has a field's label. */
export function passesForAField(dropdown: Element): boolean {
  if (!dropdown.matches(kinds.CONTROL)) return true;
  if (!dropdown.matches(kinds.TOGGLE)) return false;
  if ((dropdown as HTMLButtonElement).labels?.length) return true;
  const led = [...outwards(dropdown)].slice(0, 3).find((part) => part.previousElementSibling);
  const label = led?.previousElementSibling;
  return label instanceof HTMLLabelElement && !labelled(label);
}

function selected(selector: string, scan: Scan): Element[] {
  try {
    return scan.all(selector);
  } catch {
    throw new StepError("unavailable", `${quoted(selector)} is not a valid CSS selector.`);
  }
}

/** File inputs, which are usually hidden behind a button, and zones that ask for a drop. */
export function fileTakers(name: string | null | undefined, scan: Scan): Candidate[] {
  const inputs = scan
    .all(kinds.FILE_FIELD)
    .filter((input) => faceOf(input, scan) || isShown(parentOf(input) ?? input))
    .map((element) => {
      const boxes = wrappersOf(element).filter(
        (box) => box.querySelectorAll(kinds.FILE_FIELD).length === 1,
      );
      return {
        element,
        boxes,
        names: [...namesOf({ element }, scan), ...boxes.map((box): Name => [captionText(box), 8])],
      };
    });
  if (!name && inputs.length) return inputs;
  const wordsOn = (zone: Element) =>
    `${captionText(zone)} ${zone.className} ${zone.id} ${zone.ariaLabel}`.replace(
      /drop.?down/gi,
      "",
    );
  const hasInput = (zone: Element) =>
    inputs.some(
      ({ element, boxes }) =>
        holds(zone, element) || boxes.slice(0, 2).some((box) => holds(box, zone)),
    );
  const zones = [...scan.saying("drop"), ...scan.marked("drop", ["class", "id", "aria-label"])]
    .filter((zone) => ASKS_FOR_A_DROP.test(wordsOn(zone)) && isInSight(zone) && !hasInput(zone))
    .map(
      (element): Candidate => ({
        element,
        names: [[captionText(element), 8], ...namesOf({ element }, scan), [sectionOf(element), 10]],
      }),
    );
  return [...inputs, ...zones];
}
