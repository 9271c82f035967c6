// One pass over the document and its shadow roots, which a whole search then shares.
import { shadowOf } from "../dom";

const NEVER_READ = "script, style, noscript, option, textarea, title";

export class Scan {
  readonly roots: (Document | ShadowRoot)[] = [document];
  private readonly texts: Text[] = [];
  private labels: Map<Element, HTMLLabelElement[]> | undefined;

  /** Keeps the text nodes that hold one of these names' longest words. */
  constructor(names: string[]) {
    const probe = names.length ? new RegExp(names.map(probeFor).join("|"), "i") : undefined;
    const shown = NodeFilter.SHOW_ELEMENT | (probe ? NodeFilter.SHOW_TEXT : 0);
    for (const root of this.roots) {
      const walker = document.createTreeWalker(root, shown);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        if (node.nodeType === Node.TEXT_NODE) {
          if (probe?.test((node as Text).data)) this.texts.push(node as Text);
        } else {
          const shadow = shadowOf(node as Element);
          if (shadow) this.roots.push(shadow);
        }
      }
    }
  }

  all<Found extends Element>(selector: string): Found[] {
    return this.roots.flatMap((root) => Array.from(root.querySelectorAll<Found>(selector)));
  }

  get frames(): HTMLIFrameElement[] {
    return this.roots.length > 1 || window.length ? this.all("iframe, frame") : [];
  }

  /** The elements whose own text may hold this name. */
  saying(name: string): Element[] {
    const probe = new RegExp(probeFor(name), "i");
    const holders = this.texts
      .filter((text) => probe.test(text.data))
      .flatMap(
        (text) => text.assignedSlot ?? text.parentElement ?? (text.parentNode as ShadowRoot).host,
      );
    return [...new Set(holders)].filter((holder) => !holder.matches(NEVER_READ));
  }

  /** The elements that may hold this name in one of these attributes. */
  marked(name: string, attributes: string[]): Element[] {
    const word = CSS.escape(longestWord(name));
    return this.all(attributes.map((attribute) => `[${attribute}*="${word}" i]`).join());
  }

  /** The browser's own list is found by searching the whole page again for each field. */
  labelsOf(element: Element): HTMLLabelElement[] {
    if (!this.labels) {
      this.labels = new Map();
      for (const label of this.all<HTMLLabelElement>("label")) {
        const owner = labelled(label);
        if (owner) this.labels.set(owner, [...(this.labels.get(owner) ?? []), label]);
      }
    }
    return this.labels.get(element) ?? [];
  }
}

/** Unlike `control`, this may be any element, as pages also label their own widgets. */
export function labelled(label: HTMLLabelElement): Element | null {
  const root = label.getRootNode() as Document | ShadowRoot;
  return label.control ?? (label.htmlFor ? root.getElementById(label.htmlFor) : null);
}

function longestWord(name: string): string {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [name.trim()];
  return words.reduce((longest, word) => (word.length > longest.length ? word : longest));
}

function probeFor(name: string): string {
  return longestWord(name).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
