import type { IconName } from "./icons.generated";

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" aria-hidden="true">
      <use href={`${document.documentElement.dataset.icons}#${name}`} />
    </svg>
  );
}
