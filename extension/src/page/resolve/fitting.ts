// What a pinned target's description comes to on this page, before its marks are weighed.
import type { Marks } from "../../common/contracts";
import { best } from "../../common/likeness";
import type { Purpose } from "../../common/page-api";
import type { PinnedTarget } from "../../common/pinned";
import { closest, inPageOrder, isInSight, outwards } from "../dom";
import type { Candidate } from "./candidates";
import { captionText } from "./captions";
import { controlNames } from "./controls";
import { agreeing } from "./evidence";
import { CONTROL, HEADING } from "./kinds";
import { bearersOf, SIGNALS, surroundingsOf } from "./marks";
import { areAtOdds, canStandFor, sameAs } from "./meaning";
import { rowFit } from "./row-names";
import { REGIONS } from "./scopes";
import { isSoughtAsField, type Search } from "./search";

/** The cost of a name that is one line of a card. */
const LINE = 4;

export class Fitting {
  readonly area: Search;
  readonly isField: boolean;
  readonly pool: Candidate[];
  private bestRowFit: number | undefined;

  constructor(
    private readonly target: PinnedTarget,
    purpose: Purpose,
    private readonly search: Search,
  ) {
    const { name, role, within, marks } = target;
    this.area = within?.kind === "row" && within.name ? search.aroundRow(within.name) : search;
    this.isField = role ? isSoughtAsField(role) : /field|switch|file/.test(purpose);
    const isFile = this.isField && (purpose === "file" || marks.type === "file");
    const isPlainText = !role || role === "heading" || role === "image";
    // A heading never turns into a button, nor something to click into a column's title.
    const isOfItsKind = ({ element }: Candidate) =>
      role === "heading"
        ? !element.matches(CONTROL)
        : !marks.tag ||
          marks.tag === element.localName ||
          !element.matches(`th, label, ${HEADING}`) ||
          element.matches(CONTROL);
    if (isFile) this.pool = this.area.files();
    else if (this.isField) this.pool = this.area.fields(role);
    else
      this.pool = name
        ? this.area.controls(name, isPlainText).filter(isOfItsKind)
        : this.area.nameless(marks.tag);
  }

  /** Those with the whole name, in its scope, in page order. */
  named(): Candidate[] {
    const isSame = sameAs(this.target.name ?? "");
    const fit = ({ element, names }: Candidate) => {
      const { name } = this.target;
      if (!name) return Number(!names.length);
      const found = names.find(([text]) => isSame(text));
      if (!found) return 0;
      const isOwn = found === names[0] || !found[1] || (!this.isField && found[1] === LINE);
      // A placeholder or a tooltip does not outweigh a label that says something else.
      if (!isOwn) return Number(!areAtOdds(name, names[0]?.[0] ?? ""));
      return !element.matches(CONTROL) || this.isField || canStandFor(name, captionText(element))
        ? 2
        : 0;
    };
    const there = this.pool.filter((one) => fit(one) && this.isThere(one) && this.isInScope(one));
    let [found] = best(there, fit);
    const prefer = (test: (element: Element) => unknown) => {
      if (found.some(({ element }) => test(element)))
        found = found.filter(({ element }) => test(element));
    };
    const outer = new Set(found.flatMap(({ element }) => [...outwards(element)].slice(1)));
    prefer((element) => !outer.has(element));
    prefer((element) => !closest(element, "[inert], [aria-hidden=true]"));
    return found.sort((one, other) => inPageOrder(one.element, other.element));
  }

  /** Those that give any of these signals, in its row if it has one. */
  bearers(marks: Marks): Candidate[] {
    const signals = SIGNALS.filter((signal) => marks[signal] && signal !== "icon");
    const elements = this.isField
      ? []
      : signals.flatMap((signal) => bearersOf(signal, marks[signal] ?? "", this.area.scan));
    const all = this.isField
      ? this.pool.filter((one) => agreeing(one, marks).length)
      : Array.from(new Set(elements), (element) => ({ element, names: controlNames(element) }));
    return all.filter((one) => this.target.within?.kind !== "row" || this.isInScope(one));
  }

  isThere({ element }: Candidate): boolean {
    return this.isField || isInSight(element);
  }

  isInScope(candidate: Candidate): boolean {
    const { within, marks } = this.target;
    if (!within) return true;
    const { kind, name } = within;
    if (!name) return !!closest(candidate.element, REGIONS[kind]);
    if (kind !== "row") return sameAs(name)(surroundingsOf(candidate).heading ?? "");
    const fitOf = (element: Element) => {
      const row = this.search.rowOf(element);
      return row ? rowFit(row, name, marks) : 0;
    };
    // A near name never stands in for a row that lacks the element.
    this.bestRowFit ??= marks.row ? 1 : Math.max(1, best(this.search.holdersOf(name), fitOf)[1]);
    return fitOf(candidate.element) >= this.bestRowFit;
  }
}
