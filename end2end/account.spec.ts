import { readFileSync } from "node:fs";
import {
  addToCart,
  buy,
  expect,
  PASSWORD,
  placeOrder,
  press,
  sendCredentials,
  test,
  visit,
} from "./support/test.ts";

test("a sale for accounts: register, claim, and carry on in another browser", async ({
  page,
  shop,
  newShopper,
}) => {
  await shop.stock("tea");
  const sale = await shop.openSale({ entry: "account" });
  await addToCart(page, "tea", 2);
  await visit(page, `/sales/${sale}`);
  await page.getByRole("link", { name: "Sign in or register" }).click();
  await page.getByRole("link", { name: "No account yet?" }).click();
  await sendCredentials(page, "Register");
  await press(page, "Claim now");
  await expect(page.getByText("Time left to confirm")).toBeVisible();

  const laptop = await newShopper();
  await addToCart(laptop, "tea");
  await laptop.getByRole("link", { name: "Sign in" }).click();
  await sendCredentials(laptop, "Sign in", "ada");
  await expect(laptop).toHaveURL("/p/tea");
  for (const each of [page, laptop]) await expect(each.locator(".badge")).toHaveText("3");
  await laptop.locator(".hold-banner").click();
  await placeOrder(laptop, "Confirm order");
  await expect(page.getByText("Your order is placed.")).toBeVisible();

  await visit(laptop, "/account");
  await press(laptop, "Sign out on every device");
  await expect(laptop.getByRole("heading", { level: 1 })).toHaveText("Sign in");
  await visit(page, "/orders");
  await expect(page.getByText("You have not ordered anything yet.")).toBeVisible();
});

for (const javaScriptEnabled of [true, false]) {
  test(`changing the password, downloading and deleting, JavaScript ${javaScriptEnabled}`, async ({
    newShopper,
    expectedErrors,
  }) => {
    expectedErrors.push(/401/);
    const page = await newShopper({ javaScriptEnabled });
    await page.goto("/account/register?next=//other.test");
    await sendCredentials(page, "Register", "<u id=x>Ada");
    await expect(page.getByText("Signed in as <u id=x>Ada")).toBeVisible();

    await page.getByRole("link", { name: "Change password" }).click();
    await page.getByLabel("Current password").fill(PASSWORD);
    await page.getByLabel("New password").fill("battery staple");
    await press(page, "Change password");
    await expect(page.getByText("Your password has been changed.")).toBeVisible();

    const downloading = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download my data" }).click();
    const data = JSON.parse(readFileSync(await (await downloading).path(), "utf8"));
    expect(data.account.name).toBe("<u id=x>Ada");

    await page.getByRole("link", { name: "Delete my account" }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Delete my account");
    await page.getByLabel("Password").fill(PASSWORD);
    await press(page, "Delete my account");
    await expect(page.locator("#password-error")).toContainText("do not match");
    await page.getByLabel("Password").fill("battery staple");
    await press(page, "Delete my account");
    await expect(page.locator(".account-link")).toHaveText("Sign in");
  });
}

test("too many tries show a countdown, after which the next one works", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/401|429/);
  await shop.stock("tea");
  await shop.api("account/register", { name: "Ada", password: PASSWORD });
  await buy(page, "tea");
  await visit(page, "/account?next=/orders");
  await page.getByLabel("Name").fill("Ada");
  await page.getByLabel("Password").fill("a guess");
  await expect(async () => {
    await press(page, "Sign in");
    await expect(page.locator(".notice").getByRole("timer")).toBeVisible({ timeout: 200 });
  }).toPass({ intervals: [0] });

  await expect(page.getByText("You can try again now.")).toBeVisible({ timeout: 15_000 });
  await sendCredentials(page, "Sign in");
  await expect(page.getByText("Order no. 1")).toBeVisible();
});

test.describe("with room for two new visitors a minute", () => {
  test.use({ flags: "--limit-scale 0.001" });

  test("the third sees how long to wait", async ({ newShopper, expectedErrors }) => {
    expectedErrors.push(/429/);
    const [first, second, third] = [await newShopper(), await newShopper(), await newShopper()];
    for (const page of [first, second]) await visit(page, "/");
    await third.goto("/");
    const seconds = Number(await third.getByRole("timer").innerText());
    expect(seconds).toBeGreaterThan(10);
    await expect
      .poll(async () => Number(await third.getByRole("timer").innerText()))
      .toBeLessThan(seconds);
    await visit(first, "/products");
  });
});
