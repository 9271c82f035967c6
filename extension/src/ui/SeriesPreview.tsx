// What a series would do, for the one approval that covers all its rows.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { SeriesApproval } from "../common/contracts";
import type { SeriesProps } from "./SeriesView";

export function SeriesPreview({
  api,
  series: { id, preview },
  attempt,
  onNews,
  approval,
}: SeriesProps & { approval: SeriesApproval }) {
  // The card takes the focus, not its button, so that a second Enter approves nothing.
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => card.current?.focus(), []);
  const facts = [
    ["site", approval.origins.join("\n")],
    ["steps", preview?.steps.join("\n")],
  ];
  const allow = async () => onNews(await api.approveSeries(id, approval));
  const refuse = async () => onNews(await api.cancelSeries(id));

  return (
    <section class="approval" aria-label="Approval" tabIndex={-1} ref={card}>
      <h3>{approval.question}?</h3>
      <dl>
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="preview" aria-label="First rows" tabIndex={0}>
        <Sample approval={approval} fields={preview?.fields ?? {}} />
      </section>
      {preview?.notes?.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
      <div class="buttons">
        <button type="button" class="primary" onClick={() => attempt(allow)}>
          Allow
        </button>
        <button type="button" onClick={() => attempt(refuse)}>
          Don't allow
        </button>
      </div>
    </section>
  );
}

/** A line for each column, so that every field is in view however many there are. */
function Sample({
  approval,
  fields,
}: {
  approval: SeriesApproval;
  fields: Record<string, string[]>;
}) {
  const { columns, rows } = approval.sample;
  const hasFields = Object.keys(fields).length > 0;
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Column</th>
          {hasFields && <th scope="col">Goes to</th>}
          <th scope="col">First rows</th>
        </tr>
      </thead>
      <tbody>
        {columns.map((column, x) => {
          const cells = rows.map((row) => row[x] || "–").join(" · ");
          return (
            <tr key={column}>
              <td>{column}</td>
              {hasFields && <td>{fields[column]?.join(", ")}</td>}
              <td class="quiet">{cells}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
