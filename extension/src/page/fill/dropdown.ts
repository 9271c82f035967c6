// Dropdowns that pages build for themselves: open one, click the option, and read it back.
import { EQUIVALENT, fold, SAME } from "../../common/likeness";
import { quoted } from "../../common/wording";
import { NO_CONSENT, requireConsent, soundsCommitting } from "../act/consent";
import { focus, strike, tap } from "../act/input";
import { nextTask, until } from "../changes";
import { closest, findIn, focused, holds, isInSight } from "../dom";
import { captionText, wrappersOf } from "../resolve/captions";
import { DIALOG, DROPDOWN, isDisabled, TEXT_BOX, TOGGLE } from "../resolve/kinds";
import { visibleText } from "../text";
import { optionsOf } from "./choices";
import { type Filled, type Filling, inWords, refusal } from "./filled";
import { OptionList, SUGGESTING_MS } from "./list";
import { fittest, itemsOf, type Option, theOption } from "./options";

const ALWAYS_OPEN = "[role=listbox]:not([aria-haspopup])";
const TAKES_SEVERAL = "[multiple], [aria-multiselectable=true]";
const OPENING_MS = 3_000;
// A box that can be typed in may show nothing until it is.
const GLANCE_MS = 150;
const TAKING_MS = 2_500;

export class Dropdown {
  private readonly list: OptionList;
  private readonly shownBefore: string[];
  /** It turned out to be a menu of things to do, which shows no value afterwards. */
  private isMenu = false;

  constructor(
    private readonly filling: Filling,
    private readonly face: Element,
    private readonly native?: Element,
  ) {
    this.list = new OptionList(filling.element, face);
    this.shownBefore = this.displayed();
  }

  async choose(): Promise<Filled> {
    const chosen: string[] = [];
    try {
      for (const item of await this.items()) chosen.push(await this.chooseOne(item));
    } catch (error) {
      if (this.list.filterBox()?.value) this.list.type("");
      this.close();
      await this.closeByButton();
      throw error;
    }
    if (this.list.isOpen && !this.filling.element.matches(ALWAYS_OPEN)) this.close();
    return this.result(chosen);
  }

  /** For a box that has been typed in, and may suggest the value in its own form. */
  async acceptSuggestion(): Promise<Filled | undefined> {
    const { entry, picks } = this.filling;
    await this.list.answer(entry, "", SUGGESTING_MS);
    const options = this.list.options();
    if (!options.length || (!picks && fittest(options, entry)[1] < EQUIVALENT)) return undefined;
    return this.result([await this.pick(theOption(options, this.filling))]);
  }

  private result(chosen: string[]): Filled {
    const stillHolds = () => this.isMenu || chosen.every((text) => this.displays(text));
    return { shown: chosen.join(", "), stillHolds };
  }

  private async items(): Promise<Filling[]> {
    const { filling, native, list } = this;
    if (!filling.entry.parts?.length) return [filling];
    await this.open();
    const parts = [native, filling.element, list.options()[0]?.element];
    if (!parts.some((part) => part && closest(part, TAKES_SEVERAL))) return [filling];
    return itemsOf(
      filling,
      native instanceof HTMLSelectElement ? optionsOf(native) : list.options(),
    );
  }

  private async chooseOne(item: Filling): Promise<string> {
    const current = this.displayed().map((text) => ({ element: this.face, text }));
    const [[already], fit] = fittest(current, item.entry);
    if (already && fit >= SAME) return already.text;
    await this.open();
    await this.list.lookFor(item.entry);
    const drawn = this.list.options();
    const isDrawn = fittest(drawn, item.entry)[0].length > 0;
    const option = theOption(isDrawn ? drawn : [...this.list.seen.values()], item);
    if (!isDrawn) throw refusal(item, `no longer shows ${quoted(option.text)}`);
    return this.pick(option);
  }

