import type { ComponentProps } from "preact";

/** One labelled value in a <dl>. */
export function Figure({ label, ...value }: ComponentProps<"dd"> & { label: string }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd {...value} />
    </div>
  );
}
