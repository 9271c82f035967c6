// What an element belongs to, even while it has no twin: a row of a list, a titled card, or neither.
import { closest, findIn, holds, parentOf } from "../dom";
import { captionText } from "../resolve/captions";
import {
  CONTROL,
  DIALOG,
  FIELD,
  FILE_FIELD,
  HEADING,
  LINK,
  ROW,
  TAKES_A_VALUE,
} from "../resolve/kinds";
import { isBareAction } from "../resolve/meaning";
import {
  type Cell,
  endsAForm,
  isCard,
  isNameLike,
  needsItsRow,
  type Row,
  siblingsLike,
} from "../resolve/rows";
import { isSoughtAsField } from "../resolve/search";
import { namingCells } from "./row";
import type { Subject } from "./subject";

const MOST_FIELDS = 2;
/** Unlike "card", "row" and "items-center", these are not used to lay a form out. */
const ITEM =
  /(?<!(form|field|accordion|grid|flex).{1,2})(item|tile|result|entry|product)(.(card|row))?(?![\w-])/i;
const LIST = /(?<![a-z])(cards|items|tiles|results|products|entries|list|list-group)(?![\w-])/i;

export type Belonging = "row" | "section" | undefined;

/** Even the only row of a list is named, or the next one to stand there would be taken for it. */
export function belongingOf(subject: Subject, row: Row): Belonging {
  const { element, name = "", role } = subject;
  const { box } = row;
  const cells = namingCells(subject, row);
  if (!cells.length || !needsItsRow(element, name, row)) return undefined;
  const fields = findIn(box, TAKES_A_VALUE).length;
  const isField = isSoughtAsField(role);
  const isOfAForm = isField || (element.matches(CONTROL) && endsAForm(element, box));
  if (isOfAForm && !isField && !fields && isLastLineOfAForm(box)) return undefined;
  if (box.matches("tr, [role=row]")) return "row";
  if (fields > MOST_FIELDS || closest(element, "nav, [role=menu], [role=tablist], [role=listbox]"))
    return undefined;
  if (element.matches(FIELD) && box.matches("section, fieldset")) return undefined;
  if (isOfAForm && box.matches("article") && !siblingsLike(box).length && cells.some(isTitle))
    return "section";
  if (box.matches(ROW) || ITEM.test(classesOf(box)) || LIST.test(classesOf(parentOf(box))))
    return "row";
  if (row.isListed && isAmongRows(subject, box, isOfAForm)) return "row";

  const isCardLike = isCard(box, row.cells) && fields < MOST_FIELDS;
  if (isOfAForm) return isCardLike && cells.some(isTitle) ? "section" : undefined;
  if (!element.matches(CONTROL)) return isCardLike ? "row" : undefined;
  return belongingOfLoneControl(name, box, cells, isCardLike);
}

function isLastLineOfAForm(box: Element): boolean {
  const before = box.previousElementSibling;
  return !!before && !box.nextElementSibling && has(before, TAKES_A_VALUE) && !has(before, CONTROL);
}

/** Its likes offer something to do, and are not the other lines of a form. */
function isAmongRows({ element, role }: Subject, box: Element, isOfAForm: boolean): boolean {
  const othersHave = (kind: string) => siblingsLike(box).some((one) => has(one, kind));
  const isLine = isSoughtAsField(role)
    ? !!(element as HTMLInputElement).labels?.length || othersHave(FIELD)
    : isOfAForm && isOwnForm(box);
  return othersHave(CONTROL) && !isLine;
}

function belongingOfLoneControl(
  name: string,
  box: Element,
  cells: Cell[],
  isCardLike: boolean,
): Belonging {
  const hasFields = has(box, `${TAKES_A_VALUE}, ${FILE_FIELD}`);
  const title = closest(box, DIALOG)?.querySelector(HEADING);
  if (hasFields && title && holds(box, title)) return undefined;
  const next = box.nextElementSibling;
  const isToolbar =
    cells.some(isTitle) && cells.every((cell) => isTitle(cell) || closest(cell.holder, LINK));
  if (isToolbar && next && has(next, ROW)) return "section";
  const isBare = !name || isBareAction(name);
  const names = cells.filter(
    (cell) => isNameLike(cell) && !(hasFields && closest(cell.holder, "label")),
  );
  // "Delete account" says what it is for, so a title and a remark above it are only a section's.
  if (isCardLike && cells.some(isTitle))
    return isBare || cells.length === 1 || !names.every(isTitle) ? "row" : "section";
  return names.length && (isCardLike || (isBare && !hasFields)) ? "row" : undefined;
}

/** The rows of a list ask the same things, where each part of a settings page asks its own. */
export function isOwnForm(box: Element): boolean {
  const asked = (one: Element) => findIn(one, "label").map(captionText).join();
  return (
    box.matches("section, fieldset") ||
    (!box.matches(ROW) && !!asked(box) && !siblingsLike(box).map(asked).includes(asked(box)))
  );
}

function isTitle({ holder }: Cell): boolean {
  return !!closest(holder, HEADING);
}

function has(box: Element, kind: string): boolean {
  return findIn(box, kind).length > 0;
}

function classesOf(box: Element | null): string {
  return box?.getAttribute("class") ?? "";
}
