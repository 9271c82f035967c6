// The parts of a page that matter more or less than the rest, and where its frames are.
import type { Area } from "../../common/contracts";
import { closest, elementAt, holds, outwards } from "../dom";
import { ariaLabels } from "../resolve/captions";
import { unseenName } from "./controls";

type Kind = Area["kind"];

const BY_TAG = new Map<string, Kind>([
  ["main", "main"],
  ["header", "header"],
  ["nav", "navigation"],
  ["aside", "sidebar"],
  ["footer", "footer"],
  ["form", "form"],
  ["table", "table"],
  ["dialog", "dialog"],
]);
const BY_ROLE = new Map<string, Kind>([
  ["main", "main"],
  ["banner", "header"],
  ["navigation", "navigation"],
  ["complementary", "sidebar"],
  ["contentinfo", "footer"],
  ["form", "form"],
  ["search", "form"],
  ["table", "table"],
  ["grid", "table"],
  ["treegrid", "table"],
  ["menu", "popup"],
  ["listbox", "popup"],
  ["dialog", "dialog"],
  ["alertdialog", "dialog"],
]);
const NEWS = /(^|[\s_-])(errors?|invalid|alert|toast|snackbar|flash|notice|success)($|[\s_-])/i;

export function areaKind(element: Element, tag: string, role: string | null): Kind | undefined {
  const kind = (role && BY_ROLE.get(role)) || BY_TAG.get(tag);
  if (kind === "dialog") return isModal(element) ? "modal" : kind;
  const isOfAPart = (kind === "header" || kind === "footer") && !role;
  return isOfAPart && closest(element, "article, section, main, li, dialog, [role=dialog]")
    ? undefined
    : kind;
}

export function areaName(element: Element, kind: Kind): string {
  const isNamed = kind === "dialog" || kind === "modal";
  return isNamed ? unseenName(ariaLabels(element)[0] ?? "").toWellFormed() : "";
}

function isModal(dialog: Element): boolean {
  return dialog.matches(":modal, [aria-modal=true]") || liesOnBackdrop(dialog);
}

/** It is in the middle of the window, and a see-through sheet covers the corners. */
export function liesOnBackdrop(element: Element): boolean {
  if (!holds(element, elementAt(innerWidth / 2, innerHeight / 2))) return false;
  const corners = [elementAt(4, 4), elementAt(innerWidth - 24, innerHeight - 24)];
  return corners.every((hit) =>
    [...outwards(hit)].some((at) => {
      const { position, backgroundColor, opacity } = getComputedStyle(at);
      const isDim = /^rgba.*, 0\.\d+\)$|\/ 0\.\d+\)$/.test(backgroundColor) || Number(opacity) < 1;
      return position === "fixed" && isDim && at.clientWidth > innerWidth * 0.9;
    }),
  );
}

export function isNews(element: Element, role: string | null): boolean {
  if (role) return role === "alert" || role === "status";
  return element.hasAttribute("aria-live") || NEWS.test(element.getAttribute("class") ?? "");
}

/**
 * A frame and the document around it can both work this out, whatever their origins. One inside a
 * shadow root is in no window's list, and is known by that alone.
 */
export function seatOf(frame: Window): string {
  const { parent } = frame;
  if (parent === frame) return "";
  let place = parent.length - 1;
  while (place >= 0 && parent[place] !== frame) place--;
  return `${seatOf(parent)}/${place}`;
}
