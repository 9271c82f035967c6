// The parts of a page that matter more or less than the rest, and where its frames are.
import type { Area } from "../../common/contracts";
import { closest } from "../dom";
import { own } from "../own";
import { ariaLabels } from "../resolve/captions";
import { unseenName } from "./controls";
import { isModal, isOnTop, isUnmarkedModal } from "./layers";
import type { Visit } from "./sight";
import type { Transcript } from "./transcript";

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
const PART = "article, section, main, li, dialog, [role=dialog]";
const NEWS = /(^|[\s_-])(errors?|invalid|alert|toast|snackbar|flash|notice|success)($|[\s_-])/i;

export function areaKind(tag: string, role: string | null): Kind | undefined {
  return (role && BY_ROLE.get(role)) || BY_TAG.get(tag);
}

/** What its markup says, set right by where it is. */
export function areaOf(visit: Visit, seen: Transcript): Kind | undefined {
  const { element, look } = visit;
  const { area, role, position } = look;
  if (area === "dialog" && isModal(element)) return "modal";
  if (
    (position === "fixed" || (position === "absolute" && seen.hasModal)) &&
    !seen.isInModal &&
    visit.isInView
  ) {
    if (position === "fixed" && isUnmarkedModal(element)) return "modal";
    if (seen.hasModal && isOnTop(element)) return "raised";
  }
  const mayBeOfAPart = (area === "header" || area === "footer") && !role;
  return mayBeOfAPart && closest(element, PART) ? undefined : area;
}

export function areaName(element: Element, kind: Kind): string {
  const isNamed = kind === "dialog" || kind === "modal";
  return isNamed ? unseenName(ariaLabels(own(element))[0] ?? "") : "";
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
