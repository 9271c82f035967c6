// Checkboxes, switches, radio buttons and the browser's own lists.
import { StepError } from "../../common/protocol";
import { capitalised, quoted } from "../../common/wording";
import { soundsCommitting } from "../act/consent";
import { lastSeen } from "../act/effects";
import { announce, focus, moveTo, pressAndRelease, tap } from "../act/input";
import { reach } from "../act/reach";
import { nextTask, until } from "../changes";
import { controlNames } from "../resolve/controls";
import { namesOf } from "../resolve/fields";
import { CHECKABLE, CHECKBOX, isChecked, RADIO } from "../resolve/kinds";
import { radiosWith } from "../resolve/marks";
import { Scan } from "../resolve/scan";
import { type Filled, type Filling, inWords, refusal, throwIfObjected } from "./filled";
import { itemsOf, type Option, theOption } from "./options";

const REACTION_MS = 1_500;

export async function setChecked(
  filling: Filling,
  isOn: boolean | null | undefined,
): Promise<Filled> {
  const { element, what } = filling;
  if (typeof isOn !== "boolean")
    throw refusal(filling, `can be ticked or unticked, and not set to ${inWords(filling.entry)}`);
  const stillHolds = () => isChecked(element) === isOn;
  const state = isOn ? "ticked" : "unticked";
  if (stillHolds()) return { shown: `already ${state}`, stillHolds };
  if (!isOn && element.matches(RADIO))
    throw refusal(filling, "cannot be unticked; choose another instead");
  reach(element, what);
  const chosen = element.matches(RADIO) ? radiosWith(element).find(isChecked) : undefined;
  moveTo(element);
  pressAndRelease(element);
  await nextTask();
  // As for a list. Were it left ticked, the step would have nothing to do once it is approved.
  if ((element as HTMLInputElement).form) await nextTask();
  if (lastSeen()?.refusal) {
    Reflect.set(element, "checked", !isOn);
    if (chosen) Reflect.set(chosen, "checked", true);
    throwIfObjected(filling);
  }
  if (!(await until(stillHolds, REACTION_MS))) throw refusal(filling, `did not stay ${state}`);
  return { shown: state, stillHolds };
}

export function optionsAmong(members: Element[], scan = new Scan([])): Option[] {
  return members.map((element) => {
    const [name] = element.matches(CHECKABLE) ? namesOf({ element }, scan) : controlNames(element);
    return { element, text: name?.[0] ?? "", code: element.getAttribute("value") ?? undefined };
  });
}

export async function chooseInGroup(filling: Filling, members: Element[]): Promise<Filled> {
  const options = optionsAmong(members);
  const items = members[0]?.matches(CHECKBOX) ? itemsOf(filling, options) : [filling];
  const chosen = items.map((item) => theOption(options, item));
  const results: Filled[] = [];
  for (const { element, text } of chosen) {
    const one = { ...filling, element, what: `${quoted(text)} in ${filling.what}` };
    results.push(
      await (element.matches(CHECKABLE) ? setChecked(one, true) : pressButton(one, text)),
    );
  }
  return {
    shown: chosen.map(({ text }) => text).join(", "),
    stillHolds: () => results.every((one) => one.stillHolds()),
  };
}

/** A button with no state for screen readers shows that it is chosen by its looks. */
async function pressButton(filling: Filling, text: string): Promise<Filled> {
  const { element } = filling;
  if (soundsCommitting(text))
    throw refusal(filling, "is a button that commits; say “click” for that");
  const looks = () =>
    `${element.className} ${JSON.stringify({ ...(element as HTMLElement).dataset })} ${element.isConnected}`;
  const before = looks();
  tap(reach(element, filling.what));
  const isChosen =
    /\b(selected|active|checked)\b/.test(before) ||
    (await until(() => looks() !== before, REACTION_MS));
  if (!isChosen) throw refusal(filling, "does not show that it was chosen");
  return { shown: text, stillHolds: () => true };
}

export function optionsOf(select: HTMLSelectElement): Option[] {
  return Array.from(select.options)
    .filter((option) => !option.hidden)
    .map((element) => ({ element, text: element.label, code: element.value }));
}

export async function selectOptions(filling: Filling, select: HTMLSelectElement): Promise<Filled> {
  const options = optionsOf(select);
  const blank = !filling.entry.text && options.filter(({ code }) => !code);
  const chosen =
    blank ||
    (select.multiple ? itemsOf(filling, options) : [filling]).map((item) =>
      theOption(options, item),
    );
  if (!chosen.length && !select.multiple) throw refusal(filling, "has no empty choice");
  const barred = chosen.find(({ element }) => element.matches(":disabled"));
  if (barred)
    throw new StepError(
      "disabled",
      `${capitalised(filling.what)} has ${quoted(barred.text)} disabled.`,
    );

  const state = (some: Option[]) => JSON.stringify(some.map(({ text }) => text).sort());
  const selected = () =>
    optionsOf(select).filter(({ element }) => (element as HTMLOptionElement).selected);
  if (filling.adds && select.multiple)
    chosen.push(...selected().filter(({ text }) => text !== chosen[0]?.text));
  const stillHolds = () => state(selected()) === state(chosen);
  if (!stillHolds()) {
    const before = select.value;
    focus(select);
    for (const option of select.options)
      option.selected = chosen.some(({ element }) => element === option);
    announce(select, "input", "change");
    // A form that the change submits leaves at the turn after next.
    await nextTask();
    await nextTask();
    if (lastSeen()?.refusal) select.value = before;
    if (!stillHolds()) throw refusal(filling, `did not keep ${inWords(filling.entry)}`);
  }
  return { shown: chosen.map(({ text }) => text).join(", "), stillHolds };
}
