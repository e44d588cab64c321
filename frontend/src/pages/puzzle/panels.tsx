import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { gettext, ngettext, pgettext } from "../../i18n";
import { RulesControl } from "../../table/rules-panel";
import { TableControl } from "../../table/table-control";
import { Button } from "../../ui/buttons";
import type { IconName } from "../../ui/icons.generated";
import { useSubscription } from "../../ui/subscription";
import type { Attempt } from "./attempt";
import type { PuzzleCommands } from "./commands";

interface Props {
  attempt: Attempt;
  commands: PuzzleCommands;
}

export function Progress({ attempt }: { attempt: Attempt }) {
  useSubscription(attempt);
  const { line, page, phase } = attempt;
  const left = page.moves - line.length;
  return (
    <div class="puzzle-moves" data-phase={phase} role="status">
      {Array.from({ length: page.moves }, (_, move) => (
        <i key={move} class={move < line.length ? "is-played" : undefined} />
      ))}
      <span class="visually-hidden">
        {ngettext("%(count)s move left", "%(count)s moves left", left)}
      </span>
    </div>
  );
}

export function SolvedNote({ attempt }: { attempt: Attempt }) {
  useSubscription(attempt);
  if (!attempt.verdict.ever_solved) return null;
  return <span class="good-news">{pgettext("puzzle", "Solved")} ·</span>;
}

export function Controls({ attempt, commands, table }: Props & { table: HTMLElement }) {
  useSubscription(attempt);
  const control = (icon: IconName, label: string, key: string, act: () => void, usable = true) => (
    <TableControl
      icon={icon}
      label={label}
      title={`${label} (${key})`}
      aria-keyshortcuts={key}
      aria-disabled={!usable}
      onClick={act}
    />
  );
  const { solution, canUndo, upcoming } = attempt;
  return (
    <>
      {solution
        ? control("previous", pgettext("solution", "Back"), "U", () => commands.undo(), canUndo)
        : control("undo", pgettext("one word", "Undo"), "U", () => commands.undo(), canUndo)}
      {solution
        ? control(
            "next",
            pgettext("solution", "Forward"),
            "S",
            () => commands.forward(),
            !!upcoming,
          )
        : control("hint", gettext("Solution"), "S", () => commands.showSolution())}
      {control("restart", pgettext("one word", "Retry"), "R", () => commands.retry())}
      <RulesControl table={table} />
    </>
  );
}

/** Focuses its main button, so that Enter continues. */
function Prompt({ title, children }: { title: ComponentChildren; children: ComponentChildren }) {
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.querySelector<HTMLElement>(".primary")?.focus(), []);
  return (
    <div class="panel puzzle-outcome" ref={panel}>
      <p>{title}</p>
      <div class="row">{children}</div>
    </div>
  );
}

function RatingChange({ attempt: { justRated, verdict } }: { attempt: Attempt }) {
  const change = verdict.change ?? 0;
  if (!justRated) return <span class="muted small">{gettext("Only a first try is rated.")}</span>;
  return (
    <span class="muted small">
      {gettext("Your rating: %(rating)s", { rating: verdict.rating })}{" "}
      <span class={verdict.first_solved ? "good-news" : "bad-news"}>
        {`${verdict.first_solved ? "+" : "−"}${Math.abs(change)}`}
      </span>
    </span>
  );
}

function outcomeOf({ attempt, commands }: Props) {
  const { phase, upcoming } = attempt;
  const title = (text: string) => (
    <>
      <strong>{text}</strong> <RatingChange attempt={attempt} />
    </>
  );
  const next = (variant: string) => (
    <a class={`button ${variant}`} href={commands.nextAddress} aria-keyshortcuts="N">
      {gettext("Next puzzle")}
    </a>
  );
  if (phase === "refused") {
    return (
      <Prompt key={phase} title={attempt.refusal}>
        <Button variant="primary" onClick={() => location.reload()}>
          {gettext("Reload")}
        </Button>
      </Prompt>
    );
  }
  if (phase === "missed") {
    return (
      <Prompt key={phase} title={title(gettext("Out of moves."))}>
        <Button variant="primary" onClick={() => commands.retry()}>
          {gettext("Try again")}
        </Button>
        {next("")}
      </Prompt>
    );
  }
  if (phase !== "solved" && (phase !== "solution" || upcoming)) return null;
  const text = phase === "solved" ? gettext("Solved!") : gettext("That is the solution.");
  return (
    <Prompt key={phase} title={title(text)}>
      {next("primary")}
    </Prompt>
  );
}

export function Outcome(props: Props) {
  useSubscription(props.attempt);
  return (
    <div class="table-prompt" role="status">
      {outcomeOf(props)}
    </div>
  );
}
