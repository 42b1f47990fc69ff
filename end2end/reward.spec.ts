import {
  addToCart,
  expect,
  follow,
  placeOrder,
  press,
  register,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

test("the merchant sets a reward and a prize, and a shopper earns, wins and spends", async ({
  page,
  shop,
  newShopper,
}) => {
  await shop.stock("tea");
  const merchant = await newShopper();
  await signInAsMerchant(merchant);
  await visit(merchant, "/admin/rewards");
  for (const id of ["checkin_entry", "entry", "pool_entry"])
    await expect(merchant.locator(`#${id}`)).toHaveValue("account");
  await merchant.locator("#count_2").fill("2");
  await press(merchant, "Start the prize draw");
  await expect(merchant.locator(".odds")).toContainText("2 / 2");
  await expect(merchant.locator("#count_2")).toBeEmpty();
  await merchant.getByLabel("Credit for each check-in").fill("3,50");
  await press(merchant, "Save");
  await expect(merchant.getByLabel("Credit for each check-in")).toHaveAttribute("value", "3.50");

  await visit(page, "/checkin");
  await expect(page.getByText("Sign in today to earn $3.50 too.")).toBeVisible();
  await register(page, "Ada");
  await page.getByRole("link", { name: "For you" }).click();
  await press(page, "Check in");
  await expect(page.getByText("You are no. 1.")).toBeVisible();
  await expect(page.locator(".calendar .done")).toHaveAttribute("aria-current", "date");

  await follow(page, "Prizes");
  await expect(page.locator(".odds")).toContainText("100.00%");
  await page.getByRole("button", { name: "Use a ticket" }).dblclick();
  await expect(page.locator(".odds")).toContainText("1 / 2");
  await expect(page.locator(".aside")).toContainText(/Held.*Time left to confirm 6d/);
  await follow(page, "Its order");
  await placeOrder(page, "Confirm order");

  await addToCart(page, "tea");
  await visit(page, "/checkout");
  await page.getByLabel("Wallet").check();
  await placeOrder(page);
  await expect(page.getByText("Paid from the wallet")).toBeVisible();
  await page.locator("summary", { hasText: "Cancel" }).click();
  await page.locator("details button").click();
  await expect(page.getByText("Returned to the wallet")).toBeVisible();
  await visit(page, "/wallet");
  await expect(page.locator(".rows .price")).toHaveText(["+$3.00", "−$3.00", "+$3.50"]);
  await visit(merchant, "/admin");
  await expect(merchant.getByText("Credit issued: $3.50 = $3.50 in wallets")).toBeVisible();
});

test("a shopper sends a packet, and watches it go to the luckiest", async ({
  page,
  shop,
  newShopper,
  expectedErrors,
}) => {
  expectedErrors.push(/422/);
  await register(page, "Ada");
  await shop.api("admin/credit", { name: "ada", amount: 1500 });
  await visit(page, "/wallet");
  await page.getByLabel("Total").fill("9.99");
  await page.getByLabel("Number of shares").fill("2");
  await page.getByLabel("Greeting").fill("<b>Good luck</b>");
  await press(page, "Send the packet");
  await expect(page.locator("#total-error")).toHaveText("Total must be at least 10.00.");
  await page.getByLabel("Total").fill("10");
  await press(page, "Send the packet");
  await expect(page.getByText("<b>Good luck</b>")).toBeVisible();
  await expect(page.locator(".qr")).not.toHaveJSProperty("naturalWidth", 0);

  for (const javaScriptEnabled of [true, false]) {
    const friend = await newShopper({ javaScriptEnabled });
    await friend.goto(page.url());
    await press(friend, "Grab a share");
    await expect(friend.getByText("It is in your wallet")).toBeVisible();
  }
  await expect(page.getByText("Every share of this packet has been taken.")).toBeVisible();
  await expect(page.locator(".grabs li")).toHaveText([/Luckiest/, /\$/]);
});

test("liking, checking in and drawing work without JavaScript, in Chinese", async ({
  shop,
  newShopper,
}) => {
  await shop.stock("tea");
  await shop.api("admin/pool", { credit: 200, count: 3, ends_at: shop.now() + 600_000 });
  const page = await newShopper({ javaScriptEnabled: false, locale: "zh-CN" });
  for (const [path, button, shown] of [
    ["/p/tea", "喜欢 0", "喜欢 1"],
    ["/checkin", "签到", "今天已签到"],
    ["/prizes", "抽一次", "2 / 3"],
  ] as const) {
    await page.goto(path);
    await press(page, button);
    await expect(page.getByText(shown)).toBeVisible();
  }
});