  private async open(): Promise<void> {
    const { list, face, filling } = this;
    const { element } = filling;
    if (list.isOpen) return;
    if (
      !element.matches(`${TEXT_BOX}, [role=combobox]`) &&
      soundsCommitting(captionText(element))
    ) {
      throw refusal(filling, "is a button that commits; say “click” for that");
    }
    tap(face);
    if (!holds(face, focused() ?? null) && !list.filterBox() && !list.isOpen) focus(element);
    await nextTask();
    if (await until(() => list.isOpen, list.filterBox() ? GLANCE_MS : OPENING_MS / 2)) return;
    if (!closest(element, "[aria-expanded=true]")) strike(element, "ArrowDown");
    if (!list.filterBox() && !(await until(() => list.isOpen, OPENING_MS))) {
      throw refusal(filling, "showed no options when it was clicked");
    }
  }

  private async pick({ element, text }: Option): Promise<string> {
    const { filling } = this;
    if (isDisabled(element)) throw refusal(filling, `has ${quoted(text)} disabled`);
    const isCommand =
      !!closest(element, "[role=menuitem], a[href], button") &&
      !filling.element.matches(`${DROPDOWN}, ${TEXT_BOX}`);
    if (isCommand && soundsCommitting(text))
      throw refusal(filling, `offers ${quoted(text)}, which commits; say “click” for that`);
    const { consent = NO_CONSENT } = filling;
    if (isCommand && !consent.isOwnSentence && !this.native)
      requireConsent(`choose ${quoted(text)} in ${filling.what}`, text, consent);
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
    tap(element);
    await nextTask();
    // What was typed to filter the list is no proof, while the list is still open.
    const isClosed = () =>
      !isInSight(element) || !!closest(filling.element, "[aria-expanded=false]");
    const isTaken = () =>
      this.displays(text) && (isClosed() || this.list.filterBox()?.value !== text);
    if (!(await until(() => isTaken() || (isCommand && isClosed()), TAKING_MS))) {
      throw refusal(filling, `did not keep ${inWords(filling.entry)}`);
    }
    this.isMenu = !isTaken();
    return text;
  }

  /** What the input behind the widget holds, or else what the closed widget shows. */
  private displayed(): string[] {
    const { element } = this.filling;
    if (this.native instanceof HTMLSelectElement)
      return Array.from(this.native.selectedOptions, ({ label }) => label);
    if (element.matches(ALWAYS_OPEN))
      return findIn(element, "[aria-selected=true]").map((one) => visibleText(one));
    const offered = this.list.options()[0]?.element ?? null;
    const boxes = [element, ...(element.matches(TEXT_BOX) ? wrappersOf(element).slice(0, 4) : [])];
    const texts = boxes.flatMap((box) => (holds(box, offered) ? [] : visibleText(box).split("\n")));
    return [(element as HTMLInputElement).value ?? "", ...texts].filter(Boolean);
  }

  private displays(text: string): boolean {
    // A closed dropdown may show only the first part of its option, or add words of its own.
    const same = [text, text.split(/\n|\s[-–—(]|,/)[0] ?? "", this.filling.entry.text].map(fold);
    const isAmong = (shown: string) =>
      !this.shownBefore.includes(shown) && ` ${fold(shown)} `.includes(` ${same[0]} `);
    return this.displayed().some((shown) => same.includes(fold(shown)) || isAmong(shown));
  }

  private close(): void {
    // Escape would go on to close a dialog that the dropdown is in.
    if (this.list.isOpen && !closest(this.face, DIALOG)) strike(focused() ?? this.face, "Escape");
    focus(undefined);
  }

  /** A list with no roles that was left open would not be seen to open at the next try. */
  private async closeByButton(): Promise<void> {
    const isOpen = () => this.face.matches(`${TOGGLE}[aria-expanded=true]`) && this.list.isOpen;
    if (!(await until(() => !isOpen(), GLANCE_MS))) tap(this.face);
  }
}
