import {
  addToCart,
  buy,
  expect,
  expectAccessible,
  press,
  register,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

test.use({ flags: "--demo --no-crowd" });

test("the browser's language is used until the switch says otherwise", async ({ newShopper }) => {
  const page = await newShopper({ locale: "zh-CN" });
  await visit(page, "/p/clay-teapot");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("釉面茶壶");
  await press(page, "English");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Glazed teapot");
  await visit(page, "/cart");
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
});

test("home has the sale, the last products viewed and the last visit", async ({ page, shop }) => {
  await visit(page, "/");
  await expect(page.getByText("this is your first visit")).toBeVisible();
  await expect(page.locator(".hero")).toContainText("Live now");
  await expect(page.locator(".sale-link")).toContainText([/One of each/, /Opens in|Draw in/]);
  await page
    .getByRole("link", { name: /^Film camera/ })
    .last()
    .click();
  await expect(page).toHaveTitle(/^Film camera/);
  await visit(page, "/p/clay-teapot");
  await page.goto("about:blank");
  await page.waitForTimeout(500);

  shop.skipSeconds(24 * 3600);
  await shop.noticeClock();

  await expect(async () => {
    await visit(page, "/");
    expect(await page.locator(".presence").innerText()).toContain("Your last visit");
  }).toPass();
  await expect(page.locator(".recent .title")).toHaveText(["Glazed teapot", "Film camera"]);
});

test("a product page asks for no code beyond what it preloads", async ({ page }) => {
  const asked = new Set<string>();
  page.on("request", (request) => asked.add(new URL(request.url()).pathname));
  await visit(page, "/p/clay-teapot");
  const links = page.locator("link[rel$=preload]");
  const preloaded = await links.evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  expect(new Set([...asked].filter((path) => /\.(js|wasm)$/.test(path)))).toEqual(
    new Set(preloaded),
  );
});

test("a page whose code is gone, as after an upgrade, is loaded whole", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/404|WebAssembly|unreachable|panicked/);
  await visit(page, "/cart");
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.getByRole("link", { name: "Boards" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Boards");
});

for (const [colorScheme, width] of [
  ["light", 360],
  ["dark", 1280],
] as const) {
  test(`every page fits ${width} px and passes axe in the ${colorScheme} theme`, async ({
    shop,
    newShopper,
  }) => {
    const page = await newShopper({
      colorScheme,
      viewport: { width, height: 740 },
      reducedMotion: "reduce",
    });
    const sale = `/sales/${await shop.openSale({ hold_seconds: 600 })}`;
    test.slow();
    await buy(page, "clay-teapot");
    await addToCart(page, "trail-runners");
    await visit(page, sale);
    await press(page, "Claim now");
    await page.waitForURL(/orders/);
    const hold = page.url();
    const draw = `/sales/${await shop.openSale({ mode: "draw", opens_at: shop.now() + 600_000 })}`;
    await visit(page, draw);
    await press(page, "Enter the draw");
    await expect(page.locator(".ticket")).toBeVisible();
    await register(page, "Ada");
    await visit(page, "/people");
    const profile = (await page.locator(".person").first().getAttribute("href")) ?? "";
    const terms = { total: 1000, count: 2, expires_at: shop.now() + 600_000 };
    const packet = `/packets/${(await shop.api<{ id: string }>("admin/packet", terms)).id}`;
    const pages = [
      "/",
      "/products",
      "/p/trail-runners",
      "/cart",
      "/checkout",
      "/orders",
      "/boards",
      "/products?all=gift&not=home&in_stock=1",
      "/checkin",
      "/prizes",
      "/wallet",
      "/likes",
      "/likes/matcha",
      "/people",
      profile,
      packet,
    ];
    await signInAsMerchant(page);
    const order = new URL(hold).pathname.split("/").at(-1);
    const admin = [
      "",
      "/products",
      "/product?handle=heavy-tee",
      "/import",
      "/sales",
      "/schedule?handle=heavy-tee",
      `/sale?sale=${sale.slice(7)}`,
      "/orders",
      `/order?id=${order}`,
      "/rewards",
      "/shoppers",
      "/settings",
    ];
    for (const path of [
      hold,
      sale,
      draw,
      "/account",
      ...pages,
      ...admin.map((each) => `/admin${each}`),
    ]) {
      await visit(page, path);
      await expectAccessible(page);
    }
  });
}
