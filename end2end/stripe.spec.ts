// What must hold of money, whatever Stripe, the network or the server does.

import { Buyer, expect, expectOrder, paidOrder, read, test, webhookOf } from "./support/paying.ts";

const PAID = { state: "placed", paid_at: expect.any(Number), payments: [{ status: "paid" }] };
const COMPLETED = "checkout.session.completed";

test("no webhook but a true one pays an order, and a true one needs nothing else", async ({
  shop,
  stripe,
}) => {
  const order = await new Buyer(shop).startPaying(await shop.openSale());
  stripe.trouble = () => 500;
  const [url, open] = [webhookOf(shop), stripe.session(order.pay_url)];
  const paid = { ...open, status: "complete", payment_status: "paid", payment_intent: "pi_1" };

  expect(await stripe.send(url, COMPLETED, paid, { secret: "whsec_other" })).toBe(400);
  expect(
    await stripe.send(url, COMPLETED, paid, { timestamp: Math.floor(Date.now() / 1000) - 310 }),
  ).toBe(400);
  expect((await fetch(url, { method: "POST", body: "{}" })).status).toBe(400);
  for (const change of [
    { amount_total: 1 },
    { currency: "usd" },
    { payment_status: "unpaid" },
    { id: "cs_other", metadata: { ...open.metadata, shop: "another" } },
    { id: "cs_other", metadata: {} },
  ]) {
    expect(await stripe.send(url, COMPLETED, { ...paid, ...change })).toBe(200);
  }
  await fetch(`${open.success_url?.replace(shop.url, shop.address)}&paid=true`, {
    redirect: "manual",
  });
  expect(await read(shop, order)).toMatchObject({ state: "held", pay_url: order.pay_url });
  expect(await shop.api("admin/alerts")).toEqual([]);

  await stripe.send(url, COMPLETED, paid);
  const placed = await read(shop, order);
  expect(placed).toMatchObject({ ...PAID, invoice: { number: "INV-1" } });
  await stripe.send(url, COMPLETED, paid);
  await stripe.send(url, "checkout.session.expired", { ...open, status: "expired" });
  expect(await read(shop, order)).toEqual(placed);
  expect(await shop.api("admin/payments")).toMatchObject({
    is_test: true,
    last_webhook_at: expect.any(Number),
  });
});

test("whoever pays in the last second keeps the unit, though no webhook comes and others wait", async ({
  shop,
  stripe,
}) => {
  const [sale, next] = [await shop.openSale({ stock: 1 }), new Buyer(shop)];
  const order = await new Buyer(shop).startPaying(sale);
  await next.post("sale/enter", { sale });
  stripe.trouble = () => 429;
  await stripe.pay(order.pay_url);
  shop.skipSeconds(700);
  await expect.poll(() => shop.api("admin/jobs")).toMatchObject({ failing_count: 1 });
  expect(await next.claim(sale)).toMatchObject({ code: "sold_out" });

  stripe.trouble = () => undefined;
  await shop.api("admin/jobs/retry", {});
  await expectOrder(shop, order, PAID);
  expect(await shop.api(`sale?id=${sale}`)).toMatchObject({ sold: 1, held: 0, waiting: 1 });
  expect(stripe.refunds).toEqual([]);
});

test("at the deadline the page closes, and only then does the unit go on", async ({
  shop,
  stripe,
}) => {
  const [sale, next] = [await shop.openSale({ stock: 1 }), new Buyer(shop)];
  const order = await new Buyer(shop).startPaying(sale);
  await next.post("sale/enter", { sale });
  shop.skipSeconds(601);
  await expectOrder(shop, order, { state: "expired", payments: [{ status: "closed" }] });
  expect(await stripe.pay(order.pay_url)).toBe(false);
  expect(await next.claim(sale)).toMatchObject({ state: "held" });
});

