// The one `fill`: it sees what kind of field it has, sets it that way, and reads it back.
import type { Acted, Entry } from "../../common/contracts";
import { EQUIVALENT } from "../../common/likeness";
import type { Consent } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { quoted } from "../../common/wording";
import {
  dialogAnswers,
  fillCommits,
  NO_CONSENT,
  requireConsent,
  unlessApproved,
} from "../act/consent";
import { Watch } from "../act/effects";
import { reach } from "../act/reach";
import { matchAt, surveyed } from "../act/survey";
import { noteAction } from "../changes";
import { closest } from "../dom";
import { describe, type Match } from "../resolve";
import { namesOf } from "../resolve/fields";
import * as kinds from "../resolve/kinds";
import { Scan } from "../resolve/scan";
import { Calendar } from "./calendar";
import { chooseInGroup, selectOptions, setChecked } from "./choices";
import { assignNative, dateOf, NATIVE_TYPES, partOfDate, setDate } from "./dates";
import { Dropdown } from "./dropdown";
import { writeInEditor } from "./editor";
import {
  type Filled,
  type Filling,
  noteFilled,
  refusal,
  throwIfObjected,
  watchSearch,
} from "./filled";
import { theOption } from "./options";
import { forPinned } from "./pinned";
import { prepend } from "./prepend";
import { stepTo } from "./steppers";
import { assign, type TextBox, typeInto } from "./text";

export async function fill(
  index: number,
  given: Entry,
  picks: boolean,
  consent: Consent,
  isHurried = false,
): Promise<Acted | null> {
  const found = matchAt(index);
  const [match, entry] = surveyed.isPinned ? forPinned(found, given) : [found, given];
  const { element } = match;
  if (element === document.body && !element.matches(kinds.EDITOR))
    throw new StepError("not_found", "No field has the cursor; say which field to type in.");
  const isList = [element, match.native].some((part) => part?.matches("select"));
  const isBareOption = surveyed.purpose === "option";
  if (isBareOption && !isList && !(surveyed.isPinned && entry.is_state && entry.checked))
    theOption([{ element, text: match.name }], { element, entry, picks, what: "this page" });
  if (isBareOption && !isList && !element.matches(kinds.CHECKABLE)) return null;

  if (fillCommits(match, consent)) requireConsent(`set ${describe(match)}`, match.name, consent);
  if (entry.is_private && match.score < EQUIVALENT && !element.matches("[type=password]")) {
    throw new StepError(
      "not_found",
      `Only ${describe(match)} is near that name, and it is no place for a secret.`,
    );
  }
  const is_private = entry.is_private || kinds.isPassword(element);
  try {
    const { shown } = await setField(
      isBareOption && isList ? { ...match, name: "" } : match,
      { ...entry, is_private },
      picks,
      { adds: isBareOption, isHurried, consent },
    );
    const isState = !match.members && element.matches(kinds.CHECKABLE);
    const summary = is_private
      ? "Typed in secret"
      : isState
        ? `It is ${shown}`
        : shown
          ? `It shows ${quoted(shown)}`
          : "It is empty";
    return { kind: "acted", summary, is_private };
  } catch (error) {
    throw error instanceof StepError
      ? new StepError(error.code, error.message, { ...error.details, is_private })
      : error;
  }
}

export async function setField(
  match: Match,
  entry: Entry,
  picks: boolean,
  {
    consent = NO_CONSENT,
    ...manner
  }: Pick<Filling, "adds" | "isHurried"> & { consent?: Consent } = {},
): Promise<Filled> {
  const filling = {
    element: match.element,
    entry,
    picks,
    what: describe(match),
    consent,
    ...manner,
  };
  // A dialog that the page opens meanwhile would freeze it.
  const answer = dialogAnswers(match.name, consent);
  const unapproved = unlessApproved(`set ${filling.what}`, match.name, consent);
  if (match.element.matches(kinds.TYPED) && kinds.isSearchBox(match.element))
    watchSearch(match.element);
  new Watch({
    element: match.element,
    what: filling.what,
    isSubmission: false,
    roots: [],
    answer,
    unapproved,
    isDistrusted: !consent.isOwnSentence,
  });
  const filled = await setByKind(filling, match).finally(() => throwIfObjected(filling));
  noteFilled({
    ...filling,
    ...filled,
    again: (element) => setField({ ...match, element }, entry, picks, { consent }),
  });
  noteAction();
  return filled;
}

