// The row or card that an element belongs to, and the texts by which that is known.
import { fold } from "../../common/likeness";
import { closest, drawnChildren, findIn, holds, outwards, parentOf, styleIfDrawn } from "../dom";
import { oneLine } from "../text";
import { captionText } from "./captions";
import {
  BUTTON,
  CONTROL,
  DIALOG,
  FIELD,
  FILE_FIELD,
  FORM,
  HEADING,
  LINK,
  ROW,
  TAKES_A_VALUE,
} from "./kinds";
import { digest } from "./marks";
import { actionsIn, clipped, isBareAction, sameAs } from "./meaning";
import { labelled } from "./scan";

export interface Cell {
  holder: Element;
  text: string;
  /** What a card calls it, where a table would have a column. */
  key?: string;
}

export interface Row {
  box: Element;
  cells: Cell[];
  /** It is marked up as a row, or has others like it. Otherwise it is only what lies nearest. */
  isListed: boolean;
  /** The texts of a smaller box inside it, which might as well be the row. */
  core?: Cell[];
}

const NEVER_A_ROW = `body, main, table, tbody, ul, ol, nav, ${DIALOG}`;
const SAYS_NO_NAME = `${BUTTON}, ${FIELD}, [role=menu], [role=tooltip], svg`;
const PHRASING = "b, i, em, strong, mark, u, span, abbr, bdi, wbr";
const MOST_CELLS = 40;
const CARD = /card|item|tile|result|entry|product|(?<!form.)row/i;
const LIST =
  /(card|item|tile|result|product|row)s|entries|list(?![\w-]*item)|grid(?![\w-]*(item|row))|deck/i;
const KEY_AND_VALUE = /^(\p{L}[\p{L} ]{0,24}): (.+)/u;
const TALLY =
  /\d of \d|^\d[\d,.]* (results?|match(es)?|items?|records?|rows?|selected|characters?)\b/i;
const ENDS_A_FORM =
  /^(save|send|search|next|back|apply|finish|cancel|reset|upload|log in|sign up)$/;
export const SHORT_NAME = 60;
const CARD_DEPTH = 3;
const MOST_SIBLINGS = 4;

/** Its separate texts, without those of its buttons and fields. */
export function cellsOf(box: Element): Cell[] {
  const cells: Cell[] = [];
  const visit = (holder: Element) => {
    if (cells.length > MOST_CELLS || !styleIfDrawn(holder)) return;
    if (holder !== box && holder.matches(SAYS_NO_NAME)) return;
    const children = drawnChildren(holder);
    const isRunning = isRunningText(holder, children);
    let run = "";
    const end = () => {
      const text = clipped(oneLine(run));
      run = "";
      if (!/[\p{L}\p{N}]/u.test(text) || (closest(holder, LINK) && isBareAction(text))) return;
      if (cells.length <= MOST_CELLS) cells.push({ holder, text });
    };
    for (const child of children) {
      if (child instanceof Text) run += child.data;
      else if (!(child instanceof Element)) continue;
      else if (isRunning && isPhrase(child)) run += child.textContent;
      else {
        end();
        visit(child);
      }
    }
    end();
  };
  visit(box);
  const keyed = cells.map((cell) => {
    const [, key, text] = cell.text.match(KEY_AND_VALUE) ?? [];
    return key && text ? { ...cell, key, text } : cell;
  });
  // One alone may be a subject, such as "Re: Lunch".
  return keyed.filter(({ key }) => key).length > 1 ? keyed : cells;
}

/** "<b>Alice</b> Smith" is one name, as are two like spans in one cell. */
function isRunningText(holder: Element, children: Node[]): boolean {
  const [first, second] = children.filter((child) => child instanceof Element);
  return (
    children.some((child) => child instanceof Text && /[\p{L}\p{N}]/u.test(child.data)) ||
    (holder.matches(`td, th, a, ${HEADING}`) &&
      first?.localName === "span" &&
      second?.localName === "span" &&
      !second.className)
  );
}

function isPhrase(element: Element): boolean {
  return (
    element.matches(`:is(${PHRASING}):not(${SAYS_NO_NAME}, :has(a, ${SAYS_NO_NAME}))`) &&
    styleIfDrawn(element)?.display === "inline"
  );
}

export function siblingsLike(box: Element): Element[] {
  const near: Element[] = [];
  for (const side of ["previousElementSibling", "nextElementSibling"] as const)
    for (let at = box[side], steps = 0; at && steps < MOST_SIBLINGS; at = at[side], steps++)
      near.push(at);
  const build = (one: Element) =>
    `${one.localName}.${one.classList[0]}>${one.firstElementChild?.localName}`;
  return near.filter((other) => build(other) === build(box));
}

