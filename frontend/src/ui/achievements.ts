import "./achievements.css";
import { element } from "../dom";
import { toast } from "./toast";

const announced = new Set<string>();

/** Toasts the achievements that a game or a puzzle has earned, each only once on a page. */
export async function announceAchievements(earner: string): Promise<void> {
  const answer = await fetch(`/stats/earned/?by=${earner}`).catch(() => null);
  const earned: { title: string; task: string }[] = answer?.ok ? await answer.json() : [];
  const fresh = earned.filter(({ title }) => !announced.has(title));
  if (fresh.length === 0) return;
  for (const { title } of fresh) announced.add(title);
  const lines = fresh.map(({ title, task }) =>
    element("span", {}, element("strong", {}, title), ` · ${task}`),
  );
  toast(element("span", { class: "achievements-earned" }, ...lines));
}
