// The row or card that an element belongs to, and the texts by which that is known.
import { closest, drawnChildren, findIn, holds, outwards, parentOf, styleIfDrawn } from "../dom";
import { oneLine } from "../text";
import { BUTTON, CONTROL, DIALOG, FIELD, HEADING, LINK, ROW } from "./kinds";
import { clipped, isBareAction, sameAs } from "./meaning";
import { labelled } from "./scan";

export interface Cell {
  holder: Element;
  text: string;
}

export interface Row {
  box: Element;
  cells: Cell[];
  /** It is marked up as a row, or has others like it. Otherwise it is only what lies nearest. */
  isListed: boolean;
}

const NEVER_A_ROW = `body, main, table, tbody, ul, ol, nav, ${DIALOG}`;
const SAYS_NO_NAME = `${BUTTON}, ${FIELD}, [role=menu], [role=tooltip], svg`;
const PHRASING = "a, b, i, em, strong, mark, u, span, abbr, bdi, wbr, slot";
const MOST_CELLS = 40;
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
      cells.push({ holder, text });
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
  return cells;
}

/** "<b>Alice</b> Smith" is one name, as are two like spans in one cell. */
function isRunningText(holder: Element, children: Node[]): boolean {
  const [first, second] = holder.children;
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
    element.matches(`:is(${PHRASING}):not(${SAYS_NO_NAME}, slot, :has(${SAYS_NO_NAME}))`) &&
    styleIfDrawn(element)?.display === "inline" &&
    !(element.matches(LINK) && isBareAction(element.textContent))
  );
}

function siblingsLike(box: Element): Element[] {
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
  let nearest: Row | undefined;
  let levelsLeft = Number.POSITIVE_INFINITY;
  for (const box of outwards(parentOf(element))) {
    if (box.matches(NEVER_A_ROW) || levelsLeft-- === 0) break;
    const cells = cellsOf(box);
    if (cells.length > MOST_CELLS && !box.matches(ROW)) break;
    if (cells.some(({ holder }) => holder.matches("h1")) && !siblingsLike(box).length) break;
    const isNamed = cells.some(
      (cell) => !isLabel(cell) && closest(cell.holder, CONTROL) !== element,
    );
    if (box.matches(ROW) && (isNamed || !closest(parentOf(box), ROW)))
      return { box, cells, isListed: true };
    if (!isNamed) continue;
    const siblings = siblingsLike(box);
    if (siblings.some((other) => findIn(other, `${CONTROL}, ${FIELD}`).length))
      return { box, cells, isListed: true };
    // Its likes have no controls: they are the other cells of its row, or rows that offer nothing.
    if (siblings.length && levelsLeft > 1)
      [nearest, levelsLeft] = [{ box, cells, isListed: false }, 1];
    nearest ??= { box, cells, isListed: false };
  }
  return nearest;
}

/** Not if it leads its row, as a result's title or a form's label does: it is then the row's name. */
export function needsItsRow(element: Element, name: string, { cells }: Row): boolean {
  const [lead] = cells.filter((cell) => !isLabel(cell) || cell.text === name);
  const isOwn = (cell: Cell) => holds(element, cell.holder) || sameAs(name)(cell.text);
  const title = cells.find(({ holder }) => closest(holder, HEADING));
  return !!lead && !isOwn(lead) && !(title && isOwn(title));
}
