// A match in words, for the user.
import { quoted } from "../../common/wording";
import { closest } from "../dom";
import { captionText, sectionOf } from "./captions";
import * as kinds from "./kinds";
import type { Match } from "./scoring";

export function describe({ element, name, members }: Match): string {
  const noun = members ? "group" : kinds.nounFor(element);
  return name ? `the ${quoted(name)} ${noun}` : `the ${noun}`;
}

/** Enough of a match's surroundings to tell it from its twins. */
export function whereabouts({ element, name }: Match): string {
  const row =
    closest(element, kinds.ROW) ??
    (element.matches(kinds.FIELD) ? undefined : element.parentElement);
  const beside = row && row.childElementCount < 20 ? captionText(row).replace(name, "").trim() : "";
  const section = beside ? "" : sectionOf(element);
  return beside ? ` beside ${quoted(beside, 40)}` : section && ` under ${quoted(section, 40)}`;
}
