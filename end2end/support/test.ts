import { AxeBuilder } from "@axe-core/playwright";
import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
  type Route,
} from "@playwright/test";
import { Shop, TOKEN } from "./shop.ts";

export { expect };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

interface Fixtures {
  /** For `stampede serve`. */
  flags: string;
  shop: Shop;
  /** Any console error fails the test, unless the test has put a pattern for it here. */
  expectedErrors: RegExp[];
  /** Opens a browser of its own, which is another shopper. */
  newShopper: (options?: BrowserContextOptions) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  flags: ["", { option: true }],

  shop: async ({ flags }, use) => {
    const shop = new Shop(flags.split(" ").filter(Boolean));
    await shop.start();
    await use(shop);
    const audit = await shop.api("admin/audit").finally(() => shop.remove());
    expect(audit).toMatchObject({ ok: true });
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
  expectedErrors: ({}, use) => use([]),

  newShopper: async ({ browser, shop, expectedErrors }, use) => {
    const contexts: BrowserContext[] = [];
    const errors: string[] = [];
    await use(async (options) => {
      const context = await browser.newContext({ baseURL: shop.url, ...options });
      contexts.push(context);
      context.on("weberror", (error) => errors.push(String(error.error())));
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} ${message.location().url}`);
      });
      return context.newPage();
    });
    expect(errors.filter((error) => !expectedErrors.some((ok) => ok.test(error)))).toEqual([]);
    await Promise.all(contexts.map((context) => context.close()));
  },

  page: async ({ newShopper }, use) => use(await newShopper()),
});

/** Loads a page, and waits until the WASM has taken it over. */
export async function visit(page: Page, path: string): Promise<void> {
  await page.goto(path);
  await expect(page.locator(".hydrated")).toBeAttached();
}

/** An order's last button may be named without the obligation that it ends in. */
export async function press(page: Page, name: string): Promise<void> {
  const named = (text: string) => page.getByRole("button", { name: text, exact: true });
  await named(name)
    .or(named(`${name} with obligation to pay`))
    .click();
}

/** Opens what asks before something final, and says yes. */
export async function confirm(page: Page, question: string, answer: string): Promise<void> {
  await page.locator("summary", { hasText: question }).click();
  await press(page, answer);
}

export async function setHidden(page: Page, hidden: boolean): Promise<void> {
  await page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** The next call of this route reaches the shop, and its reply is lost. */
export async function loseReply(page: Page, shop: Shop, route: string): Promise<void> {
  const lose = (call: Route) => shop.forward(call).then(() => call.abort());
  await page.route(`**/api/${route}`, lose, { times: 1 });
}

export function orderId(page: Page): string {
  return new URL(page.url()).pathname.split("/").at(-1) ?? "";
}

export async function addToCart(page: Page, handle: string, quantity = 1): Promise<void> {
  await visit(page, `/p/${handle}`);
  await page.getByLabel("Quantity").fill(String(quantity));
  await press(page, "Add to cart");
  await expect(page.getByText("Added to your cart.")).toBeVisible();
}

/** Fills in the order form that is on the page, and sends it. */
export async function placeOrder(page: Page, button = "Place order"): Promise<void> {
  await page.getByLabel("Name", { exact: true }).fill("Ada");
  await press(page, button);
  await expect(page.getByText("Your order is placed.")).toBeVisible();
}

export async function buy(page: Page, handle: string, quantity = 1): Promise<void> {
  await addToCart(page, handle, quantity);
  await visit(page, "/checkout");
  await placeOrder(page);
}

export const PASSWORD = "correct horse";

/** Fills in the form that is on the page. `button` is `Register` or `Sign in`. */
export async function sendCredentials(page: Page, button: string, name = "Ada"): Promise<void> {
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(button);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, button);
  await expect(page.locator(".account-link")).toHaveText("Account");
}

export async function register(page: Page, name: string): Promise<void> {
  await visit(page, "/account/register");
  await sendCredentials(page, "Register", name);
}

/** Fails on anything that axe finds, and on a page that is wider than its window. */
export async function expectAccessible(page: Page): Promise<void> {
  // Text that is fading in has too little contrast.
  await page.emulateMedia({ reducedMotion: "reduce" });
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.html}`));
  expect.soft(found, page.url()).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, page.url()).toBe(page.viewportSize()?.width);
}

export async function signInAsMerchant(page: Page): Promise<void> {
  await visit(page, `/admin?token=${encodeURIComponent(TOKEN)}`);
}

export async function follow(page: Page, name: string): Promise<void> {
  await page.locator("main").getByRole("link", { name, exact: true }).first().click();
}
