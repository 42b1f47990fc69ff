import { readFileSync } from "node:fs";
import type { Page, Route } from "@playwright/test";
import { TOKEN } from "./support/shop.ts";
import {
  addToCart,
  buy,
  confirm,
  expect,
  follow,
  PASSWORD,
  placeOrder,
  press,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

const SHOPIFY = `Handle,Title,Body (HTML),Option1 Value,Variant Price,Variant Inventory Qty
tea,Green tea,<p>First <b>flush</b></p><script>alert(1)</script>,Default Title,12.50,30
pot,Pot,,Default Title,soon,5
`;

async function chooseFile(page: Page, text: string): Promise<void> {
  const file = { name: "export.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  await page.getByLabel("File", { exact: true }).setInputFiles(file);
}

async function uploadPicture(page: Page): Promise<void> {
  const file = { name: "photo.png", mimeType: "image/png", buffer: await page.screenshot() };
  await page.getByLabel("Upload a picture").setInputFiles(file);
  await expect(page.locator(".pictures img")).toHaveJSProperty("naturalWidth", 400);
}

test("from an empty shop, through an import and a sale, to the order in the report", async ({
  page,
  shop,
  newShopper,
}) => {
  shop.skipTo("2099-03-01T09:20:00+08:00");
  await shop.noticeClock();
  await signInAsMerchant(page);
  await expect(page).toHaveURL("/admin");
  await page.getByLabel("Shop name").fill("Leaf & Pot");
  await page.getByLabel("Currency").fill("eur");
  await page.getByLabel("Time zone").selectOption("Asia/Shanghai");
  await page.getByLabel("Orders are for").selectOption("Delivery");
  await page.getByLabel("Delivery fee").fill("2,50");
  await page.getByLabel("How to pay").fill("By transfer to DE00 1234");
  await uploadPicture(page);
  await press(page, "Save and add products");

  await expect(page).toHaveTitle("Import · Leaf & Pot");
  await expect(page.locator(".hydrated")).toBeAttached();
  await chooseFile(page, SHOPIFY);
  await expect(page.getByText("Line 3, column “Variant Price”: “soon”")).toBeVisible();
  await expect(page.getByRole("button", { name: "Import" })).toBeDisabled();
  await page.getByLabel("Skip bad rows").check();
  await expect(page.getByText("Ready to import.")).toBeVisible();
  await press(page, "Import");
  await follow(page, "See the products");

  await follow(page, "Schedule");
  await expect(page.getByLabel("Opens")).toHaveValue("2099-03-01T10:00");
  await page.getByLabel("Units in the sale").fill("10");
  await page.getByLabel("Sale price").fill("8");
  await press(page, "Schedule the sale");
  await expect(page.getByRole("timer")).toHaveText(/^39:/);

  const shopper = await newShopper();
  const wasm: string[] = [];
  shopper.on("request", (request) => wasm.push(request.url()));
  await visit(shopper, "/p/tea");
  await expect(shopper.locator(".description b")).toHaveText("flush");
  await shopper.locator(".sale-link").click();
  shop.skipTo("2099-03-01T10:00:00+08:00");
  await press(shopper, "Claim now");
  await shopper.getByLabel("Phone").fill("555 0100");
  await shopper.getByLabel("Address").fill("1 Quay Street");
  await placeOrder(shopper, "Confirm order");
  await expect(shopper.locator(".total")).toContainText("€10.50");
  await expect(shopper.getByText("By transfer to DE00 1234")).toBeVisible();
  await expect(shopper.getByAltText("payment code")).toHaveJSProperty("naturalWidth", 1280);
  expect(wasm.filter((url) => url.includes("admin"))).toEqual([]);

  await expect(page.getByRole("row", { name: /Order no. 1.*Ada.*Placed/ })).toBeVisible();
  const downloading = page.waitForEvent("download");
  await follow(page, "Export CSV");
  expect(readFileSync(await (await downloading).path(), "utf8")).toContain("1 Quay Street");
  await follow(page, "Dashboard");
  await expect(page.locator("figure", { hasText: "Goods ordered" })).toContainText("€8.00");
  await expect(page.getByRole("row", { name: "Green tea 1 €8.00" })).toBeVisible();
  await expect(page.getByText("The books balance.")).toBeVisible();
  await expect(page.getByText("The ledger is up to date.")).toBeVisible();
});

test("a table with headings of its own is mapped, and past sales reach the report", async ({
  page,
  shop,
}) => {
  await shop.api("admin/settings", { name: "Shop" });
  await signInAsMerchant(page);
  await visit(page, "/admin/import");
  await chooseFile(page, "What;Ask\nTea;3,50\n");
  await expect(page.getByText("No column was found for title.")).toBeVisible();
  await page.getByLabel("Title", { exact: true }).selectOption("What");
  await expect(page.getByText("No column was found for price.")).toBeVisible();
  await page.getByLabel("Price", { exact: true }).selectOption("Ask");
  await expect(page.getByRole("row", { name: "Tea $3.50 0" })).toBeVisible();
  await press(page, "Import");
  await expect(page.getByText("Imported.")).toBeVisible();

  await page.getByLabel("What it holds").selectOption("Past sales");
  await chooseFile(page, "order,code,quantity,date,price\n1,tea,4,03/02/2020,3.50\n");
  await expect(page.getByText("could be either way round")).toContainText("See “Dates”");
  await expect(page.locator("main")).not.toContainText("--");
  await page.getByLabel("Dates").selectOption("Day first");
  await expect(page.getByRole("row", { name: /2020-02-03/ })).toBeVisible();
  await press(page, "Import");
  await follow(page, "See the report");
  await expect(page.getByRole("row", { name: "Tea 4 $14.00" })).toBeVisible();
});

test("a late preview of the last file gives the next one no columns", async ({ page, shop }) => {
  await signInAsMerchant(page);
  await visit(page, "/admin/import");
  const held = new Promise<Route>((hold) =>
    page.route("**/api/admin/import?*", hold, { times: 1 }),
  );
  await chooseFile(page, "What;Ask\nTea;3,50\n");
  const call = await held;
  const response = await shop.forward(call);
  // A busy phone, whose next frame comes after the reply.
  await page.evaluate(() => {
    window.requestAnimationFrame = (draw) => window.setTimeout(draw, 1000);
  });
  await chooseFile(page, "title,price,stock\nPot,9,2\n");
  await call.fulfill({ response });
  await expect(page.getByRole("row", { name: "Pot $9.00 2" })).toBeVisible();
});

test("saving a product never restores what was sold meanwhile", async ({
  page,
  newShopper,
  expectedErrors,
}) => {
  expectedErrors.push(/422|404/);
  await signInAsMerchant(page);
  await visit(page, "/admin/product");
  const variant = (number: number) => page.getByRole("group", { name: `Variant ${number}` });
  await page.getByLabel("Title", { exact: true }).fill("Heavy Tee");
  await uploadPicture(page);
  for (const _ of [2, 3]) await press(page, "Add a variant");
  await variant(1).getByLabel("Option", { exact: true }).fill("S");
  await variant(1).getByLabel("Price").fill("20");
  await variant(1).getByLabel("Opening stock").fill("5");
  await variant(3).getByLabel("Opening stock").fill("7");
  await press(page, "Save");
  await expect(variant(3)).toContainText("Option is required.");
  await variant(3).getByLabel("Option", { exact: true }).fill("L");
  await press(page, "Save");
  await expect(variant(2)).toContainText("7 in stock");

  const shopper = await newShopper();
  await buy(shopper, "heavy-tee", 2);
  await variant(1).getByLabel("Price").fill("22.5");
  await press(page, "Save");
  await expect(variant(1)).toContainText("3 in stock");
  await page.getByLabel("Change", { exact: true }).fill("-1");
  await page.getByLabel("Reason").fill("torn");
  await press(page, "Adjust stock");
  await expect(variant(1)).toContainText("2 in stock");
  await expect(page.getByLabel("Change", { exact: true })).toBeEmpty();
  await visit(shopper, "/p/heavy-tee");
  await expect(shopper.locator(".offer")).toHaveText("$22.502 in stock");

  await page.getByLabel("Status").selectOption("Archived");
  await press(page, "Save");
  await expect(page.getByRole("link", { name: "See in the shop" })).toBeHidden();
  expect((await shopper.reload())?.status()).toBe(404);
});

test("orders are found, paid, packed, sent and cancelled, and the shopper sees it", async ({
  page,
  shop,
  newShopper,
}) => {
  await shop.stock("tea");
  await shop.stock("pot", { stock: 1 });
  const shopper = await newShopper();
  await buy(shopper, "pot");
  const pot = shopper.url();
  await buy(shopper, "tea");
  await signInAsMerchant(page);
  await follow(page, "Orders");
  await page.getByLabel("Choose all").check();
  await press(page, "Mark paid");
  await expect(page.getByText("Orders changed: 2.")).toBeVisible();
  await expect(shopper.locator(".facts")).toContainText("Paid");
  await expect(shopper.getByText("Cancel order")).toBeHidden();

  await expect(page.getByRole("row", { name: /Placed Paid/ })).toHaveCount(2);
  await page.getByLabel("Choose all").check();
  await follow(page, "Packing slips");
  await expect(page.locator(".slip")).toHaveText([/tea/, /pot/]);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("navigation")).toHaveCount(0);
  await page.emulateMedia({ media: "screen" });

  await visit(page, "/admin/orders");
  await page.getByRole("searchbox").fill("TEA");
  await press(page, "Search");
  await expect(page.getByRole("link", { name: /Order no/ })).toHaveText(["Order no. 2"]);
  await follow(page, "Order no. 2");
  await page.getByLabel("Tracking number").fill("RR 123 DE");
  await confirm(page, "Fulfil", "Yes, fulfil it");
  await expect(page.locator("h1 + .actions")).toContainText("Fulfilled");
  await expect(shopper.locator(".facts")).toContainText("RR 123 DE");

  await visit(page, "/admin/orders?filter=unfulfilled");
  await follow(page, "Order no. 1");
  await page.getByText("Cancel order").click();
  await press(page, "Yes, cancel it");
  await expect(page.locator("h1 + .actions")).toContainText("Cancelled");
  await visit(shopper, pot);
  await expect(shopper.getByText("The shop cancelled this order.")).toBeVisible();
  await addToCart(shopper, "pot");
});

test("a sale is paused, resumed and closed, with invitations to hand out", async ({
  page,
  shop,
  newShopper,
}) => {
  const sale = await shop.openSale({ entry: "invitation" });
  await signInAsMerchant(page);
  await follow(page, "Sales");
  await follow(page, "drop");
  await press(page, "Make invitations");
  await expect(page.getByText("0 of 20 used.")).toBeVisible();
  const [link = ""] = (await page.getByLabel("Unused invitations").inputValue()).split("\n");
  expect(link).toContain(`/sales/${sale}?code=`);
  const shopper = await newShopper();
  await visit(shopper, link);

  await press(page, "Pause");
  await expect(shopper.getByRole("button", { name: "Paused" })).toBeDisabled();
  await press(page, "Resume");
  await press(shopper, "Claim now");
  await expect(page.locator("li.held")).toHaveText("1 held");
  await page.getByText("Close early").click();
  await press(page, "Close it now");
  await expect(page.locator("li.available")).toHaveText("0 available");
  await placeOrder(shopper, "Confirm order");
});

test("the merchant hands over a reset link, and signs out", async ({
  page,
  shop,
  newShopper,
  expectedErrors,
}) => {
  expectedErrors.push(/401/);
  await shop.api("account/register", { name: "Ada", password: PASSWORD });
  await signInAsMerchant(page);
  await visit(page, "/admin/shoppers?q=ada");
  await press(page, "Make a reset link");
  const ada = await newShopper();
  await visit(ada, await page.locator(".hash code").innerText());
  await ada.getByLabel("New password").fill("battery staple");
  await press(ada, "Change password");
  await expect(ada.getByText("Signed in as Ada")).toBeVisible();
  await expect(async () => {
    await visit(page, "/admin/shoppers");
    await expect(page.getByRole("row", { name: /Ada \d{4}-/ })).toBeVisible({ timeout: 500 });
  }).toPass();

  await press(page, "Sign out");
  await expect(page).toHaveURL("/");
  await visit(page, "/admin/orders");
  await page.getByLabel("Admin token").fill("a guess");
  await press(page, "Sign in");
  await expect(page.getByText("This needs the right admin token.")).toBeVisible();

  const addresses: string[] = [];
  page.on("request", (request) => addresses.push(decodeURIComponent(request.url())));
  await page.getByLabel("Admin token").fill(TOKEN);
  await press(page, "Sign in");
  await expect(page.getByRole("navigation", { name: "Admin" })).toBeVisible();
  expect(addresses.filter((address) => address.includes("token="))).toEqual([]);
});