test("money that comes after the merchant has cancelled goes back by itself", async ({
  shop,
  stripe,
}) => {
  const order = await new Buyer(shop).startPaying(await shop.openSale());
  stripe.trouble = () => 500;
  await shop.api("admin/order/change", { id: order.id, action: "cancel" });
  await stripe.pay(order.pay_url);
  stripe.trouble = () => undefined;
  await expectOrder(shop, order, {
    state: "cancelled",
    payments: [{ status: "stray" }],
    refunds: [{ amount: 150, status: "succeeded" }],
  });
  expect(stripe.kept()).toBe(0);
});

test("two tabs share one page, and a change closes it first", async ({ shop, stripe }) => {
  await shop.api("admin/settings", { delivery_fee: 400 });
  const [ada, sale] = [new Buyer(shop), await shop.openSale({ pay: "any" })];
  const hold = await ada.claim(sale);
  const tabs = await Promise.all([ada.confirm(hold), ada.confirm(hold), ada.confirm(hold)]);
  expect(new Set(tabs.map((tab) => tab.pay_url)).size).toBe(1);

  const changed = await ada.confirm(hold, {
    deliver: "true",
    phone: "555 0100",
    address: "Quay 1",
  });
  expect(await stripe.pay(tabs[0].pay_url)).toBe(false);
  await expect
    .poll(() => stripe.sessions.filter(({ status }) => status === "open"))
    .toMatchObject([{ amount_total: 550 }]);

  // Paid in one tab, and changed in another before the shop has heard.
  await stripe.pay(changed.pay_url);
  expect(await ada.confirm(hold, { pay: "later" })).toMatchObject({
    state: "placed",
    total: 550,
    paid_at: expect.any(Number),
  });
  expect(await ada.post("order/cancel", { order: hold.id })).toMatchObject({ code: "forbidden" });
  expect(stripe.kept()).toBe(550);
});

test("a new sale asks for payment online", async ({ shop }) => {
  const ada = new Buyer(shop);
  const hold = await ada.claim(await shop.openSale());
  expect(await ada.confirm(hold, { pay: "later" })).toMatchObject({
    code: "invalid",
    field: "pay",
  });
});

test("a total that Stripe will not charge leaves the cart as it was", async ({ shop }) => {
  const ada = new Buyer(shop);
  const line = { variant: await shop.stock("pin", { price: 20 }), quantity: 1 };
  const { token, total } = await ada.post<{ token: string; total: number }>("cart/add", line);
  const checkout = (pay: string) => ada.post("checkout", { token, total, name: "Ada", pay });
  expect(await checkout("online")).toMatchObject({
    code: "invalid",
    message: expect.stringContaining("cannot be paid online"),
  });
  expect(await checkout("later")).toMatchObject({ state: "placed", total: 20 });
});

for (const [step, trouble] of [
  ["POST /v1/checkout/sessions", "unheard"],
  ["GET /v1/checkout/sessions/", "never"],
  ["GET /v1/refunds", "never"],
  ["POST /v1/refunds", "never"],
  ["POST /v1/refunds", "unheard"],
] as const) {
  test(`kill -9 at ${step}, ${trouble}: charged once, and refunded once`, async ({
    shop,
    stripe,
  }) => {
    const ada = new Buyer(shop);
    const hold = await ada.claim(await shop.openSale());
    await expect.poll(() => stripe.requests).toContain("GET /v1/disputes");
    let restarted: Promise<void> | undefined;
    stripe.trouble = (request) => {
      if (restarted || !request.startsWith(step)) return undefined;
      restarted = shop.stop("SIGKILL").then(async () => {
        stripe.forgetIdempotencyKeys();
        await shop.start();
        // Past the dead server's leases.
        shop.skipSeconds(15);
      });
      return trouble;
    };
    const again = async <T>(call: () => Promise<T>) =>
      call().catch(() => restarted?.then(call) ?? call());
    const until = (shape: Record<string, unknown>) =>
      expect.poll(() => again(() => read(shop, hold)), { timeout: 20_000 }).toMatchObject(shape);

    await stripe.pay((await again(() => ada.confirm(hold))).pay_url);
    await until(PAID);
    await again(() => shop.api("admin/order/refund", { id: hold.id, amount: 60, op: "once" }));
    await until({
      refunded: 60,
      refunds: [{ status: "succeeded" }],
      credit_notes: [{ number: "CN-1" }],
    });
    expect(restarted).toBeDefined();
    expect([stripe.kept(), stripe.refunds.length]).toEqual([90, 1]);
  });
}

