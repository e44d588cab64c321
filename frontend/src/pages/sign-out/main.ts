/** Before signing out, uploads the player's offline games and erases them from the browser. */
import { gettext, ngettext } from "../../i18n";
import { gamesOf, hasMoves } from "../../offline/games";
import { forget, meet } from "../../offline/player";
import { hasAnythingToSend, sendAll } from "../../offline/sending";
import { withStorage } from "../../storage";
import { confirmDialog } from "../../ui/dialog";
import { requireConnection } from "../../ui/require-connection";

async function mayErase(account: string): Promise<boolean> {
  const count = (await gamesOf(account)).filter(hasMoves).length;
  if (count === 0) return true;
  return confirmDialog({
    title: ngettext("Erase your offline game?", "Erase your offline games?", count),
    text: ngettext(
      "One game is on this device alone: it is unfinished, or could not be sent.",
      "%(count)s games are on this device alone: they are unfinished, or could not be sent.",
      count,
    ),
    action: gettext("Erase and go on"),
    danger: true,
  });
}

/** Returns false if the player cancels, or if the server cannot be reached. */
async function packUp(account: string): Promise<boolean> {
  if (!(await requireConnection())) return false;
  await meet(account);
  if (await hasAnythingToSend()) await sendAll();
  if (!(await mayErase(account))) return false;
  await forget(account);
  return true;
}

const form = document.querySelector("form[data-signs-out]") as HTMLFormElement;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector("button") as HTMLElement;
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  // If the browser refuses storage, there is nothing to erase.
  const leaving = await packUp(document.documentElement.dataset.account ?? "").catch(() => true);
  button.removeAttribute("aria-busy");
  if (!leaving) return;
  for (const kind of ["localStorage", "sessionStorage"] as const) {
    withStorage((storage) => storage.clear(), kind);
  }
  form.submit();
});
