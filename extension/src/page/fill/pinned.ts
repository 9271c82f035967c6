// What an entry comes to for a field that a model or a recording chose.
import type { Entry } from "../../common/contracts";
import { EQUIVALENT, likenessTo } from "../../common/likeness";
import { StepError } from "../../common/protocol";
import { describe, type Match } from "../resolve";
import { RADIO } from "../resolve/kinds";
import { questionOf, radiosWith } from "../resolve/marks";
import { sameAs } from "../resolve/meaning";
import { optionsAmong } from "./choices";
import { fittest } from "./options";

export function forPinned(match: Match, entry: Entry): [Match, Entry] {
  const { element, name } = match;
  const { secret } = entry;
  if (secret && !element.matches("input[type=password]") && likenessTo(secret)(name) < EQUIVALENT) {
    throw new StepError(
      "rejected",
      `The secret ${secret} was not typed into ${describe(match)}, which is no password field and has another name.`,
    );
  }
  if (!element.matches(RADIO) || entry.is_state) return [match, entry];
  // A radio button is given its own label, that of another in its group, or a word such as "on".
  if (sameAs(entry.text)(name)) return [match, { ...entry, checked: true }];
  const members = radiosWith(element);
  const isState = typeof entry.checked === "boolean" && !fittest(optionsAmong(members), entry)[1];
  return [isState ? match : { ...match, name: questionOf(element) ?? "", members }, entry];
}
