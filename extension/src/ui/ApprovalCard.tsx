import { useLayoutEffect, useRef } from "preact/hooks";
import type { Approval } from "../common/contracts";
import type { RunProps } from "./RunView";

export function ApprovalCard({ api, run, attempt, approval }: RunProps & { approval: Approval }) {
  // The card takes the focus, not its button, so that a second Enter approves nothing.
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => card.current?.focus(), []);

  return (
    <section class="approval" aria-label="Approval" tabIndex={-1} ref={card}>
      {approval.gates.map((gate) => (
        <div key={JSON.stringify(gate)}>
          <h3>{gate.label}?</h3>
          <dl>
            {Object.entries(gate.values).map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
      <div class="buttons">
        <button
          type="button"
          class="primary"
          onClick={() => attempt(() => api.approve(run.id, approval))}
        >
          Allow
        </button>
        <button type="button" onClick={() => attempt(() => api.cancel(run.id))}>
          Don't allow
        </button>
      </div>
    </section>
  );
}
