// One pass over what is drawn, which gives the server all that it needs to outline a document.
import type { Seen } from "../../common/contracts";
import { shadowOf } from "../dom";
import { refOf } from "../refs";
import type { FormField } from "../resolve/fields";
import { oneLine, raisedDigits, standsApart } from "../text";
import { areaKind, areaName, isNews, liesOnBackdrop, seatOf } from "./areas";
import { addressOf, controlRole, nameOf, statesOf } from "./controls";
import { Fields } from "./fields";
import { Rows } from "./rows";
import * as sight from "./sight";
import { Start, Transcript } from "./transcript";

const MAX_ELEMENTS = 250_000;
const MAX_CHARACTERS = 8_000_000;
const LONGEST_NEWS = 400;
const LONGEST_NAME = 200;
const UNREAD = new Set(
  "script style noscript template head select textarea input video audio canvas object".split(" "),
);
const HEADING = /^h[1-6]$/;
const VISIBLE = { visibilityProperty: true };

/** An element as the walk has found it. */
interface Visit {
  element: Element;
  tag: string;
  style: CSSStyleDeclaration;
  isBlock: boolean;
  /** Its own box can be seen. Its children's may be, even if not. */
  isSeen: boolean;
  isInView: boolean;
  /** It or something around it takes clicks. */
  isClicked: boolean;
  bounds: sight.Bounds;
  /** The bounds for what is positioned absolutely, which escapes boxes that are not positioned. */
  looseBounds: sight.Bounds;
}

export function readOutline(): Seen {
  const walk = new Walk();
  const lines = walk.read();
  const inherited_origin = location.protocol === "about:" ? origin : "";
  return {
    lines,
    areas: walk.seen.areas,
    seat: seatOf(window),
    inherited_origin,
    limit: walk.limit,
  };
}

class Walk {
  readonly seen = new Transcript();
  limit = "";
  private readonly fields = new Fields();
  private readonly rows = new Rows(this.seen);
  private readonly legibility = new sight.Legibility();
  private readonly view = sight.windowBounds();
  private elements = 0;
  private controls = 0;

  read(): Seen["lines"] {
    this.fields.findUnder(document);
    const element = document.documentElement;
    const bounds = sight.pageBounds();
    this.children({
      element,
      tag: "html",
      style: getComputedStyle(element),
      isBlock: true,
      isSeen: true,
      isInView: true,
      isClicked: false,
      bounds,
      looseBounds: bounds,
    });
    this.fields.describe();
    return this.seen.lines();
  }

  private element(element: Element, outer: Visit): void {
    if (++this.elements > MAX_ELEMENTS) {
      this.limit = `${MAX_ELEMENTS.toLocaleString("en")} elements`;
      return;
    }
    const { seen } = this;
    const tag = element.localName;
    if (tag === "br") {
      seen.isLineOpen = false;
      return;
    }
    const field = this.fields.byFace.get(element);
    const style = getComputedStyle(element);
    const { display } = style;
    const visit = display === "none" ? undefined : this.look(element, tag, style, display, outer);
    if (!visit?.isSeen && field && outer.isSeen && isDrawnByOthers(field.element)) {
      this.addField(field, "", outer.isInView);
      return;
    }
    if (!visit) return;

    const role = element.getAttribute("role");
    const { area, level, characters } = seen;
    const kind = areaKind(element, tag, role) ?? this.unmarkedModal(visit);
    if (kind) seen.area = seen.addArea(kind, areaName(element, kind));
    if (role === "heading") seen.level = Math.min(Number(element.ariaLevel) >>> 0 || 2, 6);
    else if (HEADING.test(tag)) seen.level = Number(tag[1]);
    if (visit.isBlock || kind) seen.isLineOpen = false;
    else if (this.isMidWord() && standsApart(element, style)) seen.space();

    const from = seen.pieces.length;
    const clickedAs = visit.isSeen && !field && this.clickedAs(visit, role);
    if (field && visit.isSeen) this.field(field, visit);
    else if (clickedAs) this.control(clickedAs, visit);
    else if (tag === "iframe" || tag === "frame") this.frame(visit);
    else this.children(visit);
    if (tag === "label") this.fields.labels.set(element, tidy(seen.textFrom(from)));

    const size = seen.characters - characters;
    if (visit.isBlock) {
      if (size && size <= LONGEST_NEWS && isNews(element, role)) this.markAsNews(from);
      else this.rows.close(element, tag, role, display, from, size);
    }
    if (visit.isBlock || kind) seen.isLineOpen = false;
    seen.area = area;
    seen.level = level;
  }

