export type IconName =
  | "bolt"
  | "book"
  | "calendar"
  | "cards"
  | "chart"
  | "chat"
  | "check"
  | "clock"
  | "close"
  | "copy"
  | "download"
  | "eye"
  | "first"
  | "flag"
  | "hint"
  | "keyboard"
  | "last"
  | "mark"
  | "menu"
  | "more"
  | "next"
  | "pause"
  | "play"
  | "plus"
  | "previous"
  | "redo"
  | "restart"
  | "settings"
  | "share"
  | "trophy"
  | "undo"
  | "user";

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" aria-hidden="true">
      <use href={`${document.documentElement.dataset.icons}#${name}`} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, disabled, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class="button quiet square"
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
