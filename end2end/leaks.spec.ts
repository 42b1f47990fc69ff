import { expect, press, signInAsMerchant, test, visit } from "./support/test.ts";

test("a quantity and a size stay with the product that they were chosen for", async ({
  page,
  shop,
}) => {
  await shop.stock("cap", { option: "Red", option_2: "Blue", stock_2: 3 });
  await shop.stock("tee", { option: "S", option_2: "L", stock_2: 3 });
  await visit(page, "/p/cap");
  await visit(page, "/p/tee");
  await page.getByLabel("L", { exact: true }).check();
  await page.getByLabel("Quantity").fill("3");

  await page.locator(".recent").getByRole("link", { name: /cap/ }).click();
  await expect(page.getByLabel("Red")).toBeChecked();
  await expect(page.getByLabel("Quantity")).toHaveValue("1");
  await press(page, "Add to cart");
  await page.getByRole("link", { name: "Cart 1" }).click();
  await expect(page.locator(".line")).toContainText("Red");
});

test("saving one form of the Rewards page leaves the others as they were", async ({
  page,
  shop,
}) => {
  for (let number = 1; number <= 30; number++)
    await shop.stock(`item${number}`, { sku: `SKU${number}X` });
  await signInAsMerchant(page);
  await visit(page, "/admin/rewards");
  await page.locator("#entry").selectOption("anyone");
  await page.getByLabel("Greeting").fill("Good luck");
  await page.locator("#count_2").fill("4");
  await page.getByLabel("Find by title or SKU").first().fill("sku1x");
  await expect(page.locator("#variant_2 option")).toHaveText(["item1"]);
  await page.keyboard.press("Enter");

  await page.getByLabel("Credit for each check-in").fill("2");
  await press(page, "Save");
  await expect(page.getByLabel("Credit for each check-in")).toHaveAttribute("value", "2.00");

  await expect(page.locator("#entry")).toHaveValue("anyone");
  await expect(page.locator("#pool_entry")).toHaveValue("account");
  await expect(page.getByLabel("Greeting")).toHaveValue("Good luck");
  await press(page, "Start the prize draw");
  await expect(page.locator(".odds tbody tr")).toHaveText([/^item1\s*4 \/ 4/]);
});
