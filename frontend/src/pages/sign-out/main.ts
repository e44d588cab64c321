/** Before signing out, uploads the player's offline games and erases them from the browser. */
import { gettext, ngettext } from "../../i18n";
import { eraseAccount, setAccount } from "../../offline/player";
import { gamesOf, hasMoves } from "../../offline/stored-games";
import { hasUploads, uploadAll } from "../../offline/upload";
import { withStorage } from "../../storage";
import { confirmDialog } from "../../ui/dialog";
import { requireConnection } from "../../ui/require-connection";

const { account = "" } = document.documentElement.dataset;

async function mayErase(): Promise<boolean> {
  const count = (await gamesOf(account)).filter(hasMoves).length;
  if (count === 0) return true;
  return confirmDialog({
    title: ngettext("Erase your offline game?", "Erase your offline games?", count),
    text: ngettext(
      "One game is on this device alone: it is unfinished, or could not be sent.",
      "%(count)s games are on this device alone: they are unfinished, or could not be sent.",
      count,
    ),
    action: gettext("Erase and continue"),
    danger: true,
  });
}

/** Returns false if the player cancels, or if the server cannot be reached. */
async function prepareSignOut(): Promise<boolean> {
  if (!(await requireConnection())) return false;
  await setAccount(account);
  if (await hasUploads()) await uploadAll();
  if (!(await mayErase())) return false;
  await eraseAccount(account);
  return true;
}

const form = document.querySelector("form[data-signs-out]") as HTMLFormElement;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector("button") as HTMLElement;
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  // If the browser refuses storage, there is nothing to erase.
  const leaving = await prepareSignOut().catch(() => true);
  button.removeAttribute("aria-busy");
  if (!leaving) return;
  for (const kind of ["localStorage", "sessionStorage"] as const) {
    withStorage((storage) => storage.clear(), kind);
  }
  form.submit();
});
