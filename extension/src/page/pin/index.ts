// From an element to a target that finds it again.
import type { Target } from "../../common/contracts";
import { closest } from "../dom";
import { elementOf } from "../refs";
import { controlNames } from "../resolve/controls";
import { namesOf } from "../resolve/fields";
import { CONTROL, FIELD, FILE_FIELD } from "../resolve/kinds";
import { Scan } from "../resolve/scan";

export function pin(element: Element, _sentence: string): Target {
  const field = closest(element, `${FIELD}, ${FILE_FIELD}`);
  const [name] = field
    ? namesOf({ element: field }, new Scan([]))
    : controlNames(closest(element, CONTROL) ?? element);
  return {
    name: name?.[0].slice(0, 200),
    role: field ? "field" : undefined,
    marks: { origin: window.origin },
  };
}

export function pinRefs(refs: (number | null)[], sentence: string): (Target | null)[] {
  return refs.map(elementOf).map((element) => (element ? pin(element, sentence) : null));
}
