// Where an element lies: in the window, where scrolling can reach it, or out of all sight.

import { own } from "../own";
import { type Bounds, boundsWithin, boxOf, isWithin, overlaps, scrollBounds } from "./bounds";
import { Ink, isTransparent } from "./ink";
import { Look, TRUSTED_AFTER } from "./looks";

const VISIBLE = { visibilityProperty: true, opacityProperty: true };

interface Place {
  /** Its own box can be seen. Its children's may be, even if not. */
  isSeen: boolean;
  isInView: boolean;
  /** It is wholly in bounds and clips nothing, so what flows in it is in bounds too. */
  isOpen: boolean;
  /** It is open, and the rest of what flows in it is out of the window. */
  isSettled: boolean;
}

const SETTLED: Place = { isSeen: true, isInView: false, isOpen: true, isSettled: true };

/** An element as a walk has found it. */
export class Visit {
  /** The role of what takes its clicks, which is itself or something around it. */
  clickedAs: string;
  private readonly view: Bounds;
  /** Where its own box can be seen. */
  private room: Bounds;
  /** Where its children can be. */
  private bounds: Bounds;
  /** The same for what is positioned absolutely, which escapes boxes that are not positioned. */
  private looseBounds: Bounds;
  private isVisible = true;
  private box: Bounds | undefined;
  private placed: Place | undefined;

  private constructor(
    readonly element: Element,
    readonly look: Look,
    readonly ink: Ink,
    private readonly outer?: Visit,
  ) {
    this.clickedAs = outer?.clickedAs ?? "";
    this.view = outer?.view ?? { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    this.bounds = outer?.bounds ?? scrollBounds(document.scrollingElement ?? element, this.view);
    this.room = this.bounds;
    this.looseBounds = outer?.looseBounds ?? this.bounds;
  }

  static root(): Visit {
    const ink = new Ink(document.documentElement);
    return new Visit(ink.element, new Look(ink, "html"), ink);
  }

  get isSeen(): boolean {
    return this.place.isSeen;
  }

  get isInView(): boolean {
    return this.place.isInView;
  }

  /** Nothing if none of what it holds can be seen. */
  child(element: Element, tag: string): Visit | undefined {
    const ink = new Ink(element, this.ink);
    const look = this.look.ofChild(ink, tag);
    if (look.isHidden) return undefined;
    const visit = new Visit(element, look, ink, this);
    if (look.display === "contents") return visit;
    const node = own(element, tag);
    visit.isVisible = node.checkVisibility(VISIBLE);
    if (!visit.isVisible && (!node.checkVisibility() || isTransparent(element, ink.style)))
      return undefined;
    if (look.position === "fixed") visit.bounds = visit.room = this.view;
    if (look.position === "absolute") visit.bounds = visit.room = this.looseBounds;
    if (look.clips && node.firstElementChild) {
      visit.box = boxOf(element);
      visit.bounds = boundsWithin(element, visit.box, visit.room);
    }
    if (look.position !== "static") visit.looseBounds = visit.bounds;
    return visit;
  }

  /** Measuring is slow, and a mere wrapper is never asked where it is. */
  private get place(): Place {
    this.placed ??= this.findPlace();
    return this.placed;
  }

  private findPlace(): Place {
    const { look, outer, view, room, isVisible } = this;
    if (!outer) return { isSeen: true, isInView: true, isOpen: false, isSettled: false };
    if (look.display === "contents") {
      const { isSeen, isInView, isOpen, isSettled } = outer.place;
      const isShown = isSeen && this.ink.style.visibility === "visible";
      return { isSeen: isShown, isInView: isInView && !isSettled, isOpen, isSettled };
    }
    // It has the same outcome for each cell of a long table.
    const isTrusted = look.timesInBounds >= TRUSTED_AFTER && look.position === "static";
    if (isVisible && isTrusted && !look.clips && outer.place.isSettled) return SETTLED;

    const box = this.box ?? boxOf(this.element);
    const isThere = overlaps(box, room);
    const isWhollyThere = isThere && isWithin(box, room);
    look.timesInBounds += isWhollyThere ? 1 : -TRUSTED_AFTER;
    if (isTrusted && box.top > view.bottom) outer.place.isSettled = outer.place.isOpen;
    const isSeen = isThere && (isVisible || this.ink.style.visibility === "visible");
    const isInView = overlaps(box, view);
    const isOpen = isVisible && isWhollyThere && !look.clips;
    return { isSeen, isInView, isOpen, isSettled: isOpen && !isInView };
  }
}
