// The first rows of a result, under headings that can be renamed or dropped.
import type { Columns } from "../common/api";
import type { Table } from "../common/contracts";
import { Icon } from "./Icon";

const NUMBER = /^[-+−]?[$€£¥]?\d[\d.,]* ?[%€]?$|^$/;

/** By a column's own name: what the user calls it, or null if they have dropped it. */
export type Edits = ReadonlyMap<string, string | null>;

interface Props {
  table: Table;
  edits: Edits;
  onEdit: (edits: Edits) => void;
}

export function keptColumns({ columns }: Table, edits: Edits): Columns {
  const kept = edits.size ? columns.filter((column) => edits.get(column) !== null) : [];
  return kept.map((column) => [column, edits.get(column)?.trim() || column]);
}

export function Rows({ table: { columns, rows }, edits, onEdit }: Props) {
  const edit = (column: string, name: string | null) => onEdit(new Map(edits).set(column, name));
  const shown = columns
    .map((column, x) => ({
      column,
      x,
      kind: rows.every((row) => NUMBER.test(row[x] ?? "")) ? "number" : undefined,
    }))
    .filter(({ column }) => edits.get(column) !== null);
  return (
    <table>
      <thead>
        <tr>
          {shown.map(({ column, kind }) => (
            <th key={column} scope="col" class={kind} aria-label={edits.get(column) || column}>
              <input
                aria-label={`Rename ${column}`}
                title="Rename"
                placeholder={column}
                maxLength={200}
                value={edits.get(column) ?? column}
                onInput={({ currentTarget }) => edit(column, currentTarget.value)}
              />
              {shown.length > 1 && (
                <button
                  type="button"
                  aria-label={`Drop ${column}`}
                  title="Drop"
                  onClick={() => edit(column, null)}
                >
                  <Icon name="failed" />
                </button>
              )}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, y) => (
          <tr key={y}>
            {shown.map(({ column, x, kind }) => (
              <td key={column} class={kind} title={row[x]}>
                {row[x]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Dropped({ table, edits, onEdit }: Props) {
  const dropped = table.columns.filter((column) => edits.get(column) === null);
  if (!dropped.length) return null;
  return (
    <div class="chips dropped">
      {dropped.map((column) => (
        <button
          key={column}
          type="button"
          aria-label={`Keep ${column}`}
          onClick={() => onEdit(new Map(edits).set(column, column))}
        >
          + <span class="said">{column}</span>
        </button>
      ))}
    </div>
  );
}
