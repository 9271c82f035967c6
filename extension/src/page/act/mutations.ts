// Which of a page's changes a gesture can be credited with. Pages also change by themselves.
import { EVERYTHING } from "../changes";
import { closest, holds } from "../dom";

const STATE = /state|open|active|selected|checked|expanded|pressed|theme|mode|hidden|visible/;
const PASSING_STATE = /\S*(focus|hover|ripple)\S*/gi;
/** A change this soon is the gesture's. A later one must come to rest, as a ticker never does. */
const PROMPT_MS = 60;
const REST_MS = 1_100;
/** A clock may tick more slowly than that. */
const COUNT_REST_MS = 3_000;
const MOST_KEPT = 50;

type Weight = "none" | "faint" | "clear";

export class Changes {
  /** Elements that have appeared, or have new text. */
  readonly fresh = new Set<Element>();
  private readonly observer = new MutationObserver((records) => this.weigh(records));
  private readonly restsAt = new Map<Element, number>();
  private firstTurnEnded: number | undefined;
  private wasPrompt = false;

  constructor(
    private readonly element: Element,
    roots: Node[],
    until: AbortSignal,
  ) {
    for (const root of roots)
      this.observer.observe(root, { ...EVERYTHING, attributeOldValue: true });
    until.addEventListener("abort", () => this.observer.disconnect());
  }

  endFirstTurn(): void {
    this.firstTurnEnded = performance.now();
  }

  hasHappened(onlyPromptly = false): boolean {
    return (
      this.wasPrompt ||
      (!onlyPromptly && [...this.restsAt.values()].some((time) => time < performance.now()))
    );
  }

  apart(action: () => void): void {
    const earlier = this.observer.takeRecords();
    action();
    this.observer.takeRecords();
    queueMicrotask(() => this.weigh(earlier));
  }

  private weigh(records: MutationRecord[]): void {
    const now = performance.now();
    const compared = new Map<Node, Set<string>>();
    for (const record of records) {
      const { target, attributeName: name } = record;
      const element =
        target instanceof Element ? target : (target.parentElement ?? (target as ShadowRoot).host);
      // Only an attribute's first record has its value from before the gesture.
      if (!element || closest(element, "head") || (name && compared.get(element)?.has(name)))
        continue;
      if (name) compared.set(element, (compared.get(element) ?? new Set()).add(name));
      const weight = name
        ? this.ofAttribute(element, name, record.oldValue)
        : this.ofContent(element, record);
      if (weight === "none") continue;
      const isPrompt =
        this.firstTurnEnded === undefined ||
        (weight === "clear" && now < this.firstTurnEnded + PROMPT_MS);
      if (isPrompt) this.wasPrompt = true;
      else this.restsAt.set(element, now + (weight === "clear" || name ? REST_MS : COUNT_REST_MS));
    }
  }

  private ofAttribute(element: Element, name: string, old: string | null): Weight {
    const value = element.getAttribute(name);
    if (lasting(name, old) === lasting(name, value)) return "none";
    // Analytics tags whatever is clicked, which no user sees.
    if (name.startsWith("data-") && old === null && !STATE.test(name)) return "none";
    const isMotion = name === "style" && !/display|visib/.test(`${old} ${value}`);
    if (/^(hidden|aria-busy|style)$/.test(name) && !isMotion) this.keep(element);
    return isMotion ? "faint" : "clear";
  }

  private ofContent(
    element: Element,
    { type, target, addedNodes, removedNodes }: MutationRecord,
  ): Weight {
    const added = type === "characterData" ? [target] : [...addedNodes];
    const nodes = [...added, ...removedNodes];
    const isRipple =
      holds(this.element, element) &&
      nodes.every((node) => node instanceof HTMLSpanElement && !node.textContent);
    if (isRipple) return "none";
    for (const node of added) this.keep(node instanceof Element ? node : element);
    const wordings = new Set(
      nodes.map(
        (node) => node instanceof Text && /\d/.test(node.data) && node.data.replace(/\d+/g, ""),
      ),
    );
    const isCount =
      wordings.size === 1 && !wordings.has(false) && (type === "characterData" || nodes.length > 1);
    return isCount ? "faint" : "clear";
  }

  private keep(element: Element): void {
    if (this.fresh.size < MOST_KEPT) this.fresh.add(element);
  }
}

/** An attribute's value, less what only says that the pointer or the focus is on it. */
function lasting(name: string, value: string | null): string | null {
  if (/focus|hover/.test(name)) return "";
  if (name !== "class") return value;
  return (value ?? "").replace(PASSING_STATE, "").split(/\s+/).filter(Boolean).sort().join();
}
