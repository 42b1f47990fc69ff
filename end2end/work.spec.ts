import type { Page } from "@playwright/test";
import {
  addToCart,
  buy,
  expect,
  follow,
  orderId,
  press,
  sendCredentials,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

const SIZES = { option: "S", stock: 1, option_2: "M", stock_2: 2, option_3: "L", stock_3: 3 };

function variant(page: Page, number: number) {
  return page.getByRole("group", { name: `Variant ${number}` });
}

async function save(page: Page): Promise<void> {
  await Promise.all([page.waitForResponse(/admin\/page\//), press(page, "Save")]);
  await page.waitForTimeout(300);
}

test("a product's form saves only what was edited, and refuses where both sides did", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/409/);
  await shop.stock("tea");
  await signInAsMerchant(page);
  await visit(page, "/admin/product?handle=tea");
  await page.getByLabel("Description", { exact: false }).first().fill("Sizes S<M<L, all good");
  await shop.stock("tea", { price: 900, status: "draft" });
  await save(page);
  await expect(page.getByLabel("Price")).toHaveValue("9.00");
  await expect(page.getByLabel("Status")).toHaveValue("draft");
  await expect(page.locator("#description")).toHaveValue("Sizes S<M<L, all good");

  await page.getByLabel("Price").fill("5");
  await shop.stock("tea", { price: 700, status: "published" });
  await press(page, "Save");
  await expect(page.locator("#price-error")).toContainText("Price was changed to “7.00”");
  await save(page);
  await visit(page, "/p/tea");
  await expect(page.locator(".offer")).toContainText("$5.00");
  await expect(page.locator(".description")).toHaveText("Sizes S<M<L, all good");
});

test("settings and an order that were left open undo nothing", async ({ page, shop }) => {
  await shop.api("admin/settings", { name: "Shop", payment_text: "Old bank" });
  await shop.stock("tea", { sku: "TEA-1" });
  await buy(page, "tea");
  const id = orderId(page);
  await signInAsMerchant(page);
  await visit(page, "/admin/settings");
  await page.getByLabel("Shop name").fill("Leaf");
  await shop.api("admin/settings", { payment_text: "New bank" });
  await press(page, "Save");
  await expect(page).toHaveURL("/admin");
  expect(await shop.api("admin/settings", {})).toMatchObject({
    name: "Leaf",
    payment: { text: "New bank" },
  });

  await page.route(/\/live/, (route) => route.fulfill({ json: [] }));
  await page.route(/\/live\?/, () => {});
  await visit(page, `/admin/order?id=${id}`);
  await shop.api("admin/order/change", { id, action: "track", tracking: "RR 1" });
  await save(page);
  await expect(page.locator(".facts")).toContainText("RR 1");
  await follow(page, "Packing slips");
  await expect(page.locator(".slip")).toContainText("TEA-1");
});

test("saving waits for an upload, and a picture too many is named", async ({ page, shop }) => {
  const pictures = Array.from({ length: 19 }, (_, index) => `/favicon.svg?${index}`).join("\n");
  await shop.stock("tea", { pictures });
  await signInAsMerchant(page);
  await visit(page, "/admin/product?handle=tea");
  const photo = { name: "photo.png", mimeType: "image/png", buffer: await page.screenshot() };
  const waiting = page.getByText("Uploading, and then saving…");
  await page.route("**/api/admin/picture*", (route) =>
    waiting.waitFor().then(() => route.continue()),
  );

  await page.getByLabel("Upload a picture").setInputFiles(photo);
  await save(page);
  expect((await shop.api<{ pictures: string[] }>("product?handle=tea")).pictures).toHaveLength(20);

  await page.getByLabel("Upload a picture").setInputFiles(photo);
  await expect(
    page.getByText("“photo.png” was not added. A product can have 20 pictures."),
  ).toBeVisible();
});

test("sizes are moved with their stock, and cannot trade names", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/422/);
  await shop.stock("tee", SIZES);
  await signInAsMerchant(page);
  await visit(page, "/admin/product?handle=tee");
  const option = (number: number) => variant(page, number).getByLabel("Option", { exact: true });
  await option(1).fill("M");
  await option(2).fill("S");
  await press(page, "Save");
  await expect(variant(page, 1)).toContainText("Option is the name of another variant");
  await option(1).fill("S");
  await option(2).fill("M");

  await variant(page, 3).getByRole("button", { name: "Move up" }).click();
  await variant(page, 1).getByLabel("Remove").check();
  await save(page);
  await expect(page.locator(".variant-row .stock")).toHaveText(["3 in stock", "2 in stock"]);
  await expect(option(1)).toHaveValue("L");

  await follow(page, "Products");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Products");
});

test("a half-typed checkout outlasts a change of cart and registering, but not signing out", async ({
  page,
  shop,
}) => {
  await shop.stock("tea");
  await addToCart(page, "tea");
  await visit(page, "/checkout");
  await page.getByLabel("Delivery").check();
  await page.getByLabel("Address").fill("1 Quay Street");
  await follow(page, "Change cart");
  await follow(page, "Check out");
  await expect(page.getByLabel("Address")).toHaveValue("1 Quay Street");

  await page.getByRole("link", { name: "Sign in" }).click();
  await follow(page, "No account yet? Register");
  await sendCredentials(page, "Register");
  await expect(page.getByLabel("Delivery")).toBeChecked();
  await expect(page.getByLabel("Address")).toHaveValue("1 Quay Street");

  await visit(page, "/account");
  await press(page, "Sign out");
  await expect(page.locator(".account-link")).toHaveText("Sign in");
  await addToCart(page, "tea");
  await visit(page, "/checkout");
  await expect(page.getByLabel("Address")).toHaveValue("");
});

test("signing in keeps an invitation's code", async ({ page, shop }) => {
  const sale = await shop.openSale({ entry: "invitation" });
  const { codes } = await shop.api<{ codes: [string] }>("admin/invite", { sale, count: 1 });
  await visit(page, `/sales/${sale}?code=${codes[0]}`);
  await page.getByRole("link", { name: "Sign in" }).click();
  await follow(page, "No account yet? Register");
  await sendCredentials(page, "Register");
  await expect(page.getByLabel("Invitation code")).toHaveValue(codes[0]);
});
