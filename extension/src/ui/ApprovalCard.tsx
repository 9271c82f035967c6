import { useLayoutEffect, useRef } from "preact/hooks";
import { type Approval, MAX_COMMAND_LENGTH } from "../common/contracts";
import type { RunProps } from "./RunView";

const WORDS = {
  permission: { mark: "?", yes: "Allow", no: "Don't allow" },
  takeover: { mark: ".", yes: "Go on", no: "Stop" },
  unknown_outcome: { mark: "?", yes: "It did, go on", no: "Stop here" },
  question: { mark: "", yes: "Answer", no: "Stop" },
};

export function ApprovalCard({
  api,
  run,
  attempt,
  onNews,
  approval,
}: RunProps & { approval: Approval }) {
  // The card takes the focus, not its button, so that a second Enter approves nothing.
  const card = useRef<HTMLElement>(null);
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => (box.current ?? card.current)?.focus(), []);
  const allow = (event: Event) => {
    event.preventDefault();
    attempt(async () => onNews(await api.approve(run.id, approval, box.current?.value)));
  };
  const { mark, yes, no } = WORDS[approval.kind ?? "permission"];

  return (
    <section class="approval" aria-label="Approval" tabIndex={-1} ref={card}>
      {approval.gates.map((gate) => (
        <div key={JSON.stringify(gate)}>
          <h3>{gate.label + mark}</h3>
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
      <form class="buttons" onSubmit={allow}>
        {approval.kind === "question" && (
          <input
            ref={box}
            aria-label="Your answer"
            required
            maxLength={MAX_COMMAND_LENGTH}
            autocomplete="off"
          />
        )}
        <button type="submit" class="primary">
          {yes}
        </button>
        <button type="button" onClick={() => attempt(() => api.cancel(run.id))}>
          {no}
        </button>
      </form>
    </section>
  );
}
