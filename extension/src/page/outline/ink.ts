// Whether a style lets a person see something. What only a program reads is where orders get planted.
import { outwards } from "../dom";
import { own } from "../own";

/** Red, green, blue, and opacity unless it is 1. */
type Colour = number[];

const WHITE = [255, 255, 255];
const MOST_COLOURS = 1_000;
const FAINTEST = 0.1;
const SMALLEST_FONT = 4;
const LEAST_CONTRAST = 24;
const BANISHED_INDENT = -500;
const LONGEST_FADE_MS = 2_000;
const WHOLLY_CLIPPED =
  /^rect\([01]px,? [01]px,? [01]px|^inset\(([5-9]\d|100)%|^circle\(0(px|%)?[ )]|^polygon\((0(px|%)? 0(px|%)?,? ?)+\)/;

const colours = new Map<string, Colour>();

/** One that is fading in, as a dialog does, is about to be seen. */
export function isTransparent(element: Element, style: CSSStyleDeclaration): boolean {
  if (Number(style.opacity) >= FAINTEST) return false;
  return !own(element)
    .getAnimations()
    .some(({ effect, playState }) => {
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

/** An element's style and colours, each read when it is first needed, and only once. */
export class Ink {
  private computed: CSSStyleDeclaration | undefined;
  private behind: Colour | null | undefined;
  private legible: boolean | undefined;

  constructor(
    readonly element: Element,
    private readonly outer?: Ink,
  ) {}

  get style(): CSSStyleDeclaration {
    this.computed ??= getComputedStyle(this.element);
    return this.computed;
  }

  isLegible(isBlock: boolean): boolean {
    this.legible ??=
      !(Number.parseFloat(this.style.fontSize) < SMALLEST_FONT) &&
      !(isBlock && Number.parseFloat(this.style.textIndent) < BANISHED_INDENT) &&
      this.standsOut();
    return this.legible;
  }

  private standsOut(): boolean {
    const { element, style } = this;
    const ink = channels(element instanceof SVGElement ? style.fill : style.webkitTextFillColor);
    if ((ink[3] ?? 1) < FAINTEST) {
      // Letters can be cut out of a gradient.
      return [...outwards(element)].some((at) => getComputedStyle(at).backgroundClip === "text");
    }
    const { ground } = this;
    if (!ground || !ink.length) return true;
    const contrast = ground.reduce((sum, level, at) => sum + Math.abs(level - (ink[at] ?? 0)), 0);
    return contrast >= LEAST_CONTRAST || mayLieOnSomethingElse(element, style);
  }

  /** The colour behind its text, or null where that cannot be told. */
  private get ground(): Colour | null {
    if (this.behind === undefined) {
      const colour = channels(this.style.backgroundColor);
      if (colour[3] !== 0) this.behind = colour.length === 3 ? colour : null;
      else this.behind = this.outer ? this.outer.ground : canvasColour(this.style);
    }
    return this.behind;
  }
}

function canvasColour({ colorScheme }: CSSStyleDeclaration): Colour | null {
  const mayBeDark = colorScheme.includes("dark") || document.querySelector("[name=color-scheme]");
  // A frame shows what lies behind it, which it cannot know.
  return window === top && !mayBeDark ? WHITE : null;
}

function channels(text: string): Colour {
  let colour = colours.get(text);
  if (!colour) {
    colour = text.startsWith("rgb") ? (text.match(/[\d.]+/g) ?? []).map(Number) : [];
    if (colours.size < MOST_COLOURS) colours.set(text, colour);
  }
  return colour;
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
    ...Array.from(own(element).children, (child) => getComputedStyle(child)),
  ];
  return styles.some(({ position }) => position === "absolute");
}
