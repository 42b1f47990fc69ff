import {
  buy,
  expect,
  orderId,
  press,
  setHidden,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

test("an open order follows what the merchant does, for whoever has its link", async ({
  page,
  shop,
  newShopper,
}) => {
  await shop.stock("tea");
  await buy(page, "tea");
  const [friend, merchant, id] = [await newShopper(), await newShopper(), orderId(page)];
  await visit(friend, await page.locator(".secret a").innerText());
  await signInAsMerchant(merchant);
  await visit(merchant, `/admin/order?id=${id}`);

  for (const [action, shown] of Object.entries({ paid: "PaymentPaid", cancel: "Cancelled" })) {
    await shop.api("admin/order/change", { id, action });
    for (const each of [page, friend, merchant])
      await expect(each.locator("main")).toContainText(shown);
  }

  await visit(merchant, `/admin/slips?id=${id}`);
  await expect(merchant.getByText("Order no. 1 has no slip")).toBeVisible();
  await expect(merchant.locator(".slip")).toHaveCount(0);
});

test("check-in opens again at midnight, and a prize draw ends", async ({ page, shop }) => {
  shop.skipTo("2099-03-01T23:00:00Z");
  await shop.noticeClock();
  const { id } = await shop.api<{ id: string }>("admin/pool", {
    count: 3,
    ends_at: shop.now() + 36_000_000,
  });
  await visit(page, "/checkin");
  await press(page, "Check in");
  await expect(page.getByRole("button", { name: "Done for today" })).toBeDisabled();

  shop.skipSeconds(3600);
  await expect(page.getByRole("button", { name: "Check in" })).toBeEnabled();

  await visit(page, "/prizes");
  await shop.api("admin/pool/end", { pool: id });
  await expect(page.getByText("This prize draw has ended.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Use a ticket" })).toBeDisabled();
});

test("a page is read again on return to its tab, and stays if the shop is away", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED/);
  await shop.stock("tea");
  await visit(page, "/products");
  await setHidden(page, true);
  await shop.stock("tea", { price: 450 });
  await setHidden(page, false);
  await expect(page.locator(".card")).toContainText("$4.50");

  await page.route("**/api/page/**", (route) => route.abort());
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request.url().includes("/api/")),
    setHidden(page, false),
  ]);
  await page.waitForTimeout(300);
  await expect(page.locator(".card")).toContainText("$4.50");
});

test("a product's page and its sale's follow its prices, and its being archived", async ({
  page,
  shop,
  newShopper,
}) => {
  const sizes = { option: "S", option_2: "L", price_2: 400, stock_2: 3 };
  const [variant, watcher] = [await shop.stock("tee", sizes), await newShopper()];
  await visit(watcher, `/sales/${await shop.openSale({ variant })}`);
  await visit(page, "/p/tee");

  await shop.stock("tee", { ...sizes, price_2: 900 });
  await expect(page.locator(".chip")).toHaveText(["S · $3.00", "L · $9.00"]);

  await shop.stock("tee", { ...sizes, status: "archived" });
  await expect(page.getByText("This is no longer on sale.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Add to cart" })).toBeDisabled();
  await expect(watcher.getByRole("button", { name: "No longer on sale" })).toBeDisabled();
  await visit(page, "/");
  await expect(page.locator(".hero")).toHaveCount(0);
});

test("a draw that is called off says so, and has nothing to check", async ({ page, shop }) => {
  const sale = await shop.openSale({ mode: "draw", opens_at: shop.now() + 600_000 });
  await visit(page, `/sales/${sale}`);
  await press(page, "Enter the draw");
  await expect(page.getByText("You are in the draw.")).toBeVisible();

  await shop.api("admin/sale/control", { sale, control: "close" });
  await expect(page.getByText("The shop called this draw off")).toBeVisible();
  await expect(page.getByText("You are in the draw.")).toBeHidden();
  await expect(page.getByRole("button", { name: "Check this draw" })).toBeHidden();
});
