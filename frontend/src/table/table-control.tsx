import type { ComponentProps } from "preact";
import { IconButton } from "../ui/buttons";

type Props = ComponentProps<typeof IconButton> & { word?: string };

/** A button on the felt. `word` is a short label to show under its icon. */
export function TableControl({ label, word = label, ...button }: Props) {
  return (
    <IconButton variant="table-control" label={label} {...button}>
      <span>{word}</span>
    </IconButton>
  );
}
