// Which model the next run uses, where the server has more than one.
import { useEffect, useState } from "preact/hooks";
import type { Api } from "../common/api";

interface Props {
  api: Api;
  /** A run's `model`. With none, the server's default is used. */
  value: string | null | undefined;
  onChange: (value: string | undefined) => void;
}

const NONE = "none";

function labelOf(choice: string): string {
  if (choice === NONE) return "No model";
  return choice === "compatible" ? "Model server" : choice.slice(choice.indexOf(":") + 1);
}

export function ModelChoice({ api, value, onChange }: Props) {
  const [choices, setChoices] = useState<string[]>([]);
  useEffect(() => {
    // The popup has its own way to say that the server is down.
    api.json<string[]>("GET", "models").then(setChoices, () => setChoices([]));
  }, [api]);

  const hasChoice = choices.filter((choice) => choice !== NONE).length > 1;
  // A remembered choice that cannot be seen here must not go on being used.
  const isStale = !!value && choices.length > 0 && !(hasChoice && choices.includes(value));
  useEffect(() => {
    if (isStale) onChange(undefined);
  }, [isStale, onChange]);

  if (!hasChoice) return null;
  const choose = (choice: string) => onChange(choice === choices[0] ? undefined : choice);
  return (
    <select
      aria-label="Model"
      title="The model for what rules cannot do"
      style={{ maxWidth: "11em", textOverflow: "ellipsis" }}
      value={value ?? choices[0]}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {labelOf(choice)}
        </option>
      ))}
    </select>
  );
}
