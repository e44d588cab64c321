/** A button that turns on some topics, for the page on which they are useful. */
import { render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { gettext } from "../i18n";
import type { NoticeChoices } from "../protocol.generated";
import { Button } from "../ui/buttons";
import { Icon } from "../ui/icon";
import { currentChoices, explain, turnOnMail, turnOnPush } from "./asking";
import "./offer.css";

interface Props {
  topics: string[];
  label: string;
}

function promise(choices: NoticeChoices, topics: string[]): string | null {
  const has = (chosen: string[] | null) => chosen?.includes(topics[0] ?? "");
  if (has(choices.by_push)) return gettext("We will tell you on this device.");
  return has(choices.by_mail) ? gettext("We will tell you by e-mail.") : null;
}

export function NoticeOffer({ topics, label }: Props) {
  const [choices, setChoices] = useState<NoticeChoices>();
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const settings = useRef<HTMLAnchorElement>(null);
  const asked = useRef(false);
  useEffect(() => void currentChoices().then(setChoices, () => {}), []);
  const promised = choices && promise(choices, topics);
  // The button that had the focus has gone.
  useEffect(() => void (asked.current && settings.current?.focus()), [promised]);

  async function turnOn(how: (topics: string[]) => Promise<void>): Promise<void> {
    if (busy) return;
    asked.current = true;
    setBusy(true);
    try {
      await how(topics);
      setChoices(await currentChoices());
    } catch (fault) {
      setProblem(explain(fault));
    }
    setBusy(false);
  }

  return (
    <div class="notice-offer">
      {choices && !promised && (
        <Button icon="bell" aria-busy={busy} onClick={() => turnOn(turnOnPush)}>
          {label}
        </Button>
      )}
      <p class="muted small" role="status">
        {promised ? (
          <>
            <Icon name="bell" /> {promised}{" "}
            <a ref={settings} href="/notices/#choices">
              {gettext("Choose your notifications")}
            </a>
          </>
        ) : (
          problem && `${problem} ${gettext("The front page will still tell you.")}`
        )}
      </p>
      {problem && !promised && choices?.by_mail && (
        <Button variant="small" onClick={() => turnOn(turnOnMail)}>
          {gettext("E-mail me instead")}
        </Button>
      )}
    </div>
  );
}

/** Lets a template write `<notice-offer topics="turns results" label="…">`. */
export function defineNoticeOffer(): void {
  customElements.define(
    "notice-offer",
    class extends HTMLElement {
      connectedCallback(): void {
        const topics = this.getAttribute("topics")?.split(" ") ?? [];
        render(<NoticeOffer topics={topics} label={this.getAttribute("label") ?? ""} />, this);
      }
    },
  );
}
