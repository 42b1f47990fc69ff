import type { Page } from "@playwright/test";
import { TOKEN } from "./support/shop.ts";
import {
  confirm,
  expect,
  follow,
  placeOrder,
  press,
  sendCredentials,
  test,
  visit,
} from "./support/test.ts";

test.use({ flags: "--workshop" });

const PHONE = { viewport: { width: 360, height: 740 }, reducedMotion: "reduce" } as const;

/** Each starts on the page that "Go and try" opens. */
type Steps = (page: Page, name: string) => Promise<unknown>;

/** Does something, and waits for the shop's answer to it. */
async function answered(page: Page, route: string, act: () => Promise<unknown>): Promise<number> {
  const reply = page.waitForResponse((response) => response.url().includes(`/api/${route}`));
  await act();
  return (await reply).status();
}

const tap = (page: Page, route: string, name: string) =>
  answered(page, route, () => page.getByRole("button", { name, exact: true }).first().click());

async function openProduct(page: Page): Promise<void> {
  await page.locator("main a[href^='/p/']").first().click();
  await expect(page.getByRole("button", { name: "Add to cart" })).toBeVisible();
}

async function order(page: Page): Promise<void> {
  await visit(page, "/p/clay-teapot");
  await tap(page, "cart/add", "Add to cart");
  await visit(page, "/checkout");
  await placeOrder(page);
}

async function experiment(page: Page): Promise<void> {
  const run = () => tap(page, "lab/run", "Run it");
  await expect.poll(run, { timeout: 40_000, intervals: [1500] }).toBe(200);
}

async function like(page: Page): Promise<void> {
  await visit(page, "/products");
  await openProduct(page);
  await answered(page, "like", () => page.getByRole("button", { name: /^Like/ }).click());
}

const LESSONS: Record<string, Steps> = {
  "last-seen": (page) => expect(page.locator(".presence")).toBeVisible(),
  "recently-viewed": openProduct,
  "most-viewed": (page) => expect(page.locator(".board-views").first()).toBeVisible(),
  cart: (page) => tap(page, "cart/add", "Add to cart"),
  "best-sellers": async (page) => {
    await order(page);
    await answered(page, "order/cancel", () => confirm(page, "Cancel order", "Yes, cancel it"));
    await visit(page, "/boards");
  },
  rank: (page) => tap(page, "checkin", "Check in"),
  "flash-sale": experiment,
  cooldown: async (page) => {
    await experiment(page);
    await expect.poll(() => tap(page, "lab/run", "Run it"), { timeout: 30_000 }).toBe(429);
  },
  "fixed-window": async (page, name) => {
    await page.getByLabel("Nickname").fill(`Quick ${name}`);
    await expect.poll(() => tap(page, "me/nickname", "Save"), { intervals: [0] }).toBe(429);
  },
  "sliding-window": experiment,
  "red-packet": experiment,
  cache: async (page) => {
    await openProduct(page);
    const product = page.url();
    // An earlier lesson cached it, and that may run out just now.
    await expect(async () => {
      await visit(page, product);
      await visit(page, "/xray");
      const newest = page.locator(".action").first();
      await expect(newest).toContainText("Served from the server’s memory", { timeout: 3000 });
    }).toPass({ timeout: 20_000 });
  },
  "shared-session": async (page, name) => {
    await visit(page, "/account/register");
    await sendCredentials(page, "Register", name);
    await visit(page, "/account");
    await Promise.all([page.waitForEvent("load"), press(page, "Sign out on every device")]);
    await expect(page.locator(".hydrated")).toBeAttached();
    await sendCredentials(page, "Sign in", name);
  },
  lock: experiment,
  "global-ids": async (page) => {
    await order(page);
    await visit(page, "/orders");
  },
  "write-behind": (page) => visit(page, "/boards"),
  bitmaps: async (page) => {
    await visit(page, "/xray");
    await expect(page.locator(".own-keys")).toContainText("checkins");
  },
  timeline: async (page, name) => {
    await expect(page.locator(".neighbours .qr")).toBeVisible();
    await page.getByLabel("Their name or nickname").fill("ada");
    await press(page, "Find");
    await expect(page).toHaveURL(/name=ada/);
    await expect(page.locator(".hydrated")).toBeAttached();
    const first = page.locator(".neighbours li").first();
    await expect(first).toContainText(name === "Ada" ? "(simulated)" : "Quick Ada");
    await first.getByRole("button", { name: "Follow" }).click();
    await expect(page.locator(".timeline")).toContainText("likes");
    await like(page);
  },
  queue: experiment,
  "prize-draw": (page) => tap(page, "prize", "Use a ticket"),
  "likes-and-tags": async (page) => {
    await page.getByText("Filters", { exact: true }).click();
    await answered(page, "page/", () => page.locator(".tags-all a").first().click());
    await expect(page.locator("a.chosen")).toHaveCount(1);
    await page.getByText("With none of").click();
    await answered(page, "page/", () => page.locator(".tags-not a").first().click());
  },
  follows: async (page) => {
    await expect(page.locator(".may-know li").first()).toBeVisible();
    await tap(page, "follow", "Follow");
    await page.locator(".neighbours .person").first().click();
    await expect(page.getByRole("heading", { name: /Mutual follows/ })).toBeVisible();
  },
};

test("a second student after a first follows every lesson, and sees each tick", async ({
  newShopper,
  expectedErrors,
}) => {
  test.setTimeout(480_000);
  expectedErrors.push(/status of 429/);
  const stage = await newShopper({ viewport: { width: 1920, height: 1080 } });
  for (const name of ["Ada", "Ben"]) {
    const page = await newShopper(PHONE);
    await visit(page, "/lessons/cart");
    await expect(page.locator(".sign:not(.seen)")).toContainText("cart/change.lua");
    for (const [slug, steps] of Object.entries(LESSONS)) {
      await test.step(`${name}: ${slug}`, async () => {
        await visit(page, `/lessons/${slug}`);
        await follow(page, "Go and try");
        await expect(page.locator(".signs, .loading")).toHaveCount(0);
        await steps(page, name);
        await visit(page, `/lessons/${slug}`);
        expect.soft(await page.locator(".sign:not(.seen)").allTextContents(), slug).toEqual([]);
      });
    }
    await visit(page, "/lessons");
    await expect(page.locator(".lessons .tag")).toHaveCount(22);
  }

  const late = await newShopper(PHONE);
  await visit(late, "/");
  await visit(stage, `/stage?token=${encodeURIComponent(TOKEN)}`);
  await stage.getByLabel("Next lesson").selectOption("cart");
  await press(stage, "Send the room");
  await expect(late).toHaveURL("/lessons/cart");
  await expect(stage.getByText("Lesson 4: 2 of 3 done")).toBeVisible();
});