test("kill -9 while a page is being closed still frees the unit", async ({ shop, stripe }) => {
  const order = await new Buyer(shop).startPaying(await shop.openSale());
  stripe.trouble = (request) => (request.endsWith("/expire") ? "unheard" : undefined);
  shop.skipSeconds(601);
  await expect.poll(() => stripe.sessions[0]?.status).toBe("expired");
  await shop.stop("SIGKILL");
  stripe.trouble = () => undefined;
  await shop.start();
  shop.skipSeconds(15);
  await expectOrder(shop, order, { state: "expired" });
});

test("through 429, 500 and silence a refund is made once", async ({ shop, stripe }) => {
  const order = await paidOrder(shop, stripe, await shop.openSale());
  const troubles = [429, 500, "unheard"] as const;
  let tries = 0;
  stripe.trouble = (request) => (request === "POST /v1/refunds" ? troubles[tries++] : undefined);
  await shop.api("admin/order/change", { id: order.id, action: "cancel" });
  await expect.poll(() => stripe.refunds.length).toBe(1);
  shop.skipSeconds(15);
  await expectOrder(shop, order, {
    state: "cancelled",
    refunded: 150,
    refunds: [{ status: "succeeded" }],
  });
  expect([stripe.kept(), stripe.refunds.length]).toEqual([0, 1]);
});

test("pending, failed and dashboard refunds show truly, and so does a dispute", async ({
  shop,
  stripe,
}) => {
  stripe.webhookUrl = webhookOf(shop);
  const order = await paidOrder(shop, stripe, await shop.openSale());
  const session = stripe.session(order.pay_url);
  stripe.newRefundsAre = "pending";
  await shop.api("admin/order/refund", { id: order.id, amount: 100 });
  await expect.poll(() => stripe.refunds.length).toBe(1);
  await expectOrder(shop, order, { refunded: 100, refunds: [{ status: "pending" }] });

  await stripe.announce(
    "refund.failed",
    Object.assign(stripe.refunds[0] ?? {}, { status: "failed" }),
  );
  await expectOrder(shop, order, { refunded: 0, refunds: [{ status: "failed" }] });
  stripe.newRefundsAre = "succeeded";
  stripe.refund(session.payment_intent, 30);
  await expectOrder(shop, order, { refunded: 30, credit_notes: [{ amount: 30 }] });

  const dispute = await stripe.dispute(session);
  await expectOrder(shop, order, { payments: [{ dispute: { status: "open" } }] });
  await shop.api("admin/order/refund", { id: order.id, amount: 10 });
  await expectOrder(shop, order, {
    refunded: 30,
    refunds: [{}, {}, { status: "failed", failure: "charge disputed" }],
  });
  expect(await shop.api("admin/alerts")).toMatchObject([
    { kind: "refund_failed" },
    { kind: "dispute" },
  ]);

  // With no webhook, the shop finds out by reading Stripe's lists.
  Object.assign(dispute, { status: "lost" });
  await shop.stop();
  await shop.start();
  await expectOrder(shop, order, { payments: [{ dispute: { status: "lost" } }] });
});