/** A label says what a field is for, and not whose row it is in. */
export function isLabel({ holder }: Cell): boolean {
  const label = closest(holder, "label") as HTMLLabelElement | undefined;
  return !!label && !!labelled(label);
}

export function rowOf(element: Element): Row | undefined {
  let row: Row | undefined;
  let levelsLeft = Number.POSITIVE_INFINITY;
  for (const box of outwards(parentOf(element))) {
    if (box.matches(NEVER_A_ROW) || levelsLeft-- === 0) break;
    const cells = cellsOf(box);
    const siblings = siblingsLike(box);
    const isPage = cells.length > MOST_CELLS || cells.some(({ holder }) => holder.matches("h1"));
    if (isPage && !(box.matches(ROW) && siblings.length)) break;
    const others = cells.filter((cell) => !isLabel(cell) && !holds(element, cell.holder));
    if (box.matches(ROW) && (others.length || !closest(parentOf(box), ROW)))
      return { box, cells, isListed: true };
    if (!others.length) continue;
    const offered = siblings.flatMap((other) => findIn(other, `${CONTROL}, ${FIELD}`));
    const isRepeated = offered.some((one) => isTwin(one, element));
    if (isRepeated) return { box, cells, isListed: true };
    if (!row) {
      row = { box, cells, isListed: offered.length > 0 };
      // Likes that offer nothing are the other cells of its row, or else rows themselves.
      levelsLeft = siblings.length ? 1 : CARD_DEPTH;
    } else if (!row.isListed && cells.length > row.cells.length && isCard(box, cells)) {
      row = { box, cells, isListed: offered.length > 0, core: row.core ?? row.cells };
      if (siblings.length) break;
    }
  }
  return row;
}

function isTwin(one: Element, other: Element): boolean {
  return one.localName === other.localName && one.textContent === other.textContent;
}

export function isCard(box: Element, cells: Cell[]): boolean {
  const titles = new Set(cells.flatMap(({ holder }) => closest(holder, "h3, h4, h5") ?? []));
  const classes = box.getAttribute("class") ?? "";
  if (titles.size > 1 || LIST.test(classes)) return false;
  return (
    !box.matches("section, fieldset, header, footer, aside") &&
    (titles.size > 0 || CARD.test(classes))
  );
}

/** "Alice" may be whose a button is. "Changes apply at once." is only a remark. */
export function isNameLike({ text }: Pick<Cell, "text">): boolean {
  return !/[.?!:…]$/.test(text) || /\b\p{Lu}\p{L}{0,3}\.$/u.test(text);
}

/** "12 results" and "Page 1 of 3" speak of a whole list. */
export function isTally({ text }: Pick<Cell, "text">): boolean {
  return TALLY.test(text);
}

/** Such a button serves its form's fields, whatever text happens to be nearest. */
export function endsAForm(button: Element, box: Element): boolean {
  const form = (button as HTMLButtonElement).form ?? closest(button, FORM);
  const [action = ""] = actionsIn(captionText(button) || (button.getAttribute("value") ?? ""));
  const submits = !!form && button.matches("[type=submit], button:not([type])");
  if (submits && box.querySelector(TAKES_A_VALUE)) return true;
  if ((form ?? box).querySelector(`${FIELD}, ${FILE_FIELD}`)) return ENDS_A_FORM.test(action);
  // A form with no field is one row's own, or else a widget supplies what it saves.
  return submits && /^(save|upload)$/.test(action);
}

/** What a control that is in no row stands beside, should that turn out to be a list of one. */
export function companionOf(element: Element, row: Row | undefined): string | undefined {
  if (!element.matches(CONTROL) || (row && findIn(row.box, `${FIELD}, ${FILE_FIELD}`).length))
    return undefined;
  if (endsAForm(element, row?.box ?? element)) return undefined;
  const before = element.previousSibling;
  const text = row
    ? row.cells.find(
        (cell) => !holds(element, cell.holder) && !closest(cell.holder, `${HEADING}, ${LINK}`),
      )?.text
    : before instanceof Text && oneLine(before.data);
  const isName = text && text.length <= SHORT_NAME && isNameLike({ text }) && !isTally({ text });
  return isName ? digest(fold(text)) : undefined;
}

/** Not if it leads its row, as a result's title or a form's label does: it is then the row's name. */
export function needsItsRow(element: Element, name: string, { box, cells }: Row): boolean {
  // A link in a paragraph is called by its own words.
  if (box.matches("p") && element.matches(LINK) && !isBareAction(name)) return false;
  const [lead] = cells.filter((cell) => !isLabel(cell) || cell.text === name);
  const isOwn = (cell: Cell) => holds(element, cell.holder) || sameAs(name)(cell.text);
  const title = cells.find(({ holder }) => closest(holder, HEADING));
  return !!lead && !isOwn(lead) && !(title && isOwn(title));
}
