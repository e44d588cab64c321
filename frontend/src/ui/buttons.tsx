import type { ComponentProps } from "preact";
import { Icon } from "./icon";
import type { IconName } from "./icons.generated";

/** `variant` holds extra classes from styles/buttons.css. */
type Style = { variant?: string; icon?: IconName };
type Props = ComponentProps<"button"> & Style;
type LinkProps = ComponentProps<"a"> & Style;

const classOf = (variant?: string) => (variant ? `button ${variant}` : "button");

export function Button({ variant, icon, children, ...attributes }: Props) {
  return (
    <button type="button" class={classOf(variant)} {...attributes}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function LinkButton({ variant, icon, children, ...attributes }: LinkProps) {
  return (
    <a class={classOf(variant)} {...attributes}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}

export function IconButton({ label, ...props }: Props & { icon: IconName; label: string }) {
  return <Button variant="quiet square" aria-label={label} title={label} {...props} />;
}

/** One of the choices in a `.segmented` row. */
export function Segment({ chosen, ...attributes }: ComponentProps<"button"> & { chosen: boolean }) {
  return <button type="button" aria-pressed={chosen} {...attributes} />;
}
