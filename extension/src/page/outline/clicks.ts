// What takes clicks without saying so, or without showing itself.
import type { Usable } from "../../common/contracts";
import { own } from "../own";
import { refOf } from "../refs";
import { BUTTON, ROW } from "../resolve/kinds";
import { oneLine } from "../text";
import { addressOf, nameOf } from "./controls";
import type { Visit } from "./sight";

const MOST_ON_HOVER = 4;
const LONGEST_ON_HOVER = 20;

/** Its role, if it is to be listed. It may also settle who takes its children's clicks. */
export function clickedAs(visit: Visit): string | undefined {
  const { element, look } = visit;
  if (look.control) return visit.isSeen ? look.control : undefined;
  if (!look.invitesClicks || look.tag === "body") return undefined;
  if (visit.clickedAs && visit.clickedAs !== "clickable") return undefined;
  if (!visit.isSeen) return undefined;
  if (isListOfChoices(visit)) {
    visit.clickedAs = "";
    return undefined;
  }
  if (visit.clickedAs && !own(element).hasAttribute("onclick")) return undefined;
  if (look.tag !== "label" || !(element as HTMLLabelElement).control) return "clickable";
  // A click on a label is one on its field, which is listed.
  visit.clickedAs = "field";
  return undefined;
}

/** A hand-made dropdown or menu takes clicks as a whole, and each of its items is a choice. */
function isListOfChoices({ element, look, clickedAs }: Visit): boolean {
  const { firstElementChild: first, lastElementChild: last } = own(element);
  if (first === last || first?.localName !== last?.localName) return false;
  return (
    /^[uo]l$/.test(look.tag) ||
    look.position === "absolute" ||
    (!!clickedAs && own(element).hasAttribute("onclick"))
  );
}

/** A row's buttons are often transparent until the pointer is over it. Only a word or two is told. */
export function buttonsOnHover(element: Element): Usable[] {
  const node = own(element);
  if (!node.checkVisibility({ visibilityProperty: true })) return [];
  const buttons = node.matches(BUTTON) ? [element] : [...node.querySelectorAll(BUTTON)];
  if (buttons.length > MOST_ON_HOVER || !own(node.parentElement ?? element).closest(ROW)) return [];
  return buttons.flatMap((button): Usable[] => {
    const name = nameOf(button, oneLine(button.textContent));
    if (name.length > LONGEST_ON_HOVER || !button.checkVisibility()) return [];
    return [[refOf(button), "button", name, addressOf(button, button.localName), "on-hover"]];
  });
}
