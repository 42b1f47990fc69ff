// A maker's drop of one-off pieces, on phones.

import type { Page, Route } from "@playwright/test";
import type { Fields, Shop } from "./support/shop.ts";
import {
  expect,
  expectAccessible,
  follow,
  PHONE,
  placeOrder,
  press,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

const POTS = ["bowl", "jug", "mug", "vase"];

const piece = (page: Page, title: string) => page.locator(".piece", { hasText: title });
const button = (page: Page, title: string) => piece(page, title).locator("[name=variant]");
const places = (page: Page) =>
  page.locator(".piece").evaluateAll((all) => all.map((one) => (one as HTMLElement).offsetTop));

async function openDrop(shop: Shop, terms: Fields = {}): Promise<string> {
  const lots: Fields = {};
  for (const [index, pot] of POTS.entries()) {
    const suffix = index === 0 ? "" : `_${index + 1}`;
    lots[`variant${suffix}`] = await shop.stock(pot, {
      stock: 1,
      description: `A ${pot} of clay.`,
    });
    lots[`stock${suffix}`] = 1;
  }
  return shop.openSale({ ...lots, title: "Winter kiln", limit: 2, ...terms });
}

test("mark a piece, take two at the opening, put one back for whoever waits, and order", async ({
  shop,
  newShopper,
  expectedErrors,
}) => {
  const sale = await openDrop(shop, { opens_at: shop.now() + 600_000 });
  const [ada, bob] = [
    await newShopper({ ...PHONE, timezoneId: "Asia/Tokyo" }),
    await newShopper(PHONE),
  ];
  await visit(ada, "/products");
  await follow(ada, "vase $3.00 In a sale");
  await expect(ada.getByText(/Opens .*Asia\/Tokyo time/)).toBeVisible();
  await expect(ada.locator(".piece s")).toHaveText(["Usually$3.00"]);
  await press(ada, "Mark vase");
  await piece(ada, "jug").getByRole("link").click();
  await expect(ada.getByRole("dialog")).toContainText("A jug of clay.");
  await expectAccessible(ada);
  await press(ada, "Dismiss");
  await visit(ada, `/sales/${sale}`);
  await expect(ada.locator(".piece.first")).toContainText("vase");
  const before = await places(ada);

  shop.skipSeconds(600);
  await shop.noticeClock();
  for (const pot of ["vase", "jug"]) {
    await button(ada, pot).click();
    await expect(button(ada, pot)).toHaveText("Yours");
  }
  expect(await places(ada), "nothing has moved").toEqual(before);
  await expectAccessible(ada);
  expectedErrors.push(/403/);
  await button(ada, "mug").click();
  await expect(ada.getByText("Put one back to take another.")).toBeVisible();
  await press(ada, "Dismiss");

  await visit(bob, `/sales/${sale}`);
  await expect(piece(bob, "jug").getByText("In someone’s hands")).toBeVisible();
  await button(bob, "jug").click();
  await expect(bob.locator(".drop-bar")).toContainText("no. 1 on the waiting list");
  await press(ada, "Put back jug");
  await expect(button(bob, "jug")).toHaveText("Yours");

  await button(ada, "mug").click();
  await expect(button(ada, "mug")).toHaveText("Yours");
  await follow(ada, "Check out");
  await expect(ada.locator(".line")).toHaveCount(2);
  await placeOrder(ada, "Confirm order");
  await expect(button(bob, "vase")).toHaveText("Sold");
});

test("a drop works without JavaScript", async ({ shop, newShopper }) => {
  const [sale, page] = [
    await openDrop(shop),
    await newShopper({ ...PHONE, javaScriptEnabled: false }),
  ];
  await page.goto(`/sales/${sale}`);
  for (const pot of ["bowl", "mug"]) await button(page, pot).click();
  await press(page, "Put back bowl");
  await expect(page.locator(".piece [name=variant]")).toHaveText([
    "Take it",
    "Take it",
    "Yours",
    "Take it",
  ]);
  await follow(page, "Check out");
  await placeOrder(page, "Confirm order");
});

test("an entrant picks a piece or any, and the draw serves both", async ({
  shop,
  page,
  newShopper,
}) => {
  const [sale, easy] = [
    await openDrop(shop, { mode: "draw", opens_at: shop.now() + 600_000 }),
    await newShopper(),
  ];
  for (const each of [page, easy]) await visit(each, `/sales/${sale}`);
  await button(page, "vase").click();
  await press(easy, "Enter for any piece");
  await expect(easy.locator(".drop-bar")).toContainText("Any piece · You are in the draw.");
  shop.skipSeconds(600);
  await expect(button(page, "vase")).toHaveText("Yours");
  await expect(easy.locator(".piece.own")).toHaveCount(1);
});

test("the merchant makes a drop of a tag, edits it, and sees how each piece went", async ({
  shop,
  page,
  newShopper,
}) => {
  for (const pot of POTS)
    await shop.stock(pot, {
      stock: 1,
      tags: "winter",
      status: pot === "vase" ? "draft" : "published",
    });
  await shop.stock("apron");
  shop.skipTo("2099-03-01T12:05:00Z");
  await shop.noticeClock();
  const merchant = await newShopper(PHONE);
  await signInAsMerchant(merchant);
  await visit(merchant, "/admin/sales");
  await follow(merchant, "Schedule a drop of many products");
  await merchant.getByLabel("Choose from").selectOption("winter");
  await press(merchant, "Show these");
  await expect(merchant.locator(".piece-row")).toHaveCount(4);
  await expect(merchant.locator(".hydrated")).toBeAttached();
  await merchant.getByLabel("Title of the drop").fill("Winter kiln");
  await expectAccessible(merchant);
  await press(merchant, "Schedule the sale");
  await expect(merchant.getByRole("heading", { name: "Winter kiln" })).toBeVisible();

  await visit(page, "/sales");
  await page.getByRole("link", { name: /Winter kiln/ }).click();
  await expect(page.locator(".piece .title")).toHaveText([
    "Shown at the opening",
    "mug",
    "jug",
    "bowl",
  ]);
  await follow(merchant, "Edit or move the drop");
  await merchant.getByRole("checkbox", { name: "jug" }).uncheck();
  await press(merchant, "Save");
  await expect(page.locator(".piece")).toHaveCount(3);

  shop.skipSeconds(3600);
  await shop.noticeClock();
  await button(page, "vase").click();
  await expect(button(page, "vase")).toHaveText("Yours");
  await merchant.reload();
  await expect(
    merchant.getByRole("group", { name: "The pieces" }).getByRole("row").nth(1),
  ).toHaveText(/vase\d.*1$/);
});

test("of two pieces tapped on a slow network, the last one opens", async ({ shop, page }) => {
  await visit(page, `/sales/${await openDrop(shop)}`);
  const held = new Promise<Route>((hold) => page.route(/\/api\/.*handle=jug/, hold));
  await piece(page, "jug").getByRole("link").click();
  const call = await held;
  await piece(page, "mug").getByRole("link").click();
  await expect(page.getByRole("dialog")).toContainText("A mug of clay.");
  const finished = page.waitForEvent("requestfinished", (request) => request === call.request());
  await call.fulfill({ response: await shop.forward(call) });
  await finished;
  await expectAccessible(page);
  await expect(page.getByRole("dialog")).toContainText("A mug of clay.");
});
