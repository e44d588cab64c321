import { useRef, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { Button } from "./buttons";
import { copyFrom } from "./clipboard";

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
      <Button icon={copied ? "check" : "copy"} onClick={copy} onBlur={() => setCopied(false)}>
        <span aria-live="polite">{copied ? gettext("Copied") : gettext("Copy")}</span>
      </Button>
    </div>
  );
}
