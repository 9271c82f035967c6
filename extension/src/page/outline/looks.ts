// What an element's markup and style say of it. Reading styles would take most of a walk's time, so
// once enough elements that are written alike have been found to look alike, the rest are trusted to.
import type { Area } from "../../common/contracts";
import { areaKind, isNews } from "./areas";
import { controlRole } from "./controls";
import { type Colour, groundOf, isLegible, isMasked, isTransparent } from "./ink";

const READ_BEFORE_TRUSTED = 24;
const TELLING = new Set(
  "class style role type color size bgcolor aria-level aria-hidden data-state".split(" "),
);
const FIELDS = new Set(["input", "select", "textarea"]);

export interface Look {
  tag: string;
  role: string | null;
  area: Area["kind"] | undefined;
  level: number;
  isNews: boolean;
  control: string | undefined;
  display: string;
  position: string;
  isBlock: boolean;
  isStrip: boolean;
  /** Nothing in it can be seen. */
  isHidden: boolean;
  clips: boolean;
  invitesClicks: boolean;
  keepsLines: boolean;
  isStruck: boolean;
  isLegible: boolean;
  ground: Colour | null;
  /** How many with this look have been found wholly in bounds, less many for each that has not. */
  timesInBounds: number;
  /** The children of elements with this look, by their markup. */
  inner: Map<string, { reads: number; looks: Map<string, Look>; only?: Look }>;
}

export function lookOf(element: Element, tag: string, outer: Look): Look {
  let markup = tag;
  // A rule for one id would pass unnoticed. A field has no text to hide by one.
  let isSingular = false;
  if (element.hasAttributes()) {
    for (const name of element.getAttributeNames()) {
      if (name === "id") isSingular = !FIELDS.has(tag);
      markup += TELLING.has(name) ? ` ${name}=${element.getAttribute(name)}` : ` ${name}`;
    }
  }
  let alike = outer.inner.get(markup);
  if (!alike) {
    alike = { reads: 0, looks: new Map() };
    outer.inner.set(markup, alike);
  }
  if (alike.only && !isSingular) return alike.only;

  const read = readLook(element, outer.ground);
  const summary = Object.values(read).join();
  const look = alike.looks.get(summary) ?? read;
  alike.looks.set(summary, look);
  if (++alike.reads >= READ_BEFORE_TRUSTED && alike.looks.size === 1) alike.only = look;
  return look;
}

export function readLook(element: Element, outerGround: Colour | null): Look {
  const tag = element.localName;
  const role = element.getAttribute("role");
  const style = getComputedStyle(element);
  const { display } = style;
  const isDrawn = display !== "none";
  const position = isDrawn ? style.position : "";
  const isBlock = !/^(inline|contents|ruby|math)/.test(display);
  const control = controlRole(element, tag, role);
  const ground = isDrawn ? groundOf(style, outerGround) : null;
  return {
    tag,
    role,
    area: areaKind(tag, role),
    level: levelOf(element, tag, role),
    isNews: isBlock && !control && isNews(element, role),
    control,
    display,
    position,
    isBlock,
    isStrip: display === "flex" && style.flexDirection === "row",
    isHidden: !isDrawn || isTransparent(element, style) || isMasked(style, position),
    // The body's overflow is the window's.
    clips:
      isDrawn &&
      display !== "inline" &&
      tag !== "body" &&
      !FIELDS.has(tag) &&
      style.overflow !== "visible",
    invitesClicks: isDrawn && (style.cursor === "pointer" || element.hasAttribute("onclick")),
    keepsLines: isDrawn && style.getPropertyValue("white-space-collapse") !== "collapse",
    isLegible: isDrawn && isLegible(element, style, isBlock, ground),
    isStruck: isDrawn && style.textDecorationLine.includes("line-through"),
    ground,
    timesInBounds: 0,
    inner: new Map(),
  };
}

function levelOf(element: Element, tag: string, role: string | null): number {
  if (role === "heading") return Math.min(Number(element.ariaLevel) >>> 0 || 2, 6);
  return /^h[1-6]$/.test(tag) ? Number(tag[1]) : 0;
}
