// Prints how each country writes money and dates, from the Unicode CLDR data in Node's `Intl`.
// With Node 22.18 or later:
//   node scripts/regions.ts > crates/store/src/settings/regions.tsv
import { readFileSync } from "node:fs";

const TOKENS: Record<string, Record<string, string>> = {
  day: { "05": "D", "5": "d" },
  month: { "03": "M", "3": "m" },
};
const MOMENT = Date.UTC(2027, 2, 5, 7, 8);

const visible = (text: string) => text.replace(/[\u200e\u200f\u061c]/g, "");

function money(locales: string[], currency: string, amount: number): Intl.NumberFormatPart[] {
  const options = { style: "currency", currency, numberingSystem: "latn" } as const;
  return new Intl.NumberFormat(locales, options).formatToParts(amount);
}

function part(parts: Intl.NumberFormatPart[], type: string): string {
  return visible(parts.find((each) => each.type === type)?.value ?? "");
}

/** Each currency's code with its symbol, as in `CAD=CA$`. */
function symbolsIn(locales: string[]): string[] {
  const codes = Intl.supportedValuesOf("currency");
  return codes.map((code) => `${code}=${part(money(locales, code, 1), "currency")}`);
}

const usual = symbolsIn(["en-001"]);

function row(country: string): string[] {
  const { language } = new Intl.Locale(`und-${country}`).maximize();
  const locales = [`${language}-${country}`, `en-${country}`];
  const large = money(locales, "EUR", 12345678.5);
  const pattern = money(locales, "EUR", 1)
    .map(({ type, value }) => ({ currency: "¤", integer: "#", literal: value })[type as string])
    .join("");
  const symbols = symbolsIn(locales).filter((pair) => !usual.includes(pair));

  const calendar = { calendar: "gregory", numberingSystem: "latn", timeZone: "UTC" };
  const short = new Intl.DateTimeFormat(locales, { ...calendar, dateStyle: "short" });
  const date = short.formatToParts(MOMENT).map(({ type, value }) => {
    if (type === "year") return "Y";
    return TOKENS[type]?.[value] ?? visible(value).replace(/\p{L}.*/u, "");
  });
  const clock = new Intl.DateTimeFormat(locales, { ...calendar, timeStyle: "short" });
  const sign = clock.format(MOMENT).includes("7.08") ? "." : ":";
  const time = clock.resolvedOptions().hour12 ? `h${sign}n a` : `H${sign}n`;
  return [
    ...[country, language, visible(pattern), part(large, "decimal"), part(large, "group")],
    String(large.filter(({ type }) => type === "integer")[1]?.value.length),
    part(money(locales, "EUR", 1234), "group") ? "4" : "5",
    ...[date.join("").trim(), time, symbols.join(",")],
  ];
}

const countries = readFileSync("crates/model/src/countries.tsv", "utf8").trim().split("\n");
console.log(usual.filter((pair) => pair.slice(0, 3) !== pair.slice(4)).join(","));
for (const line of countries) console.log(row(line.slice(0, 2)).join("\t"));
