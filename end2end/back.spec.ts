import {
  addToCart,
  buy,
  expect,
  follow,
  press,
  register,
  sendCredentials,
  test,
  visit,
} from "./support/test.ts";

test.use({ flags: "--demo --no-crowd" });

test("Back returns to the same place in a list", async ({ newShopper }) => {
  const page = await newShopper({ viewport: { width: 360, height: 740 } });
  await visit(page, "/products");
  const card = page.locator(".card").nth(17);
  await card.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await card.click();
  await expect(page.locator(".gallery")).toBeVisible();

  await page.goBack();
  await expect(card).toBeInViewport();
  expect(await page.evaluate(() => scrollY)).toBe(place);
});

test("after signing out, Back asks whoever comes next to sign in", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/404.*orders/);
  await register(page, "Ada");
  await buy(page, "clay-teapot");
  await page.locator(".secret a").click();
  await page.waitForTimeout(500);
  await page.getByRole("link", { name: "Account" }).click();
  await press(page, "Sign out");
  await expect(page.locator(".account-link")).toHaveText("Sign in");

  while (!page.url().includes("/orders/")) await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Sign in to see your order");
  await expect(page.locator(".facts")).toHaveCount(0);
  await follow(page, "Sign in");
  await sendCredentials(page, "Sign in");
  await expect(page.locator(".facts")).toContainText("Ada");
});

test("the focus stays in the page after a filter, and after Remove", async ({ page }) => {
  await visit(page, "/products");
  await page.locator(".tags-all a").first().press("Enter");
  await expect(page.locator(".chosen")).toBeVisible();
  await expect(page.locator("main [role=status]")).toBeFocused();

  for (const handle of ["clay-teapot", "matcha"]) await addToCart(page, handle);
  await visit(page, "/cart");
  await page.getByRole("button", { name: "Remove" }).first().press("Enter");
  await expect(page.locator(".line")).toHaveCount(1);
  await expect(page.getByRole("button", { name: "Remove" })).toBeFocused();
});

test("after an exception in the WASM, links and forms work as plain ones", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/broken|panicked|unreachable|borrow/);
  await visit(page, "/p/clay-teapot");
  await page.evaluate(() => {
    Element.prototype.remove = () => {
      throw new TypeError("broken");
    };
  });
  await page.getByRole("link", { name: "Boards" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Boards");

  await visit(page, "/p/clay-teapot");
  await page.evaluate(() => reportError(new WebAssembly.RuntimeError("unreachable")));
  await press(page, "Add to cart");
  await expect(page).toHaveURL("/cart");
  await expect(page.locator(".line")).toContainText("Glazed teapot");
});
