import {
  addToCart,
  expect,
  follow,
  loseReply,
  PASSWORD,
  placeOrder,
  press,
  register,
  sendCredentials,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

test("the cart and the checkout mark prices that changed, also when they cancel out", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/409/);
  for (const handle of ["tea", "pot"]) {
    await shop.stock(handle);
    await addToCart(page, handle);
  }
  await visit(page, "/cart");
  await shop.stock("tea", { price: 350 });
  await follow(page, "Check out");
  await expect(page.locator(".line .error")).toHaveText(["The price has changed: it was $3.00."]);

  await shop.stock("tea", { price: 400 });
  await shop.stock("pot", { price: 250 });
  await page.getByLabel("Name").fill("Ada");
  await press(page, "Place order");
  await expect(page.locator(".line .error")).toHaveText([/was \$3\.50/, /was \$3\.00/]);
  await follow(page, "Change cart");
  await expect(page.locator(".controls")).toHaveCount(2);
  await expect(page.locator(".line .error")).toHaveText([/was \$3\.50/, /was \$3\.00/]);
});

test("an address that is corrected after a lost reply is told that the first stands", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED/);
  await shop.stock("tea");
  await addToCart(page, "tea");
  await visit(page, "/checkout");
  await page.getByLabel("Delivery").check();
  for (const [label, text] of Object.entries({
    Name: "Ada",
    Phone: "555 0100",
    Address: "1 Quay",
  })) {
    await page.getByLabel(label).fill(text);
  }
  await loseReply(page, shop, "checkout");
  await press(page, "Place order");
  await expect(page.getByText("The shop cannot be reached")).toBeVisible();

  await page.getByLabel("Address").fill("2 Quay");
  await press(page, "Place order");
  await expect(page.locator(".verdict")).toContainText("What you changed since was not saved.");
  await expect(page.locator(".facts")).toContainText("1 Quay");
  await expect(page.getByText("Thank you")).toBeHidden();
});

test("a gift that is changed after a lost reply says what was given", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED|409/);
  await shop.api("account/register", { name: "Ada", password: PASSWORD });
  await signInAsMerchant(page);
  await visit(page, "/admin/rewards");
  const give = async (amount: string) => {
    await page.getByLabel("Account name").fill("Ada");
    await page.getByLabel("Amount").fill(amount);
    await press(page, "Give credit");
  };
  await loseReply(page, shop, "admin/credit");
  await give("5");
  await expect(page.getByText("The shop cannot be reached")).toBeVisible();
  // Saving another form draws the page afresh.
  await press(page, "Save");
  await expect(page.getByText("Saved.")).toBeVisible();
  await page.waitForTimeout(500);

  await give("50");
  await expect(page.locator("#amount-error")).toContainText("had gone through, with Amount “5”");
  await give("50");
  await expect(page.getByText("Their wallet has $55.00.")).toBeVisible();
});

test("signing in says why it gave up a hold", async ({ page, shop, newShopper }) => {
  const [sale, guest] = [await shop.openSale(), await newShopper()];
  await register(page, "Ada");
  for (const each of [page, guest]) {
    await visit(each, `/sales/${sale}`);
    await press(each, "Claim now");
    await expect(each.getByText("Time left to confirm")).toBeVisible();
  }
  await placeOrder(page, "Confirm order");

  await visit(guest, "/account");
  await sendCredentials(guest, "Sign in");
  await expect(guest.getByText("This hold was given up when you signed in.")).toBeVisible();
});

test("adding more than there is says so at once", async ({ page, shop }) => {
  await shop.stock("tea", { stock: 5 });
  await addToCart(page, "tea", 50);
  await expect(page.locator(".notice")).toContainText(
    "You now have 50 in it, but the shop has only 5.",
  );
});

test("a ticket shows what it asks for", async ({ page, shop }) => {
  const variant = await shop.stock("drop", { option: "Small", option_2: "Large", stock_2: 5 });
  const lots = { variant, variant_2: Number(variant) + 1, stock_2: 3, limit: 2 };
  await visit(
    page,
    `/sales/${await shop.openSale({ ...lots, mode: "draw", opens_at: shop.now() + 600_000 })}`,
  );
  await page.getByLabel("Large").check();
  await page.getByLabel("Quantity").fill("2");
  await press(page, "Enter the draw");
  await expect(page.locator(".ticket")).toContainText("Large · Quantity: 2");
});
