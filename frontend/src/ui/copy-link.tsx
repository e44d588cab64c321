import { useRef, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { Icon } from "./icon";

/** Over plain HTTP there is no `navigator.clipboard`, but the older command still works. */
async function copyFrom(input: HTMLInputElement): Promise<boolean> {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** A link in a read-only field, with a button that copies it. `path` may be relative. */
export function CopyLink({ path, label }: { path: string; label: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = async () => input.current && setCopied(await copyFrom(input.current));
  return (
    <div class="input-row">
      <input
        ref={input}
        readOnly
        aria-label={label}
        value={new URL(path, location.href).href}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button type="button" class="button" onClick={copy} onBlur={() => setCopied(false)}>
        <Icon name={copied ? "check" : "copy"} />
        <span aria-live="polite">{copied ? gettext("Copied") : gettext("Copy")}</span>
      </button>
    </div>
  );
}
