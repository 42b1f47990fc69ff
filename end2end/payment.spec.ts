// A potter in the EU and her buyers, on phones.

import type { Page } from "@playwright/test";
import { expect, test, webhookOf } from "./support/paying.ts";
import type { Shop } from "./support/shop.ts";
import { TOKEN } from "./support/shop.ts";
import {
  addToCart,
  confirm,
  expectAccessible,
  follow,
  orderId,
  PHONE,
  press,
  register,
  signInAsMerchant,
  visit,
  test as withoutStripe,
} from "./support/test.ts";

async function openPottery(shop: Shop): Promise<string> {
  const seller = {
    name: "Clay & Co",
    seller_address: "Ufer 1\n10115 Berlin",
    tax_number: "DE123456789",
  };
  await shop.api("admin/settings", { ...seller, handover: "delivery" });
  await shop.api("admin/zone", {
    name: "Home",
    countries: "DE",
    fee: 490,
    tax_rate: 19,
    delivery_time: "2 days",
  });
  await shop.api("admin/zone", { name: "EU", countries: "EU, -DE", fee: 1200, tax_rate: 19 });
  await shop.api("admin/zone", {
    name: "US",
    countries: "US",
    fee: 2500,
    invoice_note: "Tax-free export",
  });
  return shop.stock("bowl", { price: 2400, stock: 3 });
}

async function fillAddress(page: Page): Promise<void> {
  for (const [label, text] of Object.entries({
    Name: "Ada",
    "Street address": "Quay 1",
    Postcode: "10115",
    City: "Berlin",
    Email: "ada@example.com",
  })) {
    await page.getByLabel(label, { exact: true }).fill(text);
  }
  await page.getByLabel("Phone").fill("030 1234567");
}

