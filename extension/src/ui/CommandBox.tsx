import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { MAX_COMMAND_LENGTH } from "../common/contracts";
import { Icon } from "./Icon";

interface Props {
  box: RefObject<HTMLTextAreaElement | null>;
  value: string;
  /** Earlier sentences, newest first, which the arrow keys step through. */
  history: string[];
  isBusy: boolean;
  onChange: (value: string) => void;
  onSubmit: (value: string) => void;
  children: ComponentChildren;
}

export function CommandBox({ box, value, history, isBusy, onChange, onSubmit, children }: Props) {
  useLayoutEffect(() => box.current?.focus(), [box]);

  const submit = (event: Event) => {
    event.preventDefault();
    if (!isBusy) onSubmit(box.current?.value ?? "");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) submit(event);
    const sentences = [...new Set(["", ...history])];
    const at = sentences.indexOf(value);
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const recalled = step && at >= 0 ? sentences[at + step] : undefined;
    if (recalled === undefined) return;
    event.preventDefault();
    onChange(recalled);
  };

  return (
    <form class="command" onSubmit={submit}>
      <textarea
        ref={box}
        rows={1}
        aria-label="Command"
        placeholder="What should I do on this page?"
        maxLength={MAX_COMMAND_LENGTH}
        spellcheck={false}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {children}
      <button type="submit" class="primary" aria-label="Run" disabled={isBusy || !value.trim()}>
        <Icon name="send" />
      </button>
    </form>
  );
}
