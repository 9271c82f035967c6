// One pass over the document and its shadow roots, which a whole search then shares.
import { canHost, shadowOf } from "../dom";

const NEVER_READ = "script, style, noscript, option, textarea, title";
const NOTABLE_TAGS = new Set(["input", "select", "textarea", "label", "iframe", "frame"]);
const NOTABLE_ATTRIBUTES = ["role", "tabindex", "contenteditable", "aria-haspopup", "aria-pressed"];

type Root = Document | ShadowRoot | Element;

export class Scan {
  readonly roots: Root[];
  private readonly names = new Set<string>();
  private readonly texts: Text[] = [];
  readonly tagged: Element[] = [];
  private widgets: Element[] | undefined;
  private labels: Map<Element, HTMLLabelElement[]> | undefined;

  /** Keeps the text nodes that may hold one of these names. */
  constructor(names: string[], within: Root[] = [document]) {
    this.roots = [...within];
    // Each property read crosses into the browser's own code, so a node is asked as little as can
    // be.
    for (const root of this.roots) {
      const elements = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
      for (let node = elements.nextNode(); node; node = elements.nextNode()) {
        const name = (node as Element).localName;
        if (NOTABLE_TAGS.has(name)) this.tagged.push(node as Element);
        else if (canHost(name)) {
          const shadow = shadowOf(node as Element);
          if (shadow) this.roots.push(shadow);
        }
      }
    }
    this.read(names);
  }

  /** Keeps the text nodes for these names as well. */
  read(names: string[]): void {
    const fresh = [...new Set(names)].filter((name) => !this.names.has(name));
    if (!fresh.length) return;
    for (const name of fresh) this.names.add(name);
    const probe = new RegExp(fresh.map(probeFor).join("|"), "i");
    for (const root of this.roots) {
      const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = texts.nextNode(); node; node = texts.nextNode()) {
        if (probe.test((node as Text).data)) this.texts.push(node as Text);
      }
    }
  }

  all<Found extends Element>(selector: string): Found[] {
    return this.roots.flatMap((root) => Array.from(root.querySelectorAll<Found>(selector)));
  }

  /**
   * As `all`, in no order, for a selector of fields. A long selector is slow to try on every
   * element.
   */
  fields(selector: string): Element[] {
    this.widgets ??= [
      ...new Set([...this.tagged, ...NOTABLE_ATTRIBUTES.flatMap((name) => this.all(`[${name}]`))]),
    ];
    return this.widgets.filter((element) => element.matches(selector));
  }

  get frames(): HTMLIFrameElement[] {
    return this.tagged.filter(({ localName }) =>
      localName.endsWith("frame"),
    ) as HTMLIFrameElement[];
  }

  /** The elements whose own text may hold this name. */
  saying(name: string, fits: (text: string) => boolean = () => true): Element[] {
    const probe = new RegExp(probeFor(name), "i");
    const holders = this.texts
      .filter(({ data }) => probe.test(data) && fits(data))
      .flatMap(
        (text) => text.assignedSlot ?? text.parentElement ?? (text.parentNode as ShadowRoot).host,
      );
    return [...new Set(holders)].filter((holder) => !holder.matches(NEVER_READ));
  }

  /** The elements that may hold this name in one of these attributes. */
  marked(name: string, attributes: string[]): Element[] {
    const word = CSS.escape(rarestWord(name));
    return [...new Set(attributes.flatMap((attribute) => this.all(`[${attribute}*="${word}" i]`)))];
  }

  /** The browser's own list is found by searching the whole page again for each field. */
  labelsOf(element: Element): HTMLLabelElement[] {
    if (!this.labels) {
      this.labels = new Map();
      for (const label of this.tagged.filter((one) => one instanceof HTMLLabelElement)) {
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

function rarestWord(name: string): string {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [name.trim()];
  const rarity = (word: string) => word.length + (/\d\d/.test(word) ? 10 : 0);
  return words.reduce((rarest, word) => (rarity(word) > rarity(rarest) ? word : rarest));
}

function probeFor(name: string): string {
  return (
    rarestWord(name)
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      // With or without its accent, a letter is the same.
      .replace(
        /[aceinosuyz\u00c0-\u024f]/gi,
        (letter) => `[${letter.normalize("NFD")[0]}\u00c0-\u024f]`,
      )
  );
}
