// What an element's markup and style say of it. Reading styles would take most of a walk's time, so
// once enough elements that are written alike have been found to look alike, the rest are trusted to.
import type { Area } from "../../common/contracts";
import { own } from "../own";
import { areaKind, isNews } from "./areas";
import { controlRole } from "./controls";
import { type Ink, isMasked, isTransparent } from "./ink";

export const TRUSTED_AFTER = 8;
const TELLING = new Set(
  "class style role type color size bgcolor aria-level aria-hidden data-state".split(" "),
);
const FIELDS = new Set(["input", "select", "textarea"]);

/** The elements that are written in one way, inside elements of one look. */
interface Alike {
  reads: number;
  looks: Look[];
}

export class Look {
  readonly role: string | null;
  readonly area: Area["kind"] | undefined;
  readonly level: number;
  readonly control: string | undefined;
  readonly isNews: boolean;
  readonly display: string;
  readonly isBlock: boolean;
  readonly position: string = "";
  /** Nothing in it can be seen. */
  readonly isHidden: boolean = true;
  readonly clips: boolean = false;
  readonly invitesClicks: boolean = false;
  readonly isStruck: boolean = false;
  /** How many with this look have been found wholly in bounds, less many for each that has not. */
  timesInBounds = 0;
  /** All that tells it from the look of another element that is written alike. */
  private summary = "";
  private timesLegible = 0;
  private linesKept: boolean | undefined;
  private inner: Map<string, Alike> | undefined;
  private readonly style: CSSStyleDeclaration;

  constructor(
    ink: Ink,
    readonly tag: string,
  ) {
    const { style } = ink;
    const element = own(ink.element, tag);
    const [role, display] = [element.getAttribute("role"), style.display];
    this.style = style;
    this.role = role;
    this.display = display;
    this.area = areaKind(tag, role);
    this.level = levelOf(element, tag, role);
    this.control = controlRole(element, tag, role);
    this.isBlock = !/^(inline|contents|ruby|math)/.test(display);
    this.isNews = this.isBlock && !this.control && isNews(element, role);
    if (display === "none") return;
    this.position = style.position;
    this.isHidden =
      isTransparent(ink.element, style) || isMasked(style, this.position, this.isBlock);
    this.invitesClicks =
      !this.control && (style.cursor === "pointer" || element.hasAttribute("onclick"));
    // The body's overflow is the window's.
    this.clips =
      display !== "inline" && tag !== "body" && !FIELDS.has(tag) && style.overflow !== "visible";
    this.isStruck = style.textDecorationLine.includes("line-through");
    this.summary = `${display}${this.position}${this.isHidden}${this.invitesClicks}${this.clips}${this.isStruck}`;
  }

  get isStrip(): boolean {
    return this.display === "flex" && this.style.flexDirection === "row";
  }

  get keepsLines(): boolean {
    this.linesKept ??= this.style.getPropertyValue("white-space-collapse") !== "collapse";
    return this.linesKept;
  }

  /** Whether the text of this element, which has this look, can be read. */
  showsText(ink: Ink): boolean {
    if (this.timesLegible >= TRUSTED_AFTER) return true;
    const isShown = ink.isLegible(this.isBlock);
    this.timesLegible += isShown ? 1 : Number.NEGATIVE_INFINITY;
    return isShown;
  }

  ofChild(ink: Ink, tag: string): Look {
    const element = own(ink.element, tag);
    let markup = tag;
    let hasId = false;
    for (const name of element.hasAttributes() ? element.getAttributeNames() : []) {
      hasId ||= name === "id";
      markup += TELLING.has(name) ? ` ${name}=${element.getAttribute(name)}` : ` ${name}`;
    }
    this.inner ??= new Map();
    const alike = this.inner.get(markup) ?? { reads: 0, looks: [] };
    if (!alike.reads) this.inner.set(markup, alike);
    // A rule for one id would pass unnoticed. A field has no text to hide by one.
    const isSingular = hasId && !FIELDS.has(tag);
    const only = alike.looks.length === 1 && alike.looks[0];
    if (only && alike.reads >= TRUSTED_AFTER && !isSingular) return only;

    const read = new Look(ink, tag);
    if (isSingular && !read.isHidden) read.summary += ink.isLegible(read.isBlock);
    alike.reads++;
    const known = alike.looks.find((look) => look.summary === read.summary);
    if (!known) alike.looks.push(read);
    return known ?? read;
  }
}

function levelOf(element: Element, tag: string, role: string | null): number {
  if (role === "heading") return Math.min(Number(element.ariaLevel) >>> 0 || 2, 6);
  return /^h[1-6]$/.test(tag) ? Number(tag[1]) : 0;
}
