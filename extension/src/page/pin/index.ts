// From an element to a target that finds it again, and finds nothing else.
import type { Marks, Scope, Target } from "../../common/contracts";
import type { Purpose } from "../../common/page-api";
import type { PinnedTarget } from "../../common/pinned";
import { closest, findIn, holds } from "../dom";
import { elementOf } from "../refs";
import type { Candidate } from "../resolve/candidates";
import { languageOfPage } from "../resolve/evidence";
import { Fitting } from "../resolve/fitting";
import { FIELD, FILE_FIELD, FORM, ROW } from "../resolve/kinds";
import {
  nearbyOf,
  questionOf,
  SIGNALS,
  type Signals,
  signalsOf,
  surroundingsOf,
  traceOf,
} from "../resolve/marks";
import { clipped } from "../resolve/meaning";
import { resolvePinned } from "../resolve/pinned";
import { layoutOf } from "../resolve/row-names";
import { companionOf, siblingsLike } from "../resolve/rows";
import { Scan } from "../resolve/scan";
import { isSoughtAsField, Search } from "../resolve/search";
import { type Belonging, belongingOf, isOwnForm } from "./belonging";
import { type RowName, rowNames } from "./row";
import { type Subject, subjectOf } from "./subject";

const LAST_POSITION = 1_000;

export function pin(element: Element, sentence: string): Target {
  return pinAll([element], sentence)[0] as Target;
}

export function pinRefs(refs: (number | null)[], sentence: string): (Target | null)[] {
  return pinAll(refs.map(elementOf), sentence);
}

function pinAll(elements: (Element | undefined)[], sentence: string): (Target | null)[] {
  const search = new Search(new Scan([]));
  const pins = elements.map(
    (element) => element && new Pin(subjectOf(element, sentence, search.scan), sentence, search),
  );
  // The page's text is read once for all of them.
  search.scan.read(pins.flatMap((one) => one?.words() ?? []));
  return pins.map((one) => one?.target() ?? null);
}

/** A field is taken to go wherever any of its form's buttons could send it. */
function receiverOf(element: Element): string | undefined {
  const form = (element as HTMLInputElement).form ?? closest(element, "form");
  if (!form || element.matches("a[href]")) return undefined;
  const buttons = element.matches(FIELD) ? findIn(form, "[formaction]") : [element];
  return [...buttons.map((one) => one.getAttribute("formaction")), form.getAttribute("action")]
    .flatMap((action) => (action && URL.canParse(action, document.baseURI) ? action : []))
    .map((action) => new URL(action, document.baseURI).origin)
    .find((origin) => origin !== window.origin && origin !== "null");
}

class Pin {
  private readonly purpose: Purpose;
  private readonly marks: Marks;
  private readonly rows: RowName[];
  private readonly belonging: Belonging;

  constructor(
    private readonly subject: Subject,
    sentence: string,
    private readonly search: Search,
  ) {
    const { element, role } = subject;
    const row = search.rowOf(element);
    this.purpose = element.matches(FILE_FIELD) ? "file" : isSoughtAsField(role) ? "field" : "click";
    this.marks = {
      origin: window.origin,
      tag: clipped(element.localName),
      language: languageOfPage(),
      sends_to: receiverOf(subject.native ?? element),
      layout: row && closest(element, ROW) && layoutOf(row),
      beside: companionOf(element, row),
      ...surroundingsOf(subject),
    };
    this.rows = row ? rowNames(subject, row, sentence) : [];
    this.belonging = row && belongingOf(subject, row);
  }

  words(): string[] {
    const name = this.purpose === "click" ? this.subject.name : undefined;
    return [(this.belonging === "row" ? this.rows[0]?.name : name) ?? []].flat();
  }

  target(): Target {
    let nearest: { target: PinnedTarget; fitting: Fitting; twins: Candidate[] } | undefined;
    for (const target of this.descriptions()) {
      if (this.isEchoed(target)) target.marks.is_echoed = true;
      const fitting = new Fitting(target, this.purpose, this.search);
      const twins = fitting.named();
      const isAmong = (some: Candidate[]) => some.some((one) => this.isIt(one));
      if (
        !nearest ||
        (isAmong(twins) && (twins.length < nearest.twins.length || !isAmong(nearest.twins)))
      )
        nearest = { target, fitting, twins };
      if (twins.length === 1 && isAmong(twins)) break;
    }
    const { target, fitting, twins } = nearest as NonNullable<typeof nearest>;

    return this.singledOut(target, twins, this.ownSignals(fitting, twins));
  }

