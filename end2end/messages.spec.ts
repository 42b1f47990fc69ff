import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  addToCart,
  buy,
  expect,
  orderId,
  press,
  register,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

interface Refusal {
  code: string;
  field?: string | undefined;
  flaw?: unknown;
  form?: string;
}

const ROOT = join(import.meta.dirname, "..");
/** These never answer a form. */
const NOT_FOR_FORMS = /store.src.(board.swap|migration|workshop)|identity\.rs/;
const FLAWS = [
  ...[
    "missing",
    "malformed",
    "not_a_whole_number",
    "not_a_choice",
    "ambiguous",
    "clock_change",
    "repeated",
    "taken",
    "too_early",
  ],
  ...["too_precise", "too_short", "too_long", "too_many", "too_small", "too_large"].map((name) => ({
    [name]: 5,
  })),
  { too_little: { least: 50, decimals: 2 } },
];

const snakeCase = (name: string) => name.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** Each code and field that the till, the shop or a server function can refuse with. */
function refusalsInSource(): Refusal[] {
  const folders = ["crates/store/src", "crates/shop/src", "app/src"].map((folder) =>
    join(ROOT, folder),
  );
  const paths = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name))),
  );
  const wanted = paths.filter((path) => /\.(lua|rs)$/.test(path) && !NOT_FOR_FORMS.test(path));
  const source = wanted.map((path) => readFileSync(path, "utf8")).join("\n");
  const found = [
    ...[...source.matchAll(/refuse\('(\w+)'(?:\)|, '(\w+)')/g)].map(([, code = "", field]) => ({
      code,
      field,
    })),
    ...[...source.matchAll(/refuse\('(\w+)', [^']+ and '(\w+)' or '(\w+)'\)/g)].flatMap(
      ([, code = "", ...fields]) => fields.map((field) => ({ code, field })),
    ),
    ...[...source.matchAll(/Refusal::about\("(\w+)", Code::(\w+)/g)].map(
      ([, field, code = ""]) => ({ code: snakeCase(code), field }),
    ),
    ...[...source.matchAll(/Refusal::(not_found|invalid)\("(\w+)"/g)].map(
      ([, code = "", field]) => ({ code, field }),
    ),
  ];
  return [...new Map(found.map((refusal) => [JSON.stringify(refusal), refusal])).values()];
}

/** Loads a page as a plain form comes back to it. */
async function comeBack(page: Page, path: string, refusal: Refusal): Promise<void> {
  const joiner = path.includes("?") ? "&" : "?";
  await page.goto(`${path}${joiner}refused=${encodeURIComponent(JSON.stringify(refusal))}`);
}

test("no refusal speaks in the names that only programs know", async ({ newShopper }) => {
  const others = ["conflict", "already_done", "packet_empty", "packet_expired"];
  const refusals = [...refusalsInSource(), ...others.map((code) => ({ code }))];
  expect(refusals.length).toBeGreaterThan(50);
  for (const [locale, forbidden] of [
    ["en-GB", /_|--|^[a-z]|another site/],
    ["zh-CN", /(?<![A-Za-z])(?!https)[a-z]{4}|其他网站/],
  ] as const) {
    const page = await newShopper({ javaScriptEnabled: false, locale });
    for (const refusal of refusals) {
      await comeBack(page, "/cart", refusal);
      const said = await page.locator(".notice p").innerText();
      expect.soft(said, JSON.stringify(refusal)).not.toMatch(forbidden);
    }
  }
});

test("every field shows its refusal beside it, by its label, and in no other form", async ({
  page,
  shop,
  newShopper,
}) => {
  test.slow();
  const variant = await shop.stock("tee", { option: "S", option_2: "L" });
  const sale = await shop.openSale({ variant, entry: "invitation" });
  await register(page, "Ada");
  await buy(page, "tee");
  const order = orderId(page);
  await addToCart(page, "tee");
  await signInAsMerchant(page);
  const plain = await newShopper({
    javaScriptEnabled: false,
    storageState: await page.context().storageState(),
  });
  const shoppers = [
    "/checkout",
    "/orders",
    "/wallet",
    "/withdraw",
    `/sales/${sale}`,
    "/account/register",
    "/account/password",
    "/account/delete",
  ];
  const merchants = [
    "product",
    "product?handle=tee",
    "schedule?handle=tee",
    `sale?sale=${sale}`,
    `order?id=${order}`,
    "rewards",
    "settings",
    "money",
    "zone",
  ];

  let count = 0;
  for (const path of [...shoppers, ...merchants.map((name) => `/admin/${name}`)]) {
    await plain.goto(path);
    const fields = await plain
      .locator("form[method=post] .field > [name]:not([type=hidden])")
      .evaluateAll((all: HTMLInputElement[]) =>
        all.map(({ id, name, form, labels }) => ({
          id,
          field: name,
          form: form?.getAttribute("action") ?? "",
          label: labels?.[0]?.firstChild?.textContent,
        })),
      );
    expect(fields, path).not.toEqual([]);
    for (const { id, field, form, label } of fields) {
      await comeBack(plain, path, {
        code: "invalid",
        field,
        form,
        flaw: FLAWS[count++ % FLAWS.length],
      });
      const shown = await plain
        .locator(".error[id]")
        .evaluateAll((all) =>
          all.filter((one) => one.textContent?.trim()).map((one) => `${one.id} ${one.textContent}`),
        );
      expect
        .soft(shown, `${path} ${field}`)
        .toEqual([expect.stringContaining(`${id}-error ${label}`)]);
      expect.soft(await plain.locator(".notice").innerText()).not.toContain("_");
    }
  }
});

test("a sale's form warns of what is seldom meant, and explains what it refuses", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/422/);
  await shop.stock("tea");
  await signInAsMerchant(page);
  await visit(page, "/admin/sales");
  await press(page, "Schedule a sale");
  await expect(page.getByLabel("Sale price")).toBeVisible();
  await expect(page.locator(".hydrated")).toBeAttached();
  await page.getByLabel("Sale price").fill("30");
  await expect(page.getByText("That is above the usual price, $3.00.")).toBeVisible();
  await page.getByLabel("Opens").fill("2020-01-01T10:00");
  await expect(page.getByText("That is in the past")).toBeVisible();

  await page.getByLabel("Units in the sale").fill("5");
  await page.getByLabel("Sale price").fill("1,200");
  await press(page, "Schedule the sale");
  await expect(page.locator("#price-error")).toHaveText(
    "Sale price could be read in two ways. Write it without a thousands sign.",
  );
  await expect(page.getByLabel("Sale price")).toBeFocused();
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("a claim for more than is left says how many are", async ({ page, shop, expectedErrors }) => {
  expectedErrors.push(/409/);
  await visit(page, `/sales/${await shop.openSale({ limit: 3 })}`);
  await page.getByLabel("Quantity").fill("3");
  await press(page, "Claim now");
  await expect(page.locator("#quantity-error")).toHaveText("Only 2 left. Lower the quantity.");
});
