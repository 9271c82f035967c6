// The page's own `pin` and resolver, for tests that call them without a run.
import { survey, surveyed } from "../../extension/src/page/act/survey";

export { clickCommits } from "../../extension/src/page/act/consent";
export { pin, pinRefs } from "../../extension/src/page/pin";
export { refOf } from "../../extension/src/page/refs";

globalThis.chrome = { dom: { openOrClosedShadowRoot: () => null } };

/** The one element that a step would act on, or null if it would stop. */
export async function find(target) {
  const isField = /box|dropdown|radio|field|slider|spinner/.test(target.role);
  const found = await survey({ target, purpose: isField ? "field" : "click" }, null);
  return found.count === 1 && !found.isDoubtful ? surveyed.matches[0].element : null;
}