  /** Nothing if none of what it holds can be seen. */
  private look(
    element: Element,
    tag: string,
    style: CSSStyleDeclaration,
    display: string,
    outer: Visit,
  ): Visit | undefined {
    if (display === "contents") {
      const isSeen = outer.isSeen && style.visibility === "visible";
      return { ...outer, element, tag, style, isBlock: false, isSeen };
    }
    const isVisible = element.checkVisibility(VISIBLE);
    if ((!isVisible && !element.checkVisibility()) || sight.isTransparent(element, style)) return;
    const { position } = style;
    const isPlaced = position === "absolute" || position === "fixed";
    if (sight.isMasked(style, isPlaced)) return;
    let bounds = position === "fixed" ? this.view : isPlaced ? outer.looseBounds : outer.bounds;
    const box = element.getBoundingClientRect();
    const isSeen = isVisible && sight.overlaps(box, bounds);
    // The body's overflow is the window's.
    if (
      display !== "inline" &&
      tag !== "body" &&
      element.firstElementChild &&
      style.overflow !== "visible"
    ) {
      bounds = sight.boundsWithin(element, style, box, bounds);
    }
    return {
      element,
      tag,
      style,
      isBlock: !/^(inline|ruby|math)/.test(display),
      isSeen,
      isInView: sight.overlaps(box, this.view),
      isClicked: outer.isClicked,
      bounds,
      looseBounds: position === "static" ? outer.looseBounds : bounds,
    };
  }

  private children(visit: Visit): void {
    const { element, tag } = visit;
    if (UNREAD.has(tag)) return;
    const shadow = shadowOf(element);
    if (shadow) this.fields.findUnder(shadow);
    const assigned = tag === "slot" ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
    let isLegible: boolean | undefined;
    let at = 0;
    let child = assigned?.length ? assigned[0] : (shadow ?? element).firstChild;
    for (; child && !this.limit; child = assigned?.length ? assigned[++at] : child.nextSibling) {
      const type = child.nodeType;
      if (type === Node.ELEMENT_NODE) this.element(child as Element, visit);
      else if (type === Node.TEXT_NODE) {
        const text = (child as Text).data;
        if (!/\S/.test(text)) this.seen.space();
        else {
          isLegible ??= this.isLegible(visit);
          if (isLegible) this.text(text, visit);
        }
      }
    }
  }

  private isLegible({ element, tag, style, isSeen, isBlock }: Visit): boolean {
    if (tag === "details" && !element.hasAttribute("open")) return false;
    return isSeen && this.legibility.allows(element, style, isBlock);
  }

  private text(whole: string, { element, tag, style, isInView }: Visit): void {
    const { seen } = this;
    const room = MAX_CHARACTERS - seen.characters;
    if (whole.length > room) this.limit = `${MAX_CHARACTERS.toLocaleString("en")} characters`;
    const text = ((tag === "sup" && raisedDigits(element)) || whole.slice(0, room)).replaceAll(
      "\t",
      " ",
    );
    if (!text.includes("\n") || style.getPropertyValue("white-space-collapse") === "collapse") {
      seen.add(text, isInView);
      return;
    }
    for (const [at, line] of text.split("\n").entries()) {
      if (at) seen.isLineOpen = false;
      if (line.trim()) seen.add(line, isInView);
    }
  }

  private isMidWord(): boolean {
    const last = this.seen.pieces.at(-1);
    return this.seen.isLineOpen && typeof last === "string" && !last.endsWith(" ");
  }

