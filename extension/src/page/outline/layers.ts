// What lies over the page. A dialog is modal by what it covers, whatever its markup claims.
import { elementAt, holds, outwards } from "../dom";
import { own } from "../own";
import { DIALOG } from "../resolve/kinds";
import { boxOf } from "./bounds";

const NEARLY_ALL = 0.9;
const CLEAR_OF_SCROLLBARS = 24;

export function isModal(dialog: Element): boolean {
  if (own(dialog).matches(":modal")) return true;
  if (own(dialog).ariaModal !== "true") return isOnTop(dialog) && sheetsAtCorners().every(isDim);
  const isPageDeaf = getComputedStyle(document.body).pointerEvents === "none";
  // A drawer takes one corner itself.
  return isPageDeaf || sheetsAtCorners().some((sheets) => sheets.length);
}

/** Many a dialog is only a box that is fixed over a dimmed page. */
export function isUnmarkedModal(element: Element): boolean {
  const { left, top, right, bottom } = boxOf(element);
  const [x, y] = [innerWidth / 2, innerHeight / 2];
  if (left > x || right < x || top > y || bottom < y || !isOnTop(element)) return false;
  // A whole application can be fixed to the window, with its dialogs inside it.
  const isFilled = getComputedStyle(element).backgroundColor.startsWith("rgb(");
  const isShell = isFilled && fillsWindow(element);
  return !isShell && !own(element).querySelector(DIALOG) && sheetsAtCorners().every(isDim);
}

export function isOnTop(element: Element): boolean {
  const { left, top, right, bottom } = boxOf(element);
  const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
  const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
  return holds(element, elementAt(x, y));
}

/** For two opposite corners, the layers as large as the window that a click there would meet. */
function sheetsAtCorners(): Element[][] {
  const far = elementAt(innerWidth - CLEAR_OF_SCROLLBARS, innerHeight - CLEAR_OF_SCROLLBARS);
  return [elementAt(4, 4), far].map((hit) => [...outwards(hit)].filter(isSheet));
}

function isSheet(element: Element): boolean {
  return /fixed|absolute/.test(getComputedStyle(element).position) && fillsWindow(element);
}

function fillsWindow({ clientWidth, clientHeight }: Element): boolean {
  return clientWidth > innerWidth * NEARLY_ALL && clientHeight > innerHeight * NEARLY_ALL;
}

function isDim(sheets: Element[]): boolean {
  return sheets.some((sheet) => {
    const { backgroundColor, opacity } = getComputedStyle(sheet);
    return /[,/] 0\.\d+\)$/.test(backgroundColor) || Number(opacity) < 1;
  });
}
