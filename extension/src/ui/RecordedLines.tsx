// A recording's steps in words, with what cannot be replayed in its place among them.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Line } from "../common/contracts";
import { Icon } from "./Icon";

interface Props {
  lines: Line[];
  dropped?: number[];
  /** Without it the recording is still going on, and its end is kept in view. */
  onToggle?: (at: number) => void;
}

export function Lines({ lines, dropped = [], onToggle }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const following = onToggle ? 0 : lines.length;
  useLayoutEffect(() => list.current?.scrollTo(0, following && 1e6), [following]);
  if (!lines.length) return null;
  return (
    <ol class="preview lines" aria-label="Steps" ref={list}>
      {lines.map((line, at) => {
        const isDropped = dropped.includes(at);
        return (
          <li
            key={`${at} ${line.label}`}
            class={line.is_step ? (isDropped ? "dropped" : "") : "missed"}
          >
            {!line.is_step && <Icon name="awaiting_confirmation" label="Warning" />}
            <Words line={line} hasAdvice={!!onToggle && !isDropped} />
            {line.is_step && onToggle && (
              <button
                type="button"
                title={isDropped ? "Keep this step" : "Drop this step"}
                aria-label={`${isDropped ? "Keep" : "Drop"}: ${line.label}`}
                onClick={() => onToggle(at)}
              >
                <Icon name={isDropped ? "undo" : "failed"} />
              </button>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function Words({ line, hasAdvice }: { line: Line; hasAdvice: boolean }) {
  return (
    <div>
      <span>{line.label}</span>{" "}
      {typeof line.value === "string" && (
        <b class="said" title={line.value}>
          {line.value || "nothing"}
        </b>
      )}
      {hasAdvice && line.advice && (
        <small>
          {line.advice}{" "}
          {line.needs_secret && (
            <a href="settings.html#secrets" target="_blank" rel="noopener">
              Open settings
            </a>
          )}
        </small>
      )}
    </div>
  );
}
