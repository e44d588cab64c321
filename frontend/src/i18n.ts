/** Translations from Django's JavaScriptCatalog, or the English source where it is not loaded. */

interface Catalogue {
  gettext(message: string): string;
  ngettext(singular: string, plural: string, count: number): string;
  pgettext(context: string, message: string): string;
}

const catalogue = globalThis as Partial<Catalogue>;

export function gettext(message: string): string {
  return catalogue.gettext?.(message) ?? message;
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
export function interpolate(template: string, values: Record<string, string | number>): string {
  return template.replace(/%\((\w+)\)s/g, (placeholder, name: string) =>
    String(values[name] ?? placeholder),
  );
}
