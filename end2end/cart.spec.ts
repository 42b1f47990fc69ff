import { addToCart, expect, placeOrder, press, test, visit } from "./support/test.ts";

test("a shopper browses, orders for delivery, and opens the order elsewhere", async ({
  page,
  shop,
  newShopper,
}) => {
  await shop.stock("shirt", { option: "Small", option_2: "Large", price_2: 450, stock_2: 3 });
  await shop.api("admin/settings", { delivery_fee: 200 });
  await visit(page, "/");
  await page.getByRole("link", { name: "Products", exact: true }).click();
  await page.getByRole("link", { name: /shirt/ }).click();
  await page.getByLabel("Large").check();
  await expect(page.getByText("3 in stock")).toBeVisible();
  await press(page, "Add to cart");
  await page.getByRole("link", { name: "Cart 1" }).click();
  await page.getByRole("link", { name: "Check out" }).click();

  await expect(page.getByLabel("Address")).toBeHidden();
  await page.getByLabel("Delivery").check();
  await page.getByLabel("Phone").fill("555 0100");
  await page.getByLabel("Address").fill("1 Quay Street");
  await expect(page.locator(".total:visible")).toContainText("$6.50");
  await placeOrder(page);
  await expect(page.locator(".total")).toContainText("$6.50");
  await expect(page.locator(".badge")).toBeHidden();

  const friend = await newShopper();
  await visit(friend, await page.locator(".secret a").innerText());
  await expect(friend.getByText("1 Quay Street")).toBeVisible();
  await expect(friend.getByText("Cancel order")).toBeHidden();

  await page.getByText("Cancel order").click();
  await press(page, "Yes, cancel it");
  await expect(page.getByText("This order was cancelled.")).toBeVisible();
});

test("49 fast clicks on + add 49, also when replies are lost", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED.*cart\/add/);
  await shop.stock("tea");
  await addToCart(page, "tea");
  await visit(page, "/cart");
  let requests = 0;
  await page.route("**/api/cart/add", async (route) => {
    const response = await shop.forward(route);
    await (requests++ % 3 === 0 ? route.abort() : route.fulfill({ response }));
  });

  await page.getByLabel("One more").click({ clickCount: 49 });

  await expect(page.locator("output")).toHaveText("50");
  const stored = async () => (await (await fetch("/api/cart")).json()).lines[0].quantity;
  await expect.poll(() => page.evaluate(stored)).toBe(50);
  await page.getByRole("link", { name: "Check out" }).click();
  await placeOrder(page);
  await expect(page.getByText("50 × $3.00")).toBeVisible();
});

test("a refused change is rolled back, with the reason", async ({ page, shop, expectedErrors }) => {
  expectedErrors.push(/422/);
  await shop.stock("tea", { stock: 2000 });
  await addToCart(page, "tea", 999);
  await visit(page, "/cart");
  await page.getByLabel("One more").click();
  await expect(page.getByText("Quantity can be at most 999.")).toBeVisible();
  await expect(page.locator("output")).toHaveText("999");
});

test("one cart submitted from two tabs makes one order", async ({ page, shop }) => {
  await shop.stock("tea");
  await addToCart(page, "tea");
  const tabs = [page, await page.context().newPage()];
  for (const tab of tabs) await visit(tab, "/checkout");
  for (const tab of tabs) {
    await placeOrder(tab);
    await expect(tab.getByRole("heading", { level: 1 })).toHaveText("Order no. 1");
    await expect(tab.getByText("had already gone through")).toHaveCount(tab === page ? 0 : 1);
  }
});

test("a price that changed is shown and asked again", async ({ page, shop, expectedErrors }) => {
  expectedErrors.push(/409/);
  await shop.stock("tea");
  await addToCart(page, "tea", 2);
  await visit(page, "/checkout");
  await page.getByLabel("Name").fill("Ada");
  await shop.stock("tea", { price: 350 });

  await press(page, "Place order");

  await expect(page.getByText("A price has changed, so nothing was ordered.")).toBeVisible();
  await expect(page.locator(".total:visible")).toContainText("$7.00");
  await expect(page.getByLabel("Name")).toHaveValue("Ada");
  await placeOrder(page);
  await expect(page.locator(".total")).toContainText("$7.00");
});

test("a line that ran short is pointed out", async ({ page, shop, expectedErrors }) => {
  expectedErrors.push(/409/);
  const variant = await shop.stock("tea", { stock: 3 });
  await addToCart(page, "tea", 3);
  await visit(page, "/checkout");
  await shop.api("admin/stock", { variant, change: -1, reason: "broken" });
  await page.getByLabel("Name").fill("Ada");
  await press(page, "Place order");
  await expect(page.getByText("Something in your cart has run short")).toBeVisible();
  await expect(page.getByText("Only 2 left")).toBeVisible();
});
