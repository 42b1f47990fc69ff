import type { Locator, Page } from "@playwright/test";
import {
  addToCart,
  buy,
  confirm,
  expect,
  press,
  register,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

/** Taps one point on the right half of a control again and again, whatever is there by then. */
async function tap(page: Page, control: Locator, times: number, gapMs: number): Promise<void> {
  await control.hover();
  const box = await control.boundingBox();
  if (!box) throw new Error("the control is not on the page");
  for (let done = 0; done < times; done++) {
    await page.mouse.click(box.x + box.width * 0.75, box.y + box.height / 2);
    await page.waitForTimeout(gapMs);
  }
}

test("tapping on through the countdown wins a unit, and keeps it", async ({ shop, newShopper }) => {
  const page = await newShopper({ viewport: { width: 1280, height: 800 } });
  await visit(page, `/sales/${await shop.openSale({ opens_at: shop.now() + 3000 })}`);
  await tap(page, page.locator(".buy button"), 16, 300);

  await expect(page.getByText("Time left to confirm")).toBeVisible();
  await expect(page.getByRole("button", { name: "Yes, release it" })).toBeHidden();
});

for (const how of ["tap", "key"]) {
  test(`a second ${how} does not order at a total that has just changed`, async ({
    page,
    shop,
    expectedErrors,
  }) => {
    expectedErrors.push(/409/);
    await shop.stock("tea", { price: 1400 });
    await addToCart(page, "tea");
    await visit(page, "/checkout");
    await page.getByLabel("Name").fill("Ada");
    await shop.stock("tea", { price: 9900 });

    if (how === "tap") await tap(page, page.getByRole("button", { name: "Place order" }), 2, 200);
    for (const _ of how === "key" ? [1, 2] : []) await page.keyboard.press("Enter", { delay: 200 });

    await expect(page.locator(".line")).toContainText("it was $14.00");
    await expect(page.locator(".total:visible")).toContainText("$99.00");
    expect(await shop.api("admin/audit")).toMatchObject({ orders: 0 });
  });
}

for (const javaScriptEnabled of [true, false]) {
  test(`a double tap on Remove removes one line, JavaScript ${javaScriptEnabled}`, async ({
    page,
    shop,
    newShopper,
  }) => {
    for (const handle of ["tea", "pot", "cup"]) {
      await shop.stock(handle);
      await addToCart(page, handle);
    }
    const cart = await newShopper({
      javaScriptEnabled,
      storageState: await page.context().storageState(),
    });
    await cart.goto("/cart");
    await cart.waitForTimeout(2000);
    await tap(cart, cart.getByRole("button", { name: "Remove" }).first(), 2, 300);
    await expect(cart.locator(".line .title")).toHaveText(["pot", "cup"]);
  });
}

test.describe("in the demo", () => {
  test.use({ flags: "--demo --no-crowd" });

  test("a double tap spends one ticket, and follows one person", async ({ page, shop }) => {
    await register(page, "Ada");
    for (const _ of [1, 2]) {
      shop.skipSeconds(24 * 3600);
      await shop.noticeClock();
      await visit(page, "/checkin");
      await press(page, "Check in");
      await expect(page.getByText("Done for today")).toBeVisible();
    }
    await shop.api("admin/pool", { credit: 100, count: 5, ends_at: shop.now() + 600_000 });
    await visit(page, "/prizes");
    await tap(page, page.getByRole("button", { name: "Use a ticket" }).first(), 2, 400);
    await expect(page.locator(".figure")).toHaveText("1 ticket");

    await visit(page, "/people");
    await tap(page, page.getByRole("button", { name: "Follow" }).first(), 2, 400);
    await page.getByRole("link", { name: "My profile" }).click();
    await expect(page.getByRole("heading", { name: "Following 1" })).toBeVisible();
  });
});

test("fulfilling in bulk asks first, and takes unpaid orders only when told to", async ({
  page,
  shop,
}) => {
  await shop.stock("tea");
  for (const _ of [1, 2]) await buy(page, "tea");
  await signInAsMerchant(page);
  await visit(page, "/admin/orders");
  await page.getByLabel("Choose order no. 1").check();
  await press(page, "Mark paid");
  await expect(page.getByRole("row", { name: /Placed Paid/ })).toHaveCount(1);

  await page.getByLabel("Choose all").check();
  await confirm(page, "Fulfil", "Fulfil the paid ones: 1");
  await expect(page.locator("tbody tr")).toHaveText([/Placed Not paid/, /Fulfilled Paid/]);
});
