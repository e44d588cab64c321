/** Handles the new-game form in the browser. */

import { anyDeal, winnableDeal } from "../../offline/deal-picker";
import { normalise } from "../../offline/engine/seeds";
import type { PracticeDeal, Preferences } from "../../protocol.generated";
import { pageData } from "../../ui/page";
import { preferences } from "../../ui/preferences";
import { changeSettings } from "./settings";

export function fillIn(form: HTMLElement, choices: Record<string, string>): void {
  for (const input of form.querySelectorAll("input")) {
    const value = choices[input.name];
    if (!value) continue;
    if (input.type === "radio") input.checked ||= input.value === value;
    else if (input.type === "text") input.value = value;
  }
  if (choices.seed) form.querySelector("details")?.setAttribute("open", "");
}

function refuse(field: HTMLInputElement, fault: string): void {
  const texts = pageData<Record<string, string>>("seed-faults");
  field.closest("details")?.setAttribute("open", "");
  field.setCustomValidity(texts[fault] ?? fault);
  field.addEventListener("input", () => field.setCustomValidity(""), { once: true });
  field.reportValidity();
}

/** Returns null, and shows an error on the form, if the seed is invalid. */
export async function dealFor(form: HTMLFormElement): Promise<PracticeDeal | null> {
  const fields = new FormData(form);
  const suits = Number(fields.get("suits")) as PracticeDeal["suits"];
  const difficulty = fields.get("difficulty") as Preferences["difficulty"];
  const typed = normalise(String(fields.get("seed")));
  if ("fault" in typed && typed.fault !== "empty") {
    refuse(form.elements.namedItem("seed") as HTMLInputElement, typed.fault);
    return null;
  }
  if (difficulty !== preferences.get().difficulty) await changeSettings({ difficulty });
  if ("seed" in typed) return { suits, seed: typed.seed, grade: null };
  const winnable = fields.has("winnable") || difficulty !== "any";
  return winnable ? winnableDeal(suits, difficulty) : anyDeal(suits);
}