for (const javaScriptEnabled of [true, false]) {
  const how = `${javaScriptEnabled ? "with" : "without"} JavaScript`;
  const open = (page: Page, path: string) =>
    javaScriptEnabled ? visit(page, path) : page.goto(path);

  test(`cart to paid to refunded, ${how}`, async ({ shop, stripe, newShopper }) => {
    await openPottery(shop);
    const page = await newShopper({ ...PHONE, javaScriptEnabled });
    await open(page, "/p/bowl");
    await press(page, "Add to cart");
    await expect(page.locator(".badge")).toHaveText("1");
    await open(page, "/checkout");
    await expect(page.locator(".sums:visible")).toHaveText(
      /Goods€24.00Delivery€4.90Total with delivery€28.90Includes tax at 19%€4.61/,
    );

    await page.getByLabel("Country").selectOption("JP");
    if (!javaScriptEnabled) await press(page, "Show the total for this country");
    await expect(page.getByText("The shop does not deliver to Japan.")).toBeVisible();
    await page.getByLabel("Country").selectOption("DE");
    if (!javaScriptEnabled) await press(page, "Show the total for this country");
    await expect(page.getByText("Usual delivery time: 2 days")).toBeVisible();
    await expect(page.getByLabel("State or province")).toBeHidden();
    await fillAddress(page);
    if (javaScriptEnabled) await expectAccessible(page);
    await press(page, "Place order with obligation to pay");

    await page.getByRole("link", { name: "Back to the shop" }).click();
    await expect(page.getByRole("heading", { name: "It is not paid yet" })).toBeVisible();
    await open(page, "/cart");
    await follow(page, "Pay or change it");
    await follow(page, "Pay €28.90");
    await press(page, "Pay 2890");
    await expect(page.getByText("Thank you. Your order is paid.")).toBeVisible();
    expect(page.url()).not.toContain("key=");

    const [id, merchant] = [orderId(page), await newShopper({ ...PHONE, javaScriptEnabled })];
    await merchant.goto(`/admin?token=${encodeURIComponent(TOKEN)}`);
    await open(merchant, `/admin/order?id=${id}`);
    await merchant.locator("summary", { hasText: "Refund" }).click();
    await merchant.getByLabel("Put everything back in stock").check();
    await press(merchant, "Yes, refund it");
    await expect.poll(() => stripe.kept()).toBe(0);
    await expect(async () => {
      if (!javaScriptEnabled) await page.reload();
      await expect(page.getByText("€28.90 was refunded.")).toBeVisible({ timeout: 1000 });
    }).toPass();
    expect(await shop.api("product?handle=bowl")).toMatchObject({ variants: [{ available: 3 }] });

    await follow(page, "Invoice INV-1");
    for (const text of [
      "Clay & Co",
      "Tax number: DE123456789",
      "10115 Berlin\nGermany",
      "19%€24.29€4.61€28.90",
    ]) {
      await expect(page.locator(".paper")).toContainText(text);
    }
    if (javaScriptEnabled) await expectAccessible(page);
    await page.goBack();
    await follow(page, "Credit note CN-1");
    await expect(page.locator(".paper")).toContainText(
      /Refund of invoice INV-1.*19%€24.29€4.61€28.90/,
    );
  });

  test(`claim to paid, coming back in another browser, ${how}`, async ({
    shop,
    stripe,
    newShopper,
    expectedErrors,
  }) => {
    expectedErrors.push(/422/);
    const sale = await shop.openSale({ variant: await openPottery(shop), price: 2000 });
    const page = await newShopper({ ...PHONE, javaScriptEnabled });
    await open(page, `/sales/${sale}`);
    await press(page, "Claim now");
    await expect(page.getByLabel("Pay later")).toHaveCount(0);
    await fillAddress(page);
    await page.getByLabel("Country").selectOption("US");
    await press(page, "Confirm order with obligation to pay");
    await expect(page.locator("#region-error")).toHaveText("State or province is required.");
    await expect(page.getByLabel("Street address")).toHaveValue("Quay 1");
    await page.getByLabel("State or province").fill("NY");
    await expect(page.locator(".total:visible")).toContainText("€45.00");
    await press(page, "Confirm order with obligation to pay");
    await expect(page.getByRole("button", { name: "Pay 4500" })).toBeVisible();

    const other = await newShopper({ ...PHONE, javaScriptEnabled });
    await other.goto(page.url());
    await press(other, "Pay 4500");
    await expect(other.getByText("Thank you. Your order is paid.")).toBeVisible();
    await follow(other, "Invoice INV-1");
    await expect(other.locator(".paper")).toContainText("Tax-free export");
    expect(stripe.kept()).toBe(4500);
  });

  test(`a fee or a country that has changed is never charged unseen, ${how}`, async ({
    shop,
    stripe,
    newShopper,
    expectedErrors,
  }) => {
    expectedErrors.push(/409/);
    await openPottery(shop);
    const page = await newShopper({ ...PHONE, javaScriptEnabled });
    await open(page, "/p/bowl");
    await press(page, "Add to cart");
    await expect(page.locator(".badge")).toHaveText("1");
    await open(page, "/checkout");
    await fillAddress(page);
    await page.getByLabel("Country").selectOption("FR");
    if (!javaScriptEnabled) {
      await press(page, "Place order");
      await expect(page.locator("#country-error")).toContainText(
        "Check the total for this country",
      );
    }
    await expect(page.locator(".total:visible")).toContainText("€36.00");
    await shop.api("admin/settings", { prices_include_tax: "false" });
    await press(page, "Place order");
    await expect(page.getByText("A price has changed")).toBeVisible();
    await expect(page.locator(".total:visible")).toContainText("€42.84");
    expect(stripe.sessions).toEqual([]);
    await press(page, "Place order");
    await expect(page.getByRole("button", { name: "Pay 4284" })).toBeVisible();
  });

  test(`a buyer withdraws without an account, ${how}`, async ({
    shop,
    page,
    newShopper,
    expectedErrors,
  }) => {
    expectedErrors.push(/404/);
    await openPottery(shop);
    await addToCart(page, "bowl");
    await visit(page, "/checkout");
    await fillAddress(page);
    await page.getByLabel("Pay later").check();
    await press(page, "Place order");
    await expect(page.locator("main").getByText("Withdraw from contract here")).toBeVisible();

    const other = await newShopper({ ...PHONE, javaScriptEnabled });
    await open(other, "/");
    await other
      .locator("footer")
      .getByRole("link", { name: "Withdraw from contract here" })
      .click();
    await other.getByLabel("Order number").fill("No. 1");
    await other.getByLabel("Name").fill("Ada");
    await other.getByLabel("Email").fill("eve@example.com");
    await press(other, "Confirm withdrawal");
    await expect(other.locator("#number-error")).toContainText("No order has that number");
    await other.getByLabel("Email").fill("Ada@Example.com");
    await press(other, "Confirm withdrawal");
    await expect(other.getByText("Your withdrawal from order no. 1 was received")).toBeVisible();
    await expect(page.getByText("The shop has received your withdrawal")).toBeVisible();

    await signInAsMerchant(page);
    await expect(page.locator(".alert")).toContainText("The buyer has withdrawn");
    await follow(page, "Order no. 1");
    await expect(page.locator(".withdrawal")).toContainText("Ada@example.com");
  });
}

