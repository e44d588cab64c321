import "./security.css";
import { NoConnection, request } from "../../net/request";
import { enableCopyButtons } from "../../ui/clipboard";
import { byId } from "../../ui/page";
import { createPasskey, obstacle, type Problem, signChallenge } from "./webauthn";

function show(problem: Problem | null): void {
  for (const notice of document.querySelectorAll<HTMLElement>("[data-problem]")) {
    notice.hidden = notice.dataset.problem !== problem;
  }
}

function problemOf(fault: unknown): Problem {
  if (fault instanceof NoConnection) return "server";
  const name = fault instanceof DOMException ? fault.name : "";
  if (name === "InvalidStateError") return "duplicate";
  return name === "NotAllowedError" || name === "AbortError" ? "cancelled" : "browser";
}

/** Null if the server sends this tab elsewhere, as when another tab has signed in. */
async function credentialFor(form: HTMLFormElement): Promise<string | null> {
  if (form.dataset.passkey === "create") {
    return createPasskey(JSON.parse(byId("passkey-options").textContent ?? ""));
  }
  const response = await request(form.action, { headers: { Accept: "application/json" } });
  if (!response.ok) throw new NoConnection(form.action);
  const options = (await response.json().catch(() => ({}))).request_options;
  return options ? signChallenge(options.publicKey) : null;
}

/** The form is sent once the device has filled in its credential. */
function askDeviceFirst(form: HTMLFormElement): void {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    show(obstacle());
    if (obstacle() || button?.hasAttribute("aria-busy")) return;
    button?.setAttribute("aria-busy", "true");
    try {
      const credential = await credentialFor(form);
      if (credential === null) return location.reload();
      (form.elements.namedItem("credential") as HTMLInputElement).value = credential;
      form.submit();
    } catch (fault) {
      show(problemOf(fault));
      button?.removeAttribute("aria-busy");
    }
  });
}

enableCopyButtons();
document.querySelectorAll<HTMLFormElement>("form[data-passkey]").forEach(askDeviceFirst);
for (const control of document.querySelectorAll<HTMLElement>("[data-needs-passkeys]")) {
  control.hidden = obstacle() !== null;
  show(obstacle());
}
