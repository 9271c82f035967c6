// One pass over what is drawn, which gives the server all that it needs to outline a document.
import type { Seen, Usable } from "../../common/contracts";
import { shadowOf } from "../dom";
import { own } from "../own";
import { refOf } from "../refs";
import type { FormField } from "../resolve/fields";
import { oneLine, raisedDigits, standsApart } from "../text";
import { areaName, areaOf, seatOf } from "./areas";
import { buttonsOnHover, clickedAs } from "./clicks";
import { addressOf, nameOf, statesOf } from "./controls";
import { Fields, isDrawnByOthers } from "./fields";
import { Rows } from "./rows";
import { Visit } from "./sight";
import { Start, Transcript } from "./transcript";

const MAX_ELEMENTS = 250_000;
const MAX_CHARACTERS = 8_000_000;
const LONGEST_NEWS = 400;
const LONGEST_NAME = 200;
const NAME_OF_A_WRAPPER = 40;
const IN_A_DRAWING = "text, a, foreignObject, [role=button]";
const UNREAD = new Set(
  "script style noscript template head select textarea input video audio canvas".split(" "),
);

export function readOutline(): Seen {
  const walk = new Walk();
  return {
    lines: walk.read(),
    areas: walk.seen.areas,
    url: document.baseURI,
    seat: seatOf(window),
    origin: location.protocol.startsWith("http") && origin === location.origin ? "" : origin,
    limit: walk.limit,
  };
}

class Walk {
  readonly seen = new Transcript();
  limit = "";
  private readonly fields = new Fields();
  private readonly rows = new Rows(this.seen);
  private elements = 0;
  private controls = 0;

  read(): Seen["lines"] {
    this.fields.findUnder(document);
    this.children(Visit.root());
    this.fields.describe();
    return this.seen.lines();
  }

  private element(element: Element, tag: string, outer: Visit): void {
    if (++this.elements > MAX_ELEMENTS)
      this.limit = `${MAX_ELEMENTS.toLocaleString("en")} elements`;
    const { seen } = this;
    if (tag === "br") seen.isLineOpen = false;
    if (tag === "br" || tag === "script") return;
    const field = this.fields.byFace.get(element);
    const visit = outer.child(element, tag);
    if (field && !visit?.isSeen && outer.isSeen && isDrawnByOthers(field)) {
      this.addField(field, "", outer.isInView);
      return;
    }
    if (!visit) {
      for (const button of buttonsOnHover(element))
        if (outer.isSeen) seen.add(button, outer.isInView);
      return;
    }

    const { look } = visit;
    const { area, level, characters } = seen;
    const kind = areaOf(visit, seen);
    if (kind) seen.area = seen.addArea(kind, areaName(element, kind));
    seen.level = look.level || level;
    if (look.isBlock || kind) seen.isLineOpen = false;
    else if (seen.isMidWord && isApart(visit)) seen.space();

    const from = seen.pieces.length;
    const fields = this.fields.count;
    const role = clickedAs(visit);
    if (field && visit.isSeen) this.field(field, visit);
    else if (role) this.control(role, visit);
    else if (tag === "iframe" || tag === "frame") this.frame(visit);
    else this.children(visit);
    if (tag === "label") this.fields.noteLabel(element, oneLine(seen.textFrom(from)));

    const size = seen.characters - characters;
    if (look.isStruck) seen.strikeOut(from);
    if (look.isNews && size && size <= LONGEST_NEWS && fields === this.fields.count)
      seen.markAsNews(from);
    else if (look.isBlock) this.rows.close(element, look, from, size);
    if (look.isBlock || kind) seen.isLineOpen = false;
    seen.area = area;
    seen.level = level;
  }