  private clickedAs(visit: Visit, role: string | null): string | undefined {
    const { element, tag, style, isClicked } = visit;
    const stated = controlRole(element, tag, role);
    if (stated || isClicked || tag === "body") return stated;
    if (style.cursor !== "pointer" && !element.hasAttribute("onclick")) return undefined;
    // A click on a label is one on its field, which is listed.
    visit.isClicked = tag === "label" && !!(element as HTMLLabelElement).control;
    return visit.isClicked ? undefined : "clickable";
  }

  private control(role: string, visit: Visit): void {
    const { seen } = this;
    const { element, tag, isInView } = visit;
    const { isLineOpen, characters } = seen;
    const [from, controls] = [seen.pieces.length, this.controls];
    visit.isClicked = true;
    this.children(visit);
    const text = seen.textFrom(from);
    const shown = tidy(text);
    const isWrapper = this.controls > controls;
    // Many a wrapper takes on the look of the one control in it.
    if (
      isWrapper &&
      role === "clickable" &&
      (tag !== "tr" || !shown) &&
      this.controls === controls + 1
    )
      return;
    const holdsMore = isWrapper || shown.length > LONGEST_NAME;
    const name = nameOf(element, holdsMore ? shown.slice(0, 40) : shown);
    if (!name && role === "clickable") return;
    const address = addressOf(element, tag);
    const states = statesOf(element);
    const inner = seen.pieces.splice(from);
    Object.assign(seen, { isLineOpen, characters });
    if (text[0] === " ") seen.space();
    seen.add([refOf(element), role, name, address, states], isInView);
    if (text.endsWith(" ")) seen.space();
    this.controls++;
    if (holdsMore) {
      for (const piece of inner) seen.pieces.push(piece);
      seen.characters += text.length;
    }
  }

  /** What is drawn inside a widget is its value, or a checkbox's name. */
  private field(field: FormField, visit: Visit): void {
    const { seen } = this;
    const { element, tag, isInView } = visit;
    visit.isClicked = true;
    if (element !== field.element || element.getAttribute("role") === "listbox") {
      this.addField(field, "", isInView);
      this.children(visit);
      return;
    }
    const [from, isLineOpen] = [seen.pieces.length, seen.isLineOpen];
    if (!UNREAD.has(tag)) this.children(visit);
    const text = tidy(seen.textFrom(from));
    const controls = seen.pieces.splice(from).filter((piece) => Array.isArray(piece));
    seen.isLineOpen = isLineOpen;
    this.addField(field, text, isInView);
    for (const control of controls) if (control[1] !== "clickable") seen.add(control, isInView);
  }

  private addField(field: FormField, text: string, isInView: boolean): void {
    const isInTable = this.seen.areas[this.seen.area]?.kind === "table";
    this.seen.add(this.fields.note(field, text, isInTable), isInView);
    this.controls++;
  }

  private frame({ element, isSeen, isInView }: Visit): void {
    const { contentWindow } = element as HTMLIFrameElement;
    if (!isSeen || !contentWindow) return;
    const { seen } = this;
    seen.pieces.push(new Start(seen.addArea("frame", seatOf(contentWindow)), 0, isInView));
    seen.isLineOpen = false;
  }

  /** Many a dialog is only a box that is fixed over a dimmed page. */
  private unmarkedModal({ element, looseBounds, isSeen }: Visit): "modal" | undefined {
    const isFixed = looseBounds === this.view && getComputedStyle(element).position === "fixed";
    return isFixed && isSeen && this.seen.characters && liesOnBackdrop(element)
      ? "modal"
      : undefined;
  }

  private markAsNews(from: number): void {
    const { seen } = this;
    const area = seen.addArea("alert");
    for (const piece of seen.pieces.slice(from)) {
      if (piece instanceof Start && piece.area === seen.area) piece.area = area;
    }
  }
}

/** Pages hide these and draw their own, which still work through them. */
function isDrawnByOthers(field: Element): boolean {
  return field.matches(
    "[type=file], [type=checkbox], [type=radio], [type=range], [role=combobox], select",
  );
}

function tidy(text: string): string {
  return oneLine(text).trim();
}