test("Back from the payment page finds the hold, which turns paid without a reload", async ({
  shop,
  stripe,
  page,
}) => {
  stripe.webhookUrl = webhookOf(shop);
  await openPottery(shop);
  await register(page, "Ada");
  await addToCart(page, "bowl");
  await visit(page, "/checkout");
  await fillAddress(page);
  await press(page, "Place order");
  await expect(page.getByRole("heading", { name: "Stand-in" })).toBeVisible();
  await page.goBack();
  await press(page, "Put it back in the cart");
  await expect(page.locator("output")).toHaveText("1");

  await follow(page, "Check out");
  await expect(page.getByLabel("Street address")).toHaveValue("Quay 1");
  await press(page, "Place order");
  await expect(page.getByRole("heading", { name: "Stand-in" })).toBeVisible();
  const payUrl = page.url();
  await page.goBack();
  await expect(page.locator(".hydrated")).toBeAttached();
  await stripe.pay(payUrl);
  await expect(page.getByText("Thank you. Your order is paid.")).toBeVisible();
  expect(stripe.sessions.map(({ status }) => status)).toEqual(["expired", "complete"]);

  await visit(page, "/account/delete");
  await expect(page.getByText("an invoice keeps your name and address")).toBeVisible();
});

test("the merchant sets up zones and tax, and sees that the key works", async ({
  shop,
  newShopper,
  expectedErrors,
}) => {
  expectedErrors.push(/422/);
  await shop.api("admin/settings", { name: "Clay & Co" });
  const page = await newShopper(PHONE);
  await signInAsMerchant(page);
  await follow(page, "Settings");
  await expect(page.locator(".gateway")).toContainText(
    /The Stripe key works.*test key.*No webhook has come yet/,
  );
  await follow(page, "Money");
  await follow(page, "Add a zone");
  await page.getByLabel("Name of the zone").fill("Alps");
  await page.getByLabel("Countries").fill("Austria, Swizerland");
  await page.getByLabel("Delivery fee").fill("9,50");
  await page.getByLabel("Standard rate").fill("8,1 %");
  await press(page, "Save");
  await expect(page.locator("#countries-error")).toContainText("“Swizerland” is not a country");
  await page.getByLabel("Countries").fill("Austria, ch");
  await press(page, "Save");
  await expect(page.locator("tbody")).toHaveText("AlpsAustria, Switzerland€9.508.1%");
  await page.getByLabel("Small business").selectOption("true");
  await press(page, "Save");
  await expect(page.getByText("Saved.")).toBeVisible();
  await expectAccessible(page);
  expect(await shop.api("admin/settings", {})).toMatchObject({
    tax_exempt: true,
    prices_include_tax: true,
  });

  await follow(page, "Alps");
  await confirm(page, "Remove this zone", "Yes, remove it");
  await expect(page.getByText("Without zones, the shop")).toBeVisible();
});

withoutStripe.describe("a demo", () => {
  withoutStripe.use({ flags: "--demo --no-crowd" });

  withoutStripe(
    "has a plainly marked pretend page, until it is the merchant's own",
    async ({ shop, page }) => {
      await shop.stock("bowl");
      await addToCart(page, "bowl");
      await visit(page, "/checkout");
      await page.getByLabel("Name", { exact: true }).fill("Ada");
      await page.getByLabel("Pay now").check();
      await press(page, "Place order");
      await expect(page.getByText("No money moves here")).toBeVisible();
      await press(page, "Pretend to pay $3.00");
      await expect(page.getByText("Thank you. Your order is paid.")).toBeVisible();
      await shop.api("admin/order/change", { id: orderId(page), action: "cancel" });
      await expect(page.getByText("$3.00 was refunded.")).toBeVisible();

      await shop.api("admin/settings", { name: "Clay & Co" });
      await addToCart(page, "bowl");
      await visit(page, "/checkout");
      await expect(page.getByLabel("Pay now")).toHaveCount(0);
    },
  );
});
