import type { ComponentProps } from "preact";
import { Icon } from "./icon";
import type { IconName } from "./icons.generated";

/** `variant` holds extra classes from styles/buttons.css. */
type Style = { look?: string; icon?: IconName };
type Props = ComponentProps<"button"> & Style;

const classOf = (look?: string) => (look ? `button ${look}` : "button");

export function Button({ look, icon, children, ...attributes }: Props) {
  return (
    <button type="button" class={classOf(look)} {...attributes}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function LinkButton({ look, icon, children, ...attributes }: ComponentProps<"a"> & Style) {
  return (
    <a class={classOf(look)} {...attributes}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}

export function IconButton({ label, ...props }: Props & { icon: IconName; label: string }) {
  return <Button look="quiet square" aria-label={label} title={label} {...props} />;
}

/** One of the choices in a `.segmented` row. */
export function Segment({ chosen, ...attributes }: ComponentProps<"button"> & { chosen: boolean }) {
  return <button type="button" aria-pressed={chosen} {...attributes} />;
}
