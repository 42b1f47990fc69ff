import {
  addToCart,
  buy,
  expect,
  expectAccessible,
  follow,
  press,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

test.use({ flags: "--timezone Europe/Berlin" });

test("the boards and the dashboard show a past day, and step to the next", async ({
  page,
  shop,
}) => {
  shop.skipTo("2099-03-01T12:00:00+01:00");
  await shop.noticeClock();
  await shop.stock("tea");
  await buy(page, "tea", 2);
  shop.skipSeconds(2 * 24 * 3600);
  await shop.noticeClock();
  await signInAsMerchant(page);

  for (const [path, sold, none] of [
    ["/boards", "2 sold", "Nothing on that day."],
    ["/admin", "$6.00", "$0.00"],
  ] as const) {
    await visit(page, path);
    await page.getByLabel("Day", { exact: true }).fill("2099-03-01");
    await press(page, "Show");
    await expect(page).toHaveURL(/2099-03-01/);
    await expect(page.getByText(sold).first()).toBeVisible();
    await follow(page, "Day after");
    await expect(page.getByLabel("Day", { exact: true })).toHaveValue("2099-03-02");
    await expect(page.locator("main")).toContainText(none);
    await expect(page.locator("main")).not.toContainText(sold);
  }
});

test("a sale names its time zone, and gives the shopper's own times", async ({
  shop,
  newShopper,
}) => {
  const [opens_at, closes_at] = [
    Date.parse("2099-03-01T10:00+01:00"),
    Date.parse("2099-03-01T12:00+01:00"),
  ];
  const page = await newShopper({ timezoneId: "Asia/Tokyo" });
  await visit(page, `/sales/${await shop.openSale({ opens_at, closes_at })}`);
  await expect(page.locator(".rules li").first()).toHaveText(
    "Open from 2099-03-01 10:00 to 2099-03-01 12:00, Europe/Berlin time. Where you are, that is 2099-03-01 18:00 to 2099-03-01 20:00.",
  );
});

test("a phone shows stock and prices, a long nickname and a full cart", async ({
  shop,
  newShopper,
}) => {
  const page = await newShopper({ viewport: { width: 320, height: 640 }, reducedMotion: "reduce" });
  const variant = await shop.stock("tea", {
    title: "A very long title for a tea",
    price: 123_456_789,
    stock: 4321,
  });
  await visit(page, "/orders");
  await page.getByLabel("Nickname").fill("W".repeat(30));
  await press(page, "Save");
  await addToCart(page, "tea", 999);
  await press(page, "Like 0");
  await expect(page.locator(".badge")).toHaveText("99+");
  const sale = `/sales/${await shop.openSale({ variant })}`;
  for (const [path, button] of [
    [sale, "Claim now"],
    ["/checkin", "Check in"],
  ] as const) {
    await visit(page, path);
    await Promise.all([page.waitForResponse(/api/), press(page, button)]);
  }
  await signInAsMerchant(page);
  for (const path of [
    "/p/tea",
    "/likes/tea",
    sale,
    "/checkin",
    "/admin/shoppers",
    "/admin/products",
  ]) {
    await visit(page, path);
    await expectAccessible(page);
  }
  for (const text of ["$1,234,567.89", "4319"]) {
    await page.getByText(text).scrollIntoViewIfNeeded();
    await expect(page.getByText(text)).toBeInViewport({ ratio: 1 });
  }
  expect(
    await page.locator(".table").evaluate((table) => table.scrollWidth - table.clientWidth),
  ).toBe(0);
});

test("a right-to-left option keeps its price after it", async ({ page, shop }) => {
  await shop.stock("tee", { option: "كبير", option_2: "صغير", price_2: 400 });
  await visit(page, "/p/tee");
  const leftEdges = await page
    .locator(".chip span")
    .first()
    .evaluate(({ firstChild }) => {
      const text = firstChild as Text;
      return ["ك", "$", "3"].map((sign) => {
        const range = new Range();
        range.setStart(text, text.data.indexOf(sign));
        range.setEnd(text, text.data.indexOf(sign) + 1);
        return range.getBoundingClientRect().x;
      });
    });
  expect(leftEdges).toEqual(leftEdges.toSorted((a, b) => a - b));
});

test("the filters open in a browser that lacks :has()", async ({ shop, newShopper }) => {
  await shop.stock("tea", { tags: "green" });
  const page = await newShopper({ viewport: { width: 360, height: 740 } });
  await page.route("**/*.css", async (route) => {
    const sheet = await (await shop.forward(route)).text();
    await route.fulfill({ contentType: "text/css", body: sheet.replaceAll(":has(", ":unknown(") });
  });
  await visit(page, "/products");
  await page.getByText("Filters").click();
  await expect(page.getByLabel("Lowest price")).toBeVisible();
});
