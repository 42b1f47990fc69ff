import type { Shop } from "./support/shop.ts";
import { expect } from "./support/test.ts";
import { test, type WebKit } from "./support/webkit.ts";

/** Sends the order form that posts to `action`, and returns the order as the merchant has it. */
async function placeOrder(webkit: WebKit, shop: Shop, action: string): Promise<unknown> {
  const form = `form[action="${action}"]`;
  await webkit.type(`${form} [name=name]`, "Ada");
  await webkit.click(`${form} button:not([form], [type=button], details *)`);
  await webkit.expectText("main", "Your order is placed.");
  expect(await webkit.errors(), "the WASM did it all, without an error").toEqual([]);
  const id = await webkit.run<string>("return location.pathname.split('/').pop()");
  return shop.api(`admin/order?id=${id}`);
}

test("in WebKit, a shopper claims a unit and confirms the order", async ({ webkit, shop }) => {
  const sale = await shop.openSale();
  await webkit.visit(`/sales/${sale}`);
  await webkit.click('form[action="/api/sale/claim"] button');
  await webkit.expectText(".order-form .total", "$1.50");

  expect(await placeOrder(webkit, shop, "/api/order/confirm")).toMatchObject([
    { state: "placed", sale, total: 150, details: { name: "Ada" } },
  ]);
});

test("in WebKit, a shopper fills a cart and checks out", async ({ webkit, shop }) => {
  const variant = await shop.stock("tea");
  await webkit.visit("/p/tea");
  await webkit.click('form[action="/api/cart/add"] button');
  await webkit.expectText(".tabs .badge", "1");
  await webkit.click('.tabs a[href="/cart"]');
  await webkit.click('.stepper button[value="1"]');
  await webkit.expectText(".total", "$6.00");
  await webkit.click('main a[href="/checkout"]');

  expect(await placeOrder(webkit, shop, "/api/checkout")).toMatchObject([
    { state: "placed", total: 600, lines: [{ variant, quantity: 2 }], details: { name: "Ada" } },
  ]);
});
