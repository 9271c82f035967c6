// Whether a style lets a person see something. What only a program reads is where orders get planted.
import { outwards, parentOf } from "../dom";

/** Red, green, blue, and opacity unless it is 1. */
type Colour = number[];

const CLEAR = [0, 0, 0, 0];
const FAINTEST = 0.1;
const SMALLEST_FONT = 4;
const LEAST_CONTRAST = 24;
const BANISHED_INDENT = -500;
const LONGEST_FADE_MS = 2_000;
const WHOLLY_CLIPPED =
  /^rect\([01]px,? [01]px,? [01]px|^inset\(([5-9]\d|100)%|^circle\(0(px|%)?[ )]|^polygon\((0(px|%)? 0(px|%)?,? ?)+\)/;

let grounds = new WeakMap<Element, Colour | null>();

/** One that is fading in, as a dialog does, is about to be seen. */
export function isTransparent(element: Element, style: CSSStyleDeclaration): boolean {
  if (Number(style.opacity) >= FAINTEST) return false;
  return !element.getAnimations().some(({ effect, playState }) => {
    const frames = effect instanceof KeyframeEffect ? effect.getKeyframes() : [];
    const isBrief = Number(effect?.getComputedTiming().endTime) <= LONGEST_FADE_MS;
    return playState === "running" && isBrief && Number(frames.at(-1)?.opacity) > FAINTEST;
  });
}

export function isMasked(style: CSSStyleDeclaration, position: string, isBlock: boolean): boolean {
  return (
    ((position === "absolute" || position === "fixed") && WHOLLY_CLIPPED.test(style.clip)) ||
    WHOLLY_CLIPPED.test(style.clipPath) ||
    style.filter.includes("opacity(0)") ||
    (isBlock && style.contentVisibility === "hidden")
  );
}

export function isLegible(element: Element, style: CSSStyleDeclaration, isBlock: boolean): boolean {
  if (Number.parseFloat(style.fontSize) < SMALLEST_FONT) return false;
  if (isBlock && Number.parseFloat(style.textIndent) < BANISHED_INDENT) return false;
  const ink = channels(element instanceof SVGElement ? style.fill : style.webkitTextFillColor);
  if ((ink[3] ?? 1) < FAINTEST) {
    // Letters can be cut out of a gradient.
    return [...outwards(element)].some((at) => getComputedStyle(at).backgroundClip === "text");
  }
  const ground = groundOf(element, style);
  if (!ground || !ink.length) return true;
  const contrast = ground.reduce((sum, level, at) => sum + Math.abs(level - (ink[at] ?? 0)), 0);
  return contrast >= LEAST_CONTRAST || mayLieOnSomethingElse(element, style);
}

/** Backgrounds are remembered from here on, for the length of one walk. */
export function forgetGrounds(): void {
  grounds = new WeakMap();
}

/** The colour behind an element's text, or null where that cannot be told. */
function groundOf(element: Element, style: CSSStyleDeclaration): Colour | null {
  const own = channels(style.backgroundColor);
  if (own[3] !== 0) return own.length === 3 ? own : null;
  const parent = parentOf(element);
  if (!parent) {
    // A frame shows what lies behind it, which it cannot know.
    const mayBeDark =
      style.colorScheme.includes("dark") || document.querySelector("[name=color-scheme]");
    return window === top && !mayBeDark ? [255, 255, 255] : null;
  }
  if (!grounds.has(parent)) grounds.set(parent, groundOf(parent, getComputedStyle(parent)));
  return grounds.get(parent) ?? null;
}

function channels(colour: string): Colour {
  if (colour === "rgba(0, 0, 0, 0)") return CLEAR;
  return colour.startsWith("rgb") ? (colour.match(/[\d.]+/g) ?? []).map(Number) : [];
}

/** White words on a white page can be read where a picture or another layer lies between. */
function mayLieOnSomethingElse(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.textShadow !== "none" || element instanceof SVGElement) return true;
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
