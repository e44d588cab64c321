/** Turns push on or off in this browser. */
import { useEffect, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { Button } from "../ui/buttons";
import { currentChoices, explain, pushObstacle, turnOffPush, turnOnPush } from "./asking";

export function PushSwitch() {
  const [on, setOn] = useState<boolean>();
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const fail = (fault: unknown) => {
    setProblem(explain(fault));
    setBusy(false);
  };
  useEffect(() => void currentChoices().then(({ by_push }) => setOn(by_push !== null), fail), []);

  function toggle(): void {
    if (busy) return;
    setBusy(true);
    // The page's table of choices gains or loses a column.
    (on ? turnOffPush() : turnOnPush([])).then(() => location.reload(), fail);
  }

  const obstacle = pushObstacle();
  if (obstacle) return <p role="status">{obstacle}</p>;
  return (
    <>
      <div class="row spread push-switch">
        {on && <span>{gettext("Notifications are on for this device.")}</span>}
        {on !== undefined && (
          <Button variant={on ? "small" : "primary"} aria-busy={busy} onClick={toggle}>
            {on ? gettext("Turn off") : gettext("Notify me on this device")}
          </Button>
        )}
      </div>
      <p class="errorlist" role="status">
        {problem}
      </p>
    </>
  );
}
