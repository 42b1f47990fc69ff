import { expect, placeOrder, press, test } from "./support/test.ts";

test("browsing, the cart and checkout work with JavaScript off", async ({ shop, newShopper }) => {
  await shop.stock("tea");
  const page = await newShopper({ javaScriptEnabled: false });
  await page.goto("/");
  await page.getByRole("link", { name: /tea/ }).click();
  await press(page, "Add to cart");
  await page.getByLabel("One more").click();
  await expect(page.locator("output")).toHaveText("2");
  await page.getByRole("link", { name: "Check out" }).click();

  await page.getByLabel("Name").fill("Ada");
  await page.getByLabel("Delivery").check();
  await page.getByLabel("Address").fill("1 Quay Street");
  await press(page, "Place order");
  await expect(page.locator("#phone-error")).toHaveText("Phone is required.");
  await expect(page.getByLabel("Address")).toHaveValue("1 Quay Street");

  await page.getByLabel("Phone").fill("555 0100");
  await shop.stock("tea", { price: 350 });
  await press(page, "Place order");
  await expect(page.getByText("A price has changed")).toBeVisible();
  await expect(page.locator(".total:visible")).toContainText("$7.00");
  await placeOrder(page);
});

test("a claim works with JavaScript off", async ({ shop, newShopper }) => {
  const sale = await shop.openSale({ opens_at: shop.now() + 60_000 });
  const page = await newShopper({ javaScriptEnabled: false });
  await page.goto(`/sales/${sale}`);
  await press(page, "Claim now");
  await expect(page.getByText("This sale has not opened yet.")).toBeVisible();

  shop.skipSeconds(60);
  await shop.noticeClock();
  await press(page, "Claim now");
  await placeOrder(page, "Confirm order");
});
