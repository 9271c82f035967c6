// A button with a menu is a field only if it comes to show what was chosen from that menu.
import type { Target } from "../common/contracts";
import { soundsCommitting } from "../page/act/consent";
import { closest, holds, referredTo } from "../page/dom";
import { captionText } from "../page/resolve/captions";
import { CONTROL, TOGGLE } from "../page/resolve/kinds";
import { hasPhrase } from "../page/resolve/row-names";
import { newFieldId } from "./fields";
import { inHand } from "./hand";
import { now, pinned, send } from "./outbox";

let opened: { button: Element; target: Target } | undefined;

/** Called for each click, before the page has it. */
export function watchToggle(clicked: Element): void {
  const last = opened;
  const toggle = closest(clicked, TOGGLE);
  // One that is marked up as a field is in hand already.
  opened =
    toggle && toggle !== inHand()?.element ? { button: toggle, target: pinned(toggle) } : undefined;
  if (!last || toggle) return;
  const { button, target } = last;
  const menus = [...referredTo(button, "aria-controls"), button.nextElementSibling];
  const value = captionText(closest(clicked, `${CONTROL}, li`) ?? clicked);
  if (!menus.some((menu) => menu && holds(menu, clicked)) || soundsCommitting(value)) return;
  const [before, at] = [captionText(button), now()];
  setTimeout(() => {
    const shown = captionText(button);
    if (!hasPhrase(shown, value) || (shown === before && target.role !== "dropdown")) return;
    send({ gesture: "changed", at, field: { id: newFieldId(), target, kind: "select" }, value });
  });
}
