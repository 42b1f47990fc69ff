import { confirm, expect, placeOrder, press, test, visit } from "./support/test.ts";

test("the button opens by itself, and everyone sees the winners in order", async ({
  page,
  shop,
  newShopper,
}) => {
  const sale = await shop.openSale({ opens_at: shop.now() + 60_000 });
  const [second, watcher] = [await newShopper(), await newShopper()];
  for (const each of [page, second, watcher]) await visit(each, `/sales/${sale}`);
  await expect(page.getByRole("button", { name: "Opens by itself" })).toBeDisabled();

  shop.skipSeconds(58);
  await press(page, "Claim now");
  await placeOrder(page, "Confirm order");
  await press(second, "Claim now");

  await expect(watcher.locator(".stock-bar li")).toHaveText(["0 available", "1 held", "1 sold"]);
  await expect(watcher.locator(".winners li")).toHaveText([/Confirmed/, /Held/]);
  await expect(watcher.getByRole("button", { name: "Join the waiting list" })).toBeEnabled();

  await confirm(second, "Release it for someone else", "Yes, release it");
  await expect(watcher.getByRole("button", { name: "Claim now" })).toBeEnabled();
});

test("a hold shows on every page, also in a reopened browser, until it lapses", async ({
  page,
  shop,
  newShopper,
}) => {
  const sale = await shop.openSale();
  await visit(page, `/sales/${sale}`);
  await press(page, "Claim now");
  await expect(page.getByText("Time left to confirm")).toBeVisible();
  const cookies = (await page.context().cookies()).filter((cookie) => cookie.expires > 0);
  await page.close();

  const reopened = await newShopper({ storageState: { cookies, origins: [] } });
  for (const path of ["/", "/products", "/cart", "/boards"]) {
    await visit(reopened, path);
    await expect(reopened.locator(".hold-banner")).toContainText("Held for you: drop");
  }
  await reopened.locator(".hold-banner").click();
  await expect(reopened.getByText("Time left to confirm")).toBeVisible();

  shop.skipSeconds(120);
  await expect(reopened.getByText("This hold was not confirmed in time")).toBeVisible();
  await reopened.getByRole("link", { name: "Back to the sale" }).click();
  await expect(reopened.locator(".stock-bar li")).toHaveText(["2 available", "0 held", "0 sold"]);
});

test("a shopper picks a variant and a quantity, and the rest goes back at the close", async ({
  page,
  shop,
}) => {
  const variant = await shop.stock("drop", { option: "S", stock: 5, option_2: "L", stock_2: 5 });
  const sale = await shop.openSale({
    variant,
    variant_2: Number(variant) + 1,
    stock_2: 3,
    limit: 2,
  });
  await visit(page, `/sales/${sale}`);
  await page.getByLabel("L", { exact: true }).check();
  await page.getByLabel("Quantity").fill("2");
  await press(page, "Claim now");
  await placeOrder(page, "Confirm order");
  await expect(page.locator(".line")).toContainText(/L.*2 × \$1\.50/);

  await visit(page, "/p/drop");
  await expect(page.locator(".stock")).toHaveText("3 in stock");
  shop.skipSeconds(3600);
  await expect(page.locator(".stock")).toHaveText("5 in stock");
});

for (const minutes of [-10, 10]) {
  test(`a browser clock ${minutes} minutes off changes no countdown`, async ({ page, shop }) => {
    const sale = await shop.openSale({ opens_at: shop.now() + 299_000 });
    await page.clock.setSystemTime(Date.now() + minutes * 60_000);
    await visit(page, `/sales/${sale}`);
    const first = await page.getByRole("timer").innerText();
    await expect(page.getByRole("timer")).not.toHaveText(first);
    await expect(page.getByRole("timer")).toHaveText(/^04:[3-5]\d$/);
    await expect(page.getByRole("button", { name: "Opens by itself" })).toBeDisabled();
  });
}
