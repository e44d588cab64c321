/** Tells the host what to fix when a misconfigured proxy makes the server see another origin. */
export function warnOfWrongOrigin(): void {
  const expected = document.querySelector<HTMLMetaElement>('meta[name="expected-origin"]');
  if (!expected || expected.content === location.origin) return;
  const notice = document.createElement("p");
  notice.className = "notice error";
  notice.setAttribute("role", "alert");
  notice.textContent = expected.dataset.advice ?? "";
  document.getElementById("content")?.before(notice);
}
