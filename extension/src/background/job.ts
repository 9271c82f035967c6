// One segment's work, as each operation sees it.
import type { Mandate } from "../common/contracts";
import type { Paired } from "../common/pairing";
import type { Operation } from "../common/protocol";
import type { Exchange } from "./exchange";

export interface Job {
  runId: string;
  tabId: number;
  step: number;
  mandate: Mandate;
  paired: Paired;
  /** The operations that follow this one in its segment. */
  following: Operation[];
  /** The frames that are watching a gesture, and answering dialogs, until the segment is over. */
  watching: { tabId: number; frameId: number }[];
  /** The requests since the first of the fields that are being filled. */
  fills?: Exchange;
  segmentEnded: AbortSignal;
  /** Aborted when the operation is over, one way or another. */
  signal: AbortSignal;
}