test("restoring a backup refunds nothing wrongly, and reuses no invoice number", async ({
  shop,
  stripe,
}) => {
  stripe.webhookUrl = webhookOf(shop);
  const sale = await shop.openSale({ stock: 9 });
  const [refunded, cancelled] = [
    await paidOrder(shop, stripe, sale),
    await paidOrder(shop, stripe, sale),
  ];
  const paying = await new Buyer(shop).startPaying(sale);
  stripe.trouble = () => 500;
  await shop.api("admin/order/change", { id: cancelled.id, action: "cancel" });
  const restore = shop.backUp();

  stripe.trouble = () => undefined;
  await stripe.pay(paying.pay_url);
  const lost = await paidOrder(shop, stripe, sale);
  await shop.api("admin/order/refund", { id: refunded.id, amount: 50 });
  await expect.poll(() => stripe.refunds.length).toBe(2);
  const issued = await Promise.all(
    [paying, lost].map(async (order) => (await read(shop, order)).invoice?.number),
  );
  const kept = stripe.kept();

  stripe.forgetIdempotencyKeys();
  stripe.trouble = () => 500;
  await restore();
  shop.skipSeconds(86_400);
  await expect(shop.api("admin/order/refund", { id: refunded.id, amount: 50 })).rejects.toThrow(
    "caught up",
  );
  stripe.trouble = () => undefined;
  await shop.stop();
  await shop.start();

  await expectOrder(shop, paying, PAID);
  await expectOrder(shop, refunded, { refunded: 50 });
  await expectOrder(shop, cancelled, { refunds: [{ status: "succeeded" }] });
  expect(await shop.api("admin/alerts")).toMatchObject([{ kind: "unknown_payment", amount: 150 }]);
  expect([stripe.kept(), stripe.refunds.length]).toEqual([kept, 2]);
  expect(issued).toEqual(["INV-3", "INV-4"]);
  expect((await read(shop, paying)).invoice?.number).toMatch(/^INV-\d{12}-1$/);
});

test("a rehearsal never calls Stripe, and a real shop has no pretend page", async ({
  shop,
  stripe,
}) => {
  const [ada, sale] = [new Buyer(shop), await shop.openSale({ stock: 9 })];
  const [paid, paying] = [await paidOrder(shop, stripe, sale), await ada.startPaying(sale)];
  expect(await ada.post("order/pretend-payment", { order: paying.id })).toMatchObject({
    code: "not_found",
  });

  const restore = shop.backUp();
  await shop.stop();
  stripe.requests.length = 0;
  await restore("--rehearsal");
  await expectOrder(shop, paying, { payments: [{ status: "closed" }] });
  await shop.api("admin/order/change", { id: paid.id, action: "cancel" });
  await expectOrder(shop, paid, { refunds: [{ status: "succeeded" }] });
  expect((await ada.confirm(paying)).pay_url).toContain("/pretend-payment");
  expect(await ada.post("order/pretend-payment", { order: paying.id })).toMatchObject({
    state: "placed",
  });
  expect(stripe.requests).toEqual([]);
});

test("while Stripe hangs, claims go on, and whoever is paying is told what to do", async ({
  shop,
  stripe,
}) => {
  const sale = await shop.openSale({ stock: 90 });
  stripe.trouble = () => "never";
  let hasAnswer = false;
  const buyers = Array.from({ length: 40 }, () => new Buyer(shop));
  const holds = await Promise.all(
    buyers.map(async (buyer) => ({ buyer, hold: await buyer.claim(sale) })),
  );
  const waiting = holds.map(({ buyer, hold }) =>
    buyer.confirm(hold).finally(() => {
      hasAnswer = true;
    }),
  );
  await expect.poll(() => stripe.requests.filter((one) => one.startsWith("POST")).length).toBe(40);

  const claims = await Promise.all(Array.from({ length: 40 }, () => new Buyer(shop).claim(sale)));
  expect([claims.every(({ state }) => state === "held"), hasAnswer]).toEqual([true, false]);
  for (const refusal of await Promise.all(waiting)) {
    expect(refusal).toMatchObject({
      code: "unavailable",
      message: expect.stringContaining("Try again"),
    });
  }
  expect(await shop.api(`sale?id=${sale}`)).toMatchObject({ held: 80 });
});
