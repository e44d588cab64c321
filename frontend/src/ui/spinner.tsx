import { gettext } from "../i18n";

export function Spinner() {
  return <span class="spinner" role="img" aria-label={gettext("Loading…")} />;
}

export function Loading() {
  return (
    <div class="empty">
      <Spinner />
    </div>
  );
}