  private children(visit: Visit): void {
    const { look } = visit;
    const element = own(visit.element, look.tag);
    if (UNREAD.has(look.tag) || (look.tag === "svg" && !element.querySelector(IN_A_DRAWING)))
      return;
    const shadow = shadowOf(element);
    if (shadow) this.fields.findUnder(shadow);
    const assigned =
      look.tag === "slot" ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
    const slotted = assigned?.length ? assigned.values() : undefined;
    // A text node that a script asks for must first be given an object of its own.
    if (!shadow && !slotted && !element.firstElementChild) {
      this.text(element.textContent, visit);
      return;
    }
    let child = slotted ? slotted.next().value : (shadow ?? element).firstChild;
    while (child && !this.limit) {
      let node = child;
      if (child.nodeType === Node.TEXT_NODE) this.text((child as Text).data, visit);
      else {
        node = own(child as Element);
        const tag = (node as Element).localName;
        if (tag) this.element(child as Element, tag, visit);
      }
      child = slotted ? slotted.next().value : node.nextSibling;
    }
  }

  private text(whole: string, visit: Visit): void {
    const { seen } = this;
    const { element, look } = visit;
    if (!/\S/.test(whole)) {
      if (seen.isLineOpen && whole.includes("\n") && look.keepsLines) seen.isLineOpen = false;
      else if (whole) seen.space();
      return;
    }
    const isFolded = look.tag === "details" && !element.hasAttribute("open");
    if (isFolded || !visit.isSeen || !look.showsText(visit.ink)) return;
    const room = Math.max(MAX_CHARACTERS - seen.characters, 0);
    if (whole.length > room) this.limit = `${MAX_CHARACTERS.toLocaleString("en")} characters`;
    const text = (look.tag === "sup" && raisedDigits(element)) || whole.slice(0, room);
    seen.addText(text, visit.isInView, text.includes("\n") && look.keepsLines);
  }

  /** What is drawn inside it becomes its name, unless that is long or holds other controls. */
  private control(role: string, visit: Visit): void {
    const { seen } = this;
    const { look, isInView } = visit;
    const element = own(visit.element, look.tag);
    const { isLineOpen, characters } = seen;
    const [from, controls, fields] = [seen.pieces.length, this.controls, this.fields.count];
    visit.clickedAs = role;
    this.children(visit);
    const inside = this.controls - controls;
    const text = seen.textFrom(from);
    const shown = oneLine(text);
    const holdsMore = inside > 0 || shown.length > LONGEST_NAME;
    const name = nameOf(element, holdsMore ? shown.slice(0, NAME_OF_A_WRAPPER) : shown);
    if (role === "option" && !shown && !element.ariaLabel) return;
    // Many a wrapper only takes on the look of the controls in it.
    const isOfAField = inside === 1 && this.fields.count > fields && look.tag !== "tr";
    if (role === "clickable" && (!name || isOfAField || (inside && !seen.hasTextFrom(from))))
      return;
    const inner = seen.pieces.splice(from);
    seen.isLineOpen = isLineOpen;
    seen.characters = characters;
    const usable: Usable = [refOf(visit.element), role, name, addressOf(element, look.tag)];
    const states = statesOf(element);
    if (states) usable.push(states);
    if (text[0] === " ") seen.space();
    seen.add(usable, isInView);
    if (text.endsWith(" ")) seen.space();
    this.controls++;
    if (!holdsMore) return;
    for (const piece of inner) seen.pieces.push(piece);
    seen.characters += text.length;
  }

  /** What is drawn inside a widget is its value, or a checkbox's name. */
  private field(field: FormField, visit: Visit): void {
    const { seen } = this;
    const { element, look, isInView } = visit;
    visit.clickedAs = "field";
    const drawsValue = element === field.element || field.element.role === "combobox";
    if (!drawsValue || look.role === "listbox" || UNREAD.has(look.tag)) {
      this.addField(field, "", isInView);
      this.children(visit);
      return;
    }
    const [from, isLineOpen] = [seen.pieces.length, seen.isLineOpen];
    this.children(visit);
    const text = oneLine(seen.textFrom(from));
    const controls = seen.pieces.splice(from).filter((piece) => Array.isArray(piece));
    seen.isLineOpen = isLineOpen;
    this.addField(field, text, isInView);
    for (const control of controls) seen.add(control, isInView);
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
}

function isApart({ element, ink }: Visit): boolean {
  const followsAnElement = own(element).previousSibling?.nodeType === Node.ELEMENT_NODE;
  return followsAnElement && standsApart(own(element), ink.style);
}
