import { addToCart, buy, expect, placeOrder, setHidden, test, visit } from "./support/test.ts";

test("a purchase moves the board and the stock in another browser within a second", async ({
  page,
  shop,
  newShopper,
}) => {
  await shop.stock("tea", { stock: 9 });
  await shop.stock("pot");
  await buy(page, "pot");
  const [home, product] = [await newShopper(), await newShopper()];
  await visit(home, "/");
  await visit(product, "/p/tea");
  await addToCart(page, "tea", 2);
  await visit(page, "/checkout");

  await placeOrder(page);

  const promptly = expect.configure({ timeout: 1000 });
  await Promise.all([
    promptly(home.locator(".board-sales li")).toHaveText([/tea.*2 sold/, /pot.*1 sold/]),
    promptly(product.locator(".stock")).toHaveText("7 in stock"),
    promptly(product.getByText("No. 1 today, 2 sold")).toBeVisible(),
  ]);
  await expect(home.locator(".board-sales").getByLabel("down")).toBeVisible();
  await expect(home.getByText("3 people here now")).toBeVisible();
});

test.describe("in Berlin", () => {
  test.use({ flags: "--timezone Europe/Berlin" });

  test("an open board turns over at midnight, on a 25-hour day", async ({ page, shop }) => {
    await shop.stock("tea");
    shop.skipTo("2099-10-25T00:10:00+02:00");
    await shop.noticeClock();
    await buy(page, "tea");
    shop.skipTo("2099-10-25T23:30:00+01:00");
    await visit(page, "/boards");
    await expect(page.locator(".board li")).toHaveText([/1 sold/, /1 view/]);

    shop.skipTo("2099-10-25T23:59:58+01:00");

    await expect(page.locator(".board li")).toHaveCount(0);
    await page.getByRole("link", { name: "7 days" }).click();
    await expect(page.locator(".board li")).toHaveText([/1 sold/, /1 view/]);
  });
});

test("ten open tabs all work", async ({ page, shop }) => {
  await shop.stock("tea", { stock: 20 });
  const tabs = [page];
  while (tabs.length < 10) tabs.push(await page.context().newPage());
  for (const tab of tabs) await addToCart(tab, "tea");
  await buy(await page.context().newPage(), "tea");
  for (const tab of tabs) {
    await expect(tab.locator(".stock")).toHaveText("9 in stock");
    await expect(tab.locator(".badge")).toBeHidden();
  }
});

test("where the stream is blocked, the page polls", async ({ page, shop, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED.*\/live\?/);
  const sale = await shop.openSale();
  await page.route(/\/live\?/, (route) => route.abort());
  await visit(page, `/sales/${sale}`);
  for (const available of ["1 available", "0 available"]) {
    await shop.api("sale/claim", { sale });
    await expect(page.locator("li.available")).toHaveText(available);
  }
  await expect(page.getByText("Reconnecting")).toBeHidden();
});

test("a page says that it is reconnecting, and then catches up", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/);
  const sale = await shop.openSale();
  await visit(page, `/sales/${sale}`);
  await shop.stop("SIGKILL");
  await expect(page.getByText("Reconnecting")).toBeVisible();
  await shop.start();
  await shop.api("sale/claim", { sale });
  await expect(page.locator("li.available")).toHaveText("1 available");
  await expect(page.getByText("Reconnecting")).toBeHidden();
});

test("a hidden tab has no stream, and catches up when it wakes", async ({ page, shop }) => {
  const sale = await shop.openSale();
  const opened = page.waitForResponse(/\/live\?/);
  await visit(page, `/sales/${sale}`);
  await opened;
  await Promise.all([page.waitForEvent("requestfailed"), setHidden(page, true)]);
  await shop.api("sale/claim", { sale });
  await page.waitForTimeout(1000);
  await expect(page.locator("li.available")).toHaveText("2 available");
  await setHidden(page, false);
  await expect(page.locator("li.available")).toHaveText("1 available");
});
