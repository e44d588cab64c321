import { updateAttribute } from "../dom";
import type { Looks } from "./types";

/** Sets the attributes and classes by which `looks.css` styles the felt and its cards. */
export function applyLooks(felt: HTMLElement, looks: Looks): void {
  updateAttribute(felt, "data-felt", looks.felt);
  updateAttribute(felt, "data-back", looks.back);
  felt.classList.toggle("is-dimming", looks.dimming);
  felt.classList.toggle("is-four-colour", looks.four_colour);
}