async function setByKind(filling: Filling, { members, native }: Match): Promise<Filled> {
  const { element, entry } = filling;
  if (members)
    return members[0]?.matches(`${kinds.CHECKABLE}, ${kinds.BUTTON}`)
      ? chooseInGroup(filling, members)
      : fillParts(filling, members);
  if (element.matches(kinds.CHECKABLE)) return setChecked(filling, entry.checked);
  if (element.matches(kinds.FILE_FIELD))
    throw refusal(filling, "takes a file; say “upload the attached file”");
  const face = reach(element, filling.what);
  if (entry.goes_first) return prepend(filling);
  if (element instanceof HTMLSelectElement) return selectOptions(filling, element);

  const isList =
    !!native?.matches("select") ||
    !!closest(element, `[role=combobox], [aria-haspopup=listbox]`) ||
    element.matches(`${kinds.DROPDOWN}, ${kinds.SUGGESTS}`);
  if (element.matches(kinds.TEXT_BOX) && (face === element || isList))
    return fillBox(filling, face, isList, native);
  if (element.matches(`${kinds.TYPED}, [role=textbox]`)) return writeInEditor(filling, face);
  if (element.matches("input")) return assign(filling, element as HTMLInputElement, entry.text);
  if (element.matches(`[aria-valuenow], ${kinds.SLIDER}`)) return stepTo(filling);
  const date = dateOf(entry);
  return (
    (date && !native && (await new Calendar(filling).pick(date))) ||
    new Dropdown(filling, face, native).choose()
  );
}

async function fillBox(
  filling: Filling,
  face: Element,
  isList: boolean,
  native?: Element,
): Promise<Filled> {
  const { entry, picks } = filling;
  const box = filling.element as TextBox;
  if (box instanceof HTMLInputElement) {
    if (NATIVE_TYPES.test(box.type)) return assignNative(filling, box);
    if (entry.dates?.length && !native?.matches("select") && !kinds.isSearchBox(box))
      return setDate(filling, box);
  }
  const isClosedList = !!native?.matches("select") || (isList && (box.readOnly || face !== box));
  if (entry.text && (isClosedList || (box.readOnly && picks)))
    return new Dropdown(filling, face, native).choose();
  // Some lists filter by a box of type search, and drop what was typed unless an option is taken.
  const isFilter = box.matches("[role=combobox][type=search]:not([name], [placeholder])");
  const maySuggest =
    entry.text &&
    !entry.is_private &&
    (isList
      ? picks || isFilter || !kinds.isSearchBox(box)
      : picks && box.autocomplete === "off" && /\p{L}/u.test(entry.text));
  const dropdown = maySuggest ? new Dropdown(filling, face, native) : undefined;
  const typed = await typeInto(filling, box, [entry.text, ...(entry.spellings ?? [])]);
  return (await dropdown?.acceptSuggestion()) ?? typed;
}

/** A date asked for as day, month and year, or a code with a box for each character. */
async function fillParts(filling: Filling, members: Element[]): Promise<Filled> {
  const { entry } = filling;
  const scan = new Scan([]);
  const characters = [...entry.text.replace(/[\s-]/g, "")];
  const isCode =
    members.length === characters.length && members.every((one) => one.matches("[maxlength='1']"));
  const parts = members.map((element, at) => {
    const names = namesOf({ element }, scan).map(([text]) => text.replace(/_/g, " "));
    const part = isCode
      ? { text: characters[at] ?? "", is_private: entry.is_private }
      : entry.dates?.length && partOfDate(entry, names.join(" "));
    if (!part) throw refusal(filling, `holds ${members.length} fields; say which of them to fill`);
    return { match: { element, name: names[0] ?? "", score: 0 }, part };
  });
  const results: Filled[] = [];
  for (const { match, part } of parts) results.push(await setField(match, part, false));
  return { shown: entry.text, stillHolds: () => results.every((one) => one.stillHolds()) };
}