  /** As a person would say it, the plainest first. */
  private *descriptions(): Generator<PinnedTarget> {
    const { element, name, role } = this.subject;
    const { region, heading } = this.marks;
    const inside = (within?: Scope, marks?: Partial<Marks>) => ({
      name,
      role,
      within,
      marks: { ...this.marks, ...marks },
    });
    const inRows = this.rows.map((row) => inside({ kind: "row", name: row.name }, row.marks));
    if (this.belonging === "row") return yield* inRows;
    const inSection = heading ? [inside({ kind: "section", name: heading })] : [];
    const row = this.search.rowOf(element);
    const isRepeated = row?.isListed && !isOwnForm(row.box);
    if (this.belonging === "section" && !questionOf(element)) {
      const isItsTitle = this.rows.some(({ marks }) => marks.row === heading);
      const hasLikes = isRepeated && siblingsLike(row.box).length > 0;
      return yield* isItsTitle && !hasLikes ? [...inSection, ...inRows] : inRows;
    }
    if (questionOf(element) && heading) yield* inSection;
    else yield inside(region === "dialog" ? { kind: region } : undefined);
    if (region) yield inside({ kind: region });
    if (isRepeated) yield* inRows;
    yield* inSection;
    if (closest(element, FORM)) yield inside({ kind: "form" });
    yield* inRows;
  }

  private isEchoed({ within }: Target): boolean {
    const box = within?.kind === "row" && this.search.rowOf(this.subject.element)?.box;
    return !!box && this.search.holdersOf(within.name ?? "").some((holder) => !holds(box, holder));
  }

  /** A signal that another element shares would pass to that one when this has gone. */
  private ownSignals(fitting: Fitting, twins: Candidate[]): Signals {
    const signals = signalsOf(this.subject);
    const isCopy = (one: Candidate) =>
      this.leadsAlike(one) && one.names[0]?.[0] === this.subject.name;
    const rivals = [...fitting.bearers({ ...this.marks, ...signals }), ...twins]
      .filter((one) => !this.isIt(one) && !isCopy(one))
      .map(signalsOf);
    const own = SIGNALS.filter(
      (key) => signals[key] && !rivals.some((its) => its[key] === signals[key]),
    );
    return Object.fromEntries(own.map((key) => [key, signals[key]]));
  }

  /** Signals may change, so it is also told from its twins without them, by as little as will do. */
  private singledOut(described: PinnedTarget, twins: Candidate[], signals: Signals): Target {
    const place = twins.findIndex((one) => this.isIt(one));
    const count = twins.length + Number(place < 0);
    const marked = (marks: Partial<Marks>) => ({
      ...described,
      marks: { ...described.marks, ...marks },
    });
    if (count === 1) return marked(signals);
    const isFound = (target: PinnedTarget) => {
      const [match, ...others] = resolvePinned(target, this.purpose, this.search);
      return (
        !!match &&
        !others.length &&
        !match.isDoubtful &&
        (this.isIt(match) || this.leadsAlike(match))
      );
    };
    const among = { twins: count };
    if (isFound(marked(among))) return marked({ ...among, ...signals });
    const { subject } = this;
    const target = marked({
      ...among,
      ...signals,
      nearby: nearbyOf(subject),
      trace: traceOf(subject),
    });
    // One that cannot be found now is left in doubt, rather than mistaken for another.
    const hasNoPlace = place < 0 || place >= LAST_POSITION;
    return hasNoPlace || isFound(target) ? target : { ...target, position: place + 1 };
  }

  private leadsAlike({ element }: { element: Element }): boolean {
    const own = this.subject.element as HTMLAnchorElement;
    return !!signalsOf(this.subject).link && (element as HTMLAnchorElement).href === own.href;
  }

  private isIt({ element }: { element: Element }): boolean {
    return element === this.subject.element;
  }
}
