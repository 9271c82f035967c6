// The elements that a pinned target could be. What is slow to find is kept for the next target.
import type { Role } from "../../common/protocol";
import { closest, findIn, isShown, parentOf, shadowOf } from "../dom";
import { type Candidate, fileTakers, passesForAField, unmarkedDropdowns } from "./candidates";
import { captionText, wrappersOf } from "./captions";
import { controlNames, controlsSaying } from "./controls";
import { type FormField, findFields, type Name, namesOf } from "./fields";
import { findGroups } from "./groups";
import * as kinds from "./kinds";
import { keyFor } from "./meaning";
import { holdersOf, itemsAround } from "./row-names";
import { type Row, rowOf } from "./rows";
import { Scan } from "./scan";

/** A name that costs this much is an id, or text that shows no sign of being clickable. */
const CODE = 36;
const NEARBY = 4;
const PLAIN_TEXT = 45;
const PART_OF_A_NAME = 22;
const SHOWS_A_CHOICE =
  "[class*=value i], [class*=selection i], [class*=chip i], [class*=placeholder i]";

export function isSoughtAsField(role: Role | null | undefined): boolean {
  return role !== "option" && kinds.isFieldRole(role);
}

/** Its names, the surest first. What a dropdown shows as chosen is its value, and none of them. */
export function labelsOf(field: FormField, scan: Scan): Name[] {
  const { element, members } = field;
  const isWidget =
    !members &&
    !element.matches(`select, ${kinds.CHECKABLE}, textarea, input:not(${kinds.DROPDOWN})`);
  const shown = isWidget
    ? [
        element,
        ...wrappersOf(element)
          .slice(0, 2)
          .flatMap((box) => findIn(box, SHOWS_A_CHOICE)),
      ]
        .filter((part) => !closest(part, "label") && !part.querySelector("label"))
        .map(captionText)
    : [];
  const names = namesOf(field, scan)
    .filter(([text, cost]) => cost !== CODE && !(cost && shown.includes(text)))
    .sort(([, one], [, other]) => one - other);
  // A box's own line outranks the text that happens to follow it.
  const line =
    element.matches(kinds.CHECKABLE) && !members && (names[0]?.[1] ?? 0) >= NEARBY
      ? wrappersOf(element).slice(0, 2).map(captionText).find(Boolean)
      : undefined;
  if (line && !line.includes(names[0]?.[0] ?? "")) return [[line, NEARBY]];
  return names.filter(([, cost], at) => cost < CODE || !at);
}

export class Search {
  private readonly rows = new Map<Element, Row | undefined>();
  private readonly narrowed = new Map<string, Search>();
  private readonly pools = new Map<string, Candidate[]>();

  /** Controls that are named by something other than their own text and attributes. */
  private indirect: Candidate[] | undefined;

  /** `page` knows every label, wherever it stands. */
  constructor(
    readonly scan: Scan,
    readonly page = scan,
  ) {}

  rowOf(element: Element): Row | undefined {
    if (!this.rows.has(element)) this.rows.set(element, rowOf(element));
    return this.rows.get(element);
  }

  holdersOf(name: string): Element[] {
    this.scan.read([name]);
    return holdersOf(name, this.scan).filter((holder) => isShown(parentOf(holder) ?? holder));
  }

  /** A search of no less than the rows that mention this name. */
  aroundRow(name: string): Search {
    if (!this.narrowed.has(name)) {
      const items = itemsAround(this.holdersOf(name));
      const roots = items?.flatMap((item) => [item, shadowOf(item) ?? []].flat());
      this.narrowed.set(name, roots ? new Search(new Scan([], roots), this.page) : this);
    }
    return this.narrowed.get(name) ?? this;
  }

  /** People and redesigns mix up the kinds that take a value, but not those with a checkbox. */
  fields(role: Role | null | undefined): Candidate[] {
    const isCheckable = ({ element }: FormField) => element.matches(kinds.CHECKABLE);
    const fields = this.pool("fields", () =>
      findFields(this.scan, `${kinds.FIELD}, :is(${kinds.OPENER}):not(${kinds.CONTROL})`),
    );
    if (role === "checkbox" || role === "radio") return fields.filter(isCheckable);
    const singles = fields.filter((field) => !isCheckable(field));
    if (role && role !== "field" && role !== "dropdown") return singles;
    const known = new Set(fields.map(({ element }) => element));
    const others = this.pool("others", () => [
      ...findGroups(fields, this.scan),
      ...unmarkedDropdowns(this.scan).filter(
        ({ element }) => !known.has(element) && passesForAField(element),
      ),
    ]);
    return [...(role === "dropdown" ? singles : fields), ...others];
  }

  files(): Candidate[] {
    return this.pool("files", () =>
      fileTakers(null, this.scan).filter(({ element }) => element.matches(kinds.FILE_FIELD)),
    );
  }

  controls(name: string, isPlainText: boolean): Candidate[] {
    this.scan.read([name]);
    this.indirect ??= [
      ...new Set(
        this.scan
          .all("[aria-labelledby], svg > title")
          .flatMap((part) => closest(part, kinds.CONTROL) ?? []),
      ),
    ]
      .filter((control) => !control.matches(kinds.FIELD))
      .map((element) => ({ element, names: controlNames(element) }));
    // Only the whole name will do, so each piece of a control's text must be a piece of that.
    const letters = (text: string) => keyFor(text).replace(/[\p{Sc}%<>≤≥]/gu, "");
    const whole = letters(name);
    const isPiece = (text: string) => whole.includes(letters(text));
    const said = controlsSaying(name, this.scan, isPiece)
      .filter(
        ({ element }) =>
          isPlainText || !closest(element, kinds.FIELD) || element.matches(kinds.OPTION),
      )
      .map(({ element, names }) => ({
        element,
        names: names.filter(
          ([, cost]) => cost !== PART_OF_A_NAME && (isPlainText || cost < PLAIN_TEXT),
        ),
      }));
    const known = new Set(said.map(({ element }) => element));
    return [...said, ...this.indirect.filter(({ element }) => !known.has(element))];
  }

  /** Icons and the like, which only their marks can tell apart. */
  nameless(tag: string | null | undefined): Candidate[] {
    return this.scan
      .all(tag ? `${kinds.CONTROL}, ${CSS.escape(tag)}` : kinds.CONTROL)
      .filter(
        (element) => !element.textContent.trim() && !closest(parentOf(element), kinds.CONTROL),
      )
      .map((element) => ({ element, names: controlNames(element) }));
  }

  private pool(key: string, find: () => FormField[]): Candidate[] {
    const pool =
      this.pools.get(key) ??
      find().map((field) => ({ ...field, names: labelsOf(field, this.page) }));
    this.pools.set(key, pool);
    return pool;
  }
}
