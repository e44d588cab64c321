/** Translations from Django's JavaScriptCatalog, or the English source where it is not loaded. */

interface Catalogue {
  gettext(message: string): string;
  ngettext(singular: string, plural: string, count: number): string;
  pgettext(context: string, message: string): string;
}

export type Values = Record<string, string | number>;

const catalogue = globalThis as Partial<Catalogue>;

/** Translates `message`, and fills in any `values`. */
export function gettext(message: string, values?: Values): string {
  const text = catalogue.gettext?.(message) ?? message;
  return values ? interpolate(text, values) : text;
}

/** Fills in `%(count)s`. */
export function ngettext(singular: string, plural: string, count: number): string {
  const text = catalogue.ngettext?.(singular, plural, count) ?? (count === 1 ? singular : plural);
  return interpolate(text, { count });
}

export function pgettext(context: string, message: string): string {
  return catalogue.pgettext?.(context, message) ?? message;
}

/** Fills each `%(name)s`. Values are inserted as they are, even if they look like placeholders. */
export function interpolate(template: string, values: Values): string {
  return template.replace(/%\((\w+)\)s/g, (placeholder, name: string) =>
    String(values[name] ?? placeholder),
  );
}
