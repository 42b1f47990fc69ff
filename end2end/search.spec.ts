import { expect, follow, press, test, visit } from "./support/test.ts";

test.use({ flags: "--demo --no-crowd" });

for (const javaScriptEnabled of [true, false]) {
  test(`each filter gives its count, and lives in the address, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async ({
    newShopper,
  }) => {
    const page = await newShopper({ javaScriptEnabled, viewport: { width: 360, height: 740 } });
    const open = (path: string) => (javaScriptEnabled ? visit(page, path) : page.goto(path));
    const total = page.locator("main").getByRole("status");
    await open("/products");
    for (const [list, tag] of [
      ["any", "gift"],
      ["any", "tea"],
      ["not", "home"],
      ["all", "pantry"],
    ]) {
      if (!(await page.locator(".filter-choices").isVisible()))
        await page.getByText("Filters").click();
      const link = page.locator(`.tags-${list} a`, { hasText: new RegExp(`^${tag} `) });
      if (!(await link.isVisible())) await page.locator(`.tags-${list} summary`).click();
      const count = await link.locator("small").innerText();
      await link.click();
      await expect(page.locator(".chosen", { hasText: tag })).toBeVisible();
      await expect(total).toHaveText(`${count} in all`);
    }
    await expect(page).toHaveURL("/products?all=pantry&any=gift%2Ctea&not=home");
    await page.getByRole("searchbox").fill("HON");
    await press(page, "Search");
    await expect(total).toHaveText("1 in all");
    await open(page.url());
    await expect(page.locator(".card")).toHaveAttribute("href", "/p/honey");
    await press(page, "Surprise me");
    await expect(page).toHaveURL(/\/p\//);
  });
}

test("prices are typed as people type them, and Chinese needs no spaces", async ({ page }) => {
  await visit(page, "/products");
  await page.getByLabel("Lowest price").fill("57,99");
  await page.getByLabel("Highest price").fill("$129");
  await press(page, "Apply");
  await expect(page.locator(".chosen")).toHaveText(["≥ 57.99", "≤ 129.00"]);
  await expect(page.getByLabel("Lowest price")).toHaveValue("57.99");
  await follow(page, "Price: low to high");
  await expect(page.locator(".card .price").first()).toHaveText("$58.00");
  await visit(page, "/products?q=茶壶");
  await expect(page.locator(".card .title")).toHaveText(["Glazed teapot"]);
  await page.locator(".card").click();
  await expect(page.locator(".suggested h2")).toHaveText("Often bought together");
  await expect(page.locator(".suggested .card").first()).toHaveAttribute("href", "/p/matcha");
});
