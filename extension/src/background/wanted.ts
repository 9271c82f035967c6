// A query in words, for the messages that say what was not found.
import type { Purpose, Query } from "../common/page-api";
import { quoted } from "../common/wording";

const NOUNS: Partial<Record<Purpose, string>> = {
  field: "field",
  switch: "checkbox",
  option: "option",
  file: "place for a file",
  submit: "form to submit",
  download: "file to download",
  form: "form",
};

export function wanted({
  target: { name, literal, role, selector, within },
  purpose,
}: Query): string {
  const noun = NOUNS[purpose];
  const words = selector ?? (name && (noun ? name : (literal ?? name)));
  const kind = words ? noun : (role?.replace(/^(text|search)box/, "$1 box") ?? noun ?? "element");
  const scope = within && [
    within.name && quoted(within.name),
    within.kind,
    within.position && `number ${within.position}`,
  ];
  return [words && quoted(words), kind, ...(scope ? ["in the", ...scope] : [])]
    .filter(Boolean)
    .join(" ");
}
