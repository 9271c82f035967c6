import type { Marks, Target } from "./contracts";

export type PinnedTarget = Target & { marks: Marks };

/** The page finds such a target strictly, and settles its `position` there. */
export function isPinned(target: Target): target is PinnedTarget {
  return !!target.marks && !target.selector;
}
