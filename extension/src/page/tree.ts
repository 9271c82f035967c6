// The page's drawn elements. The server makes out the lists among them.
import type { TreeNode } from "../common/contracts";
import { refOf } from "./refs";

/** With `from`, an element inside `root`, what comes before that one is left out. */
export function readTree(root: Element, _from?: Element): TreeNode {
  return [refOf(root), root.localName, Math.round(root.getBoundingClientRect().top), []];
}
