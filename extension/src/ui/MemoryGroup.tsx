// One kind of remembered thing, as a list.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Routine } from "../common/contracts";
import { ago } from "./format";

const FIRST_SHOWN = 10;
const MORE_SHOWN = 200;

export interface Entry {
  id: string;
  agent: string;
  created_at: string;
  text: string;
  facts: string[];
  routine?: Routine;
}

interface Props {
  title: string;
  purpose: string;
  entries: Entry[];
  absence: string;
  onDelete: (id: string) => void;
  children: ComponentChildren;
}

export function Group({ title, purpose, entries, absence, onDelete, children }: Props) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <div class="kind">
      <h3>{title}</h3>
      <p class="quiet">
        {purpose} {entries.length ? "" : absence}
      </p>
      {children}
      <ul aria-label={title}>
        {entries.slice(0, shown).map((entry) => (
          <Row key={entry.id} entry={entry} onDelete={() => onDelete(entry.id)} />
        ))}
      </ul>
      {entries.length > shown && (
        <button type="button" onClick={() => setShown(shown + MORE_SHOWN)}>
          Show {Math.min(MORE_SHOWN, entries.length - shown)} more
        </button>
      )}
    </div>
  );
}

function Row({ entry, onDelete }: { entry: Entry; onDelete: () => void }) {
  const { text, routine, agent } = entry;
  const [isAsking, setAsking] = useState(false);
  const facts = [...entry.facts, agent && `for the agent ${agent}`, ago(entry.created_at)];
  const heading = (
    <>
      <span>{routine ? withParameters(text) : text}</span>
      <small class="quiet">{facts.filter(Boolean).join(" · ")}</small>
    </>
  );
  // A recording is the one thing here that takes work to get back.
  const mustAsk = routine?.source === "recording" && !isAsking;
  return (
    <li>
      {routine ? (
        <details>
          <summary>{heading}</summary>
          <ol>
            {routine.labels?.map((label, index) => (
              <li key={index}>{withParameters(label)}</li>
            ))}
          </ol>
          {routine.parameters.map(({ name, example }) => (
            <p key={name} class="quiet">
              <var>{name}</var> was {example}
            </p>
          ))}
        </details>
      ) : (
        <div>{heading}</div>
      )}
      <button
        type="button"
        class={isAsking ? "grave" : undefined}
        aria-label={`Delete${isAsking ? " for good" : ""}: ${text}`}
        onClick={mustAsk ? () => setAsking(true) : onDelete}
        onBlur={() => setAsking(false)}
      >
        {isAsking ? "Delete for good" : "Delete"}
      </button>
    </li>
  );
}

function withParameters(text: string) {
  return text.split(/\{([^{}]+)\}/).map((part, at) => (at % 2 ? <var key={at}>{part}</var> : part));
}
