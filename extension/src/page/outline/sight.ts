// Whether a person could see something. What only a program would read is where orders get planted.
import { outwards, parentOf } from "../dom";

/** The part of the window's plane in which things can be seen, if need be by scrolling. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const FAINTEST = 0.1;
const SMALLEST_BOX = 2;
const SMALLEST_FONT = 4;
const LEAST_CONTRAST = 24;
const BANISHED_INDENT = -500;
const WHITE = [255, 255, 255];
const WHOLLY_CLIPPED =
  /^rect\([01]px,? [01]px,? [01]px|^inset\((5\d|[6-9]\d|100)%|^circle\(0(px|%)?[ )]|^polygon\((0(px|%)? 0(px|%)?,? ?)+\)/;

export function windowBounds(): Bounds {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

export function pageBounds(): Bounds {
  return scrollBounds(document.scrollingElement ?? document.documentElement, windowBounds());
}

function scrollBounds(element: Element, box: Bounds): Bounds {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight } = element;
  const { direction, flexDirection } = getComputedStyle(element);
  const [width, height] = [
    Math.max(scrollWidth, box.right - box.left),
    Math.max(scrollHeight, box.bottom - box.top),
  ];
  const left = (direction === "rtl" ? box.right - width : box.left) - scrollLeft;
  const top = (flexDirection === "column-reverse" ? box.bottom - height : box.top) - scrollTop;
  return { left, top, right: left + width, bottom: top + height };
}

export function overlaps(box: Bounds, bounds: Bounds): boolean {
  return (
    Math.min(box.right, bounds.right) - Math.max(box.left, bounds.left) > SMALLEST_BOX &&
    Math.min(box.bottom, bounds.bottom) - Math.max(box.top, bounds.top) > SMALLEST_BOX
  );
}

/** The bounds for the children of an element whose overflow is not visible. */
export function boundsWithin(
  element: Element,
  { overflowX, overflowY }: CSSStyleDeclaration,
  box: Bounds,
  outer: Bounds,
): Bounds {
  const scrolls = (overflow: string) => overflow === "auto" || overflow === "scroll";
  const reach = overlaps(box, outer) ? scrollBounds(element, box) : undefined;
  const span = (overflow: string, from: keyof Bounds, to: keyof Bounds): [number, number] => {
    if (overflow === "visible") return [outer[from], outer[to]];
    if (reach && scrolls(overflow)) return [reach[from], reach[to]];
    return [Math.max(box[from], outer[from]), Math.min(box[to], outer[to])];
  };
  const [left, right] = span(overflowX, "left", "right");
  const [top, bottom] = span(overflowY, "top", "bottom");
  return { left, top, right, bottom };
}

/** One that is fading in, as a dialog does, is about to be seen. */
export function isTransparent(element: Element, style: CSSStyleDeclaration): boolean {
  if (Number(style.opacity) >= FAINTEST) return false;
  return !element.getAnimations().some(({ effect, playState }) => {
    const frames = effect instanceof KeyframeEffect ? effect.getKeyframes() : [];
    const endsAt = Number(effect?.getComputedTiming().endTime);
    return playState === "running" && endsAt <= 2_000 && Number(frames.at(-1)?.opacity) > FAINTEST;
  });
}

export function isMasked(style: CSSStyleDeclaration, isPlaced: boolean): boolean {
  return (
    (isPlaced && WHOLLY_CLIPPED.test(style.clip)) ||
    WHOLLY_CLIPPED.test(style.clipPath) ||
    style.filter.includes("opacity(0)")
  );
}

/** Judges the text of elements. It remembers their backgrounds, and so lasts for one walk. */
export class Legibility {
  private readonly grounds = new Map<Element, number[] | null>();
  private readonly colours = new Map<string, number[]>();

  allows(element: Element, style: CSSStyleDeclaration, isBlock: boolean): boolean {
    if (Number.parseFloat(style.fontSize) < SMALLEST_FONT) return false;
    if (isBlock && Number.parseFloat(style.textIndent) < BANISHED_INDENT) return false;
    const ink = this.channels(style.webkitTextFillColor);
    if ((ink[3] ?? 1) < FAINTEST) {
      // Letters can be cut out of a gradient.
      return [...outwards(element)].some((at) => getComputedStyle(at).backgroundClip === "text");
    }
    const ground = ink.length ? this.groundOf(element, style) : null;
    if (!ground) return true;
    let contrast = 0;
    for (let at = 0; at < 3; at++) contrast += Math.abs((ink[at] ?? 0) - (ground[at] ?? 0));
    return contrast >= LEAST_CONTRAST || mayLieOnSomethingElse(element, style);
  }

  /** Empty for a colour that is not given as red, green and blue. */
  private channels(colour: string): number[] {
    let channels = this.colours.get(colour);
    if (!channels) {
      channels = colour.startsWith("rgb") ? (colour.match(/[\d.]+/g) ?? []).map(Number) : [];
      this.colours.set(colour, channels);
    }
    return channels;
  }

  /** Null where it cannot be told. */
  private groundOf(element: Element, style: CSSStyleDeclaration): number[] | null {
    const own = this.channels(style.backgroundColor);
    if (own[3] !== 0) return own.length === 3 ? own : null;
    const parent = parentOf(element);
    if (!parent) return window === top && !style.colorScheme.includes("dark") ? WHITE : null;
    let ground = this.grounds.get(parent);
    if (ground === undefined) {
      ground = this.groundOf(parent, getComputedStyle(parent));
      this.grounds.set(parent, ground);
    }
    return ground;
  }
}

/** White words on a white page can be read where a picture or another layer lies between. */
function mayLieOnSomethingElse(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.textShadow !== "none") return true;
  for (const at of outwards(element)) {
    const { backgroundImage, backgroundColor, position } = getComputedStyle(at);
    if (backgroundImage !== "none") return true;
    const hasLayers = position !== "static" && at !== document.body;
    if (hasLayers && (position !== "relative" || holdsALayer(at))) return true;
    if (backgroundColor.startsWith("rgb(")) break;
  }
  return false;
}

function holdsALayer(element: Element): boolean {
  const styles = [
    ...["::before", "::after"].map((part) => getComputedStyle(element, part)),
    ...Array.from(element.children, (child) => getComputedStyle(child)),
  ];
  return styles.some(({ position }) => position === "absolute");
}
