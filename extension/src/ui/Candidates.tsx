// The other tables and lists on the page, to read in place of the one that was found.
import { useState } from "preact/hooks";
import type { Candidate } from "../common/contracts";
import { count } from "./format";
import { Icon } from "./Icon";
import type { RunProps } from "./RunView";
import type { Picker } from "./usePicker";

export function Candidates({ api, run, attempt, onNews, picker }: RunProps & { picker: Picker }) {
  const [all, setAll] = useState<Candidate[]>();
  if (!all) {
    return (
      <button
        type="button"
        class="link another"
        onClick={() => attempt(async () => setAll(await picker.candidates()))}
      >
        {run.result ? "Choose another table or list" : "Choose a table or list"}
      </button>
    );
  }
  if (all.every(({ is_chosen }) => is_chosen))
    return <p class="quiet">The page has no {all.length ? "other " : ""}table or list.</p>;
  return (
    <ul
      class="candidates"
      aria-label="Tables and lists"
      ref={(list) => list?.scrollIntoView({ block: "nearest" })}
    >
      {all.map((one) => (
        <li key={one.position}>
          <button
            type="button"
            aria-current={one.is_chosen}
            onMouseEnter={() => picker.mark(() => one)}
            onFocus={() => picker.mark(() => one)}
            onMouseLeave={() => picker.mark()}
            onBlur={() => picker.mark()}
            onClick={() => attempt(async () => onNews(await api.choose(run.id, one.position)))}
          >
            <Icon name={one.is_chosen ? "succeeded" : "pending"} />
            <b class="said">{one.name}</b>
            <span class="quiet said">{one.columns.join(", ")}</span>
            <span class="quiet">{count(one.rows, "row")}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
