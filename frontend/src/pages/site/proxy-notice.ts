import { element } from "../../dom";

/** Tells the host what to fix when a misconfigured proxy makes the server see another origin. */
export function warnOfWrongOrigin(): void {
  const expected = document.querySelector<HTMLMetaElement>('meta[name="expected-origin"]');
  if (!expected || expected.content === location.origin) return;
  const notice = element(
    "p",
    { class: "notice error", role: "alert" },
    expected.dataset.advice ?? "",
  );
  document.getElementById("content")?.before(notice);
}
