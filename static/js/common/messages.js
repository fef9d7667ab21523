// The page's words in its language. Babel reads the calls of `_`, `pgettext` and `ngettext`, so
// their texts are plain strings, and none stands inside another's brackets.

/** @typedef {Record<string, string | number>} Values of a message's {arguments} */
/** @typedef {Partial<Record<Intl.LDMLPluralRule, string>>} Forms */

export const language = globalThis.document?.documentElement.lang || "en";

/** The browser's own kind of the language, such as Swiss German, knows best how to write a date. */
export const locale = globalThis.navigator?.languages?.find((tag) => tag.split("-")[0] === language) ?? language;

/** @type {Record<number, string | Forms> | undefined} set by a script of the page, unless it is English */
const catalogue = /** @type {any} */ (globalThis).catalogue;

// Each takes a slow phone some milliseconds to make.
/** @type {Intl.PluralRules | undefined} */
let plurals;
/** @type {Intl.NumberFormat | undefined} */
let numbers;
/** @type {Intl.NumberFormat | undefined} */
let percents;

/**
 * The catalogue goes by a hash (FNV-1a) of the English, which would be a third of its weight.
 * @param {string} id
 */
function lookUp(id) {
  if (!catalogue) return undefined;
  let hash = 0x811c9dc5;
  for (const letter of id) hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  return catalogue[hash >>> 0];
}

/** @param {number} number */
export function formatNumber(number) {
  if (Number.isInteger(number) && number >= 0 && number < 10_000) return `${number}`;
  return (numbers ??= new Intl.NumberFormat(language)).format(number);
}

/** @param {number} share from 0 to 1 */
export const formatPercent = (share) => (percents ??= new Intl.NumberFormat(language, { style: "percent" })).format(share);

/**
 * As in app/messages.py, {Name} gives a capital. Of a word's forms, only the first counts here.
 * @param {string} text
 * @param {Values} values
 */
const fill = (text, values) =>
  text.split(/\|\w+=/)[0].replace(/\{(\w)(\w*)(?::\w+)?\}/g, (whole, initial, rest) => {
    const value = values[initial.toLowerCase() + rest] ?? whole;
    if (typeof value === "number") return formatNumber(value);
    return initial < "a" ? value.charAt(0).toUpperCase() + value.slice(1) : value;
  });

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function _(text, values = {}) {
  return fill(`${lookUp(text) ?? text}`, values);
}

/**
 * @param {string} context tells apart the meanings of one English text
 * @param {string} text
 * @param {Values} [values]
 */
export function pgettext(context, text, values = {}) {
  return fill(`${lookUp(`${context}\x04${text}`) ?? text}`, values);
}

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count chooses the form, and is the argument {count}
 * @param {Values} [values]
 */
export function ngettext(singular, plural, count, values = {}) {
  const forms = /** @type {Forms | undefined} */ (lookUp(singular));
  const form = forms && (forms[(plurals ??= new Intl.PluralRules(language)).select(count)] ?? forms.other);
  return fill(form ?? (count === 1 ? singular : plural), { count, ...values });
}

/**
 * Whole sentences, one after another.
 * @param {unknown[]} parts those that are empty or false are left out
 */
export const sentences = (...parts) => parts.filter(Boolean).join(" ").replace(/([。！？]) /g, "$1");

/**
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} [type] with "and", or with "or"
 */
export function formatList(items, type = "conjunction") {
  // Our English is British, with no comma before the last item.
  return new Intl.ListFormat(language === "en" ? "en-GB" : language, { type }).format(items);
}
