import { Buyer, expect, paidOrder, test } from "./support/paying.ts";
import {
  confirm,
  expectAccessible,
  follow,
  PHONE,
  press,
  signInAsMerchant,
  visit,
} from "./support/test.ts";

test("the fourth shopper in an office is told why, and can wait", async ({
  shop,
  newShopper,
  expectedErrors,
}) => {
  const [sale, page] = [
    await shop.openSale({ stock: 50, per_network: "" }),
    await newShopper(PHONE),
  ];
  for (const _ of [1, 2, 3]) await new Buyer(shop).claim(sale);
  await visit(page, `/sales/${sale}`);
  expectedErrors.push(/429/);
  await press(page, "Claim now");
  await expect(page.locator(".notice")).toContainText(
    /Others on your network.*mobile data.*\d:\d\d/,
  );
  await expectAccessible(page);
  await press(page, "Join the waiting list");
  await expect(page.getByText("you wait behind shoppers on other networks")).toBeVisible();
  shop.skipSeconds(601);
  await expect(page.getByText("You have a hold.")).toBeVisible();
});

test("the sale's form shows the share that its units give", async ({ shop, page }) => {
  await shop.stock("tee", { stock: 900 });
  await signInAsMerchant(page);
  await visit(page, "/admin/schedule?handle=tee");
  await page.getByLabel("Units in the sale").fill("800");
  await expect(page.getByText("Left blank, it is 16")).toBeVisible();
  await page.getByLabel("Most shoppers from one network").fill("40");
  await press(page, "Schedule the sale");
  await expect(page.getByText("One network’s share is 40.")).toBeVisible();
});

test("the merchant removes entrants who look alike", async ({ shop, page, newShopper }) => {
  const sale = await shop.openSale({ mode: "draw", opens_at: shop.now() + 600_000 });
  for (const _ of [1, 2, 3]) await new Buyer(shop).post("sale/enter", { sale });
  const merchant = await newShopper(PHONE);
  await signInAsMerchant(merchant);
  await visit(merchant, `/admin/sale?sale=${sale}`);
  await follow(merchant, "Entrants and buyers");
  await expect(merchant.getByText("Network 1")).toHaveCount(3);
  await expectAccessible(merchant);
  await press(merchant, "Choose all but the first of each group");
  await confirm(merchant, "Remove from the draw", "Yes, remove 2");
  await expect(merchant.getByText("In all: 1.")).toBeVisible();

  shop.skipSeconds(600);
  await visit(page, `/sales/${sale}`);
  await press(page, "Check this draw");
  await expect(page.locator(".verdict.good")).toContainText(
    "Removed by the shop before the draw: 2.",
  );
});

test("two orders on one card are flagged, and one is cancelled and refunded", async ({
  shop,
  stripe,
  page,
}) => {
  const sale = await shop.openSale();
  for (const _ of [1, 2]) await paidOrder(shop, stripe, sale);
  await signInAsMerchant(page);
  await expect(async () => {
    await visit(page, `/admin/entrants?sale=${sale}`);
    await expect(page.getByText("Card 1")).toHaveCount(2, { timeout: 500 });
  }).toPass();
  await press(page, "Choose all but the first of each group");
  await confirm(page, "Cancel their orders", "Yes, cancel 1");
  await expect.poll(() => stripe.kept()).toBe(150);
});
