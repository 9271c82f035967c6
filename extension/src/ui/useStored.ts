import { useEffect, useState } from "preact/hooks";

/** A value in the extension's local storage: undefined until it is read, and null if there is none. */
export function useStored<Value>(key: string): Value | null | undefined {
  const [value, setValue] = useState<Value | null>();
  useEffect(() => {
    const { local } = chrome.storage;
    const onChanged = (changes: Record<string, chrome.storage.StorageChange>) =>
      key in changes && setValue((changes[key]?.newValue as Value) ?? null);
    local.get<Record<string, Value>>(key).then((stored) => setValue(stored[key] ?? null));
    local.onChanged.addListener(onChanged);
    return () => local.onChanged.removeListener(onChanged);
  }, [key]);
  return value;
}
