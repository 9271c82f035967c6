// Dates and times, in the form that a field asks for.
import type { Entry } from "../../common/contracts";
import { focus, leaveEdited } from "../act/input";
import { nextTask } from "../changes";
import { referredTo } from "../dom";
import { captionText, placeholderOf } from "../resolve/captions";
import { Calendar } from "./calendar";
import { type Filled, type Filling, inWords, refusal } from "./filled";
import { assign, typeInto } from "./text";

// The letters for day, month and year in English, German, French, Spanish, Italian and Dutch.
const PART = "(?:[ya]{4}|j{4}|m{1,4}|[dtjg]{1,2}|[ya]{2})";
const PATTERN = new RegExp(`(?<![a-z])${PART}(?:\\s?[ ./-]\\s?${PART}){1,2}(?![a-z])`, "i");

export const NATIVE_TYPES = /^(date|datetime-local|month|time)$/;

/** As the field, its label or its present value spells it out: DD/MM/YYYY, say. */
function patternOf(box: Element, label: string): string | undefined {
  const notes = referredTo(box, "aria-describedby").map(captionText);
  const stated = ["data-date-format", "data-format", "title"].map(
    (name) => box.getAttribute(name) ?? "",
  );
  const { value } = box as HTMLInputElement;
  const hints = [placeholderOf(box), value, label, ...notes, ...stated];
  return (
    hints.map((hint) => hint.match(PATTERN)?.[0]).find((found) => found && /m/i.test(found)) ??
    (/^\d{4}-\d\d-\d\d$/.test(value) ? "yyyy-mm-dd" : undefined)
  );
}

/**
 * 03/04 is read as it would be if it were typed there: by the field's pattern, or the browser's.
 */
export function dateOf({ dates = [] }: Entry, pattern?: string): string | undefined {
  const parts = new Intl.DateTimeFormat().formatToParts().map(({ type }) => type);
  const isMonthFirst = pattern
    ? /^[ya\W]*m/i.test(pattern)
    : parts.indexOf("month") < parts.indexOf("day");
  return isMonthFirst ? dates.at(-1) : dates[0];
}

function monthName(month: string, style: "short" | "long"): string {
  return new Date(2000, Number(month) - 1).toLocaleString(document.documentElement.lang || "en", {
    month: style,
  });
}

function written(date: string, pattern: string): string {
  const [year = "", month = "", day = "01"] = date.split("-");
  const isGerman = /t/i.test(pattern) || /j{4}/i.test(pattern);

  return pattern.toLowerCase().replace(/([a-z])\1*/g, (part) => {
    if (part[0] === "m")
      return (
        [`${Number(month)}`, month, monthName(month, "short"), monthName(month, "long")][
          part.length - 1
        ] ?? month
      );
    if (/[ya]/.test(part) || (isGerman && part[0] === "j")) return year.slice(-part.length);
    return part.length === 1 ? `${Number(day)}` : day;
  });
}

export function assignNative(filling: Filling, box: HTMLInputElement): Promise<Filled> {
  const { entry } = filling;
  const [date, time] = [dateOf(entry), entry.time];
  const value = {
    date,
    month: date?.slice(0, 7),
    time,
    "datetime-local": date && time && `${date}T${time}`,
  }[box.type];
  if (entry.text && !value) {
    const wanted =
      { time: "a time, such as 14:30", "datetime-local": "a date and a time" }[box.type] ??
      "a date, such as 2 June 2032";
    throw refusal(filling, `needs ${wanted}, and not ${inWords(entry)}`);
  }
  return assign(filling, box, value ?? "");
}

export async function setDate(filling: Filling, box: HTMLInputElement): Promise<Filled> {
  const { entry } = filling;
  // A mask may show its pattern only once it has the cursor.
  const isBare = !box.readOnly && !patternOf(box, filling.what);
  const calendar = new Calendar(filling);
  if (isBare) {
    focus(box);
    await nextTask();
  }
  const pattern = patternOf(box, filling.what);
  const date = dateOf(entry, pattern) ?? "";
  if ((box.readOnly || !pattern) && date.length === 10) {
    const picked = await calendar.pick(date);
    if (picked) return picked;
  }
  const text = pattern ? written(date, pattern) + (entry.time ? ` ${entry.time}` : "") : entry.text;
  const typed = await typeInto(filling, box, [text]);
  // A picker reads what was typed only as the field is left, and may then write it its own way.
  leaveEdited();
  await nextTask();
  if (!typed.stillHolds()) throw refusal(filling, `did not keep ${inWords(entry)}`);
  return typed;
}

/** The entry for one box of a date that is asked for in parts, or nothing if it is no such box. */
export function partOfDate(entry: Entry, names: string): Entry | undefined {
  const [year = "", month = "", day = ""] = dateOf(entry)?.split("-") ?? [];
  if (/\b(year|yyyy|jahr|année|año)/i.test(names))
    return { text: year, spellings: [year.slice(2)] };
  if (/\b(day|dd|tag|jour|día)\b/i.test(names)) return { text: day, spellings: [`${Number(day)}`] };
  if (!/\b(month|mm|monat|mois|mes)\b/i.test(names)) return undefined;
  const called = [monthName(month, "long"), monthName(month, "short")];
  return { text: month, spellings: [`${Number(month)}`, ...called] };
}
