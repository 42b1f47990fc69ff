// A shop that takes cards through the stand-in, and shoppers who use its API.

import type { Fields, Shop } from "./shop.ts";
import { KEY, SECRET, StandIn } from "./stripe.ts";
import { test as base, expect } from "./test.ts";

export { expect };

export interface Order {
  id: string;
  number: number;
  state: string;
  total: number;
  refunded: number;
  paid_at: number | null;
  pay_url: string;
  payments?: { status: string; dispute?: { status: string } }[];
  refunds?: { amount: number; status: string }[];
  invoice?: { number: string };
  credit_notes?: { number: string }[];
}

export const test = base.extend<{ stripe: StandIn }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
  stripe: async ({}, use) => {
    const stripe = new StandIn();
    await stripe.start();
    await use(stripe);
    stripe.stop();
  },
  flags: ({ stripe }, use) => use(stripeFlags(stripe)),
});

export const stripeFlags = ({ url }: StandIn) =>
  `--currency EUR --stripe-key ${KEY} --stripe-webhook-secret ${SECRET} --stripe-api ${url}`;

export const webhookOf = (shop: Shop) => `${shop.address}/api/stripe/webhook`;

export class Buyer {
  private cookie = "";

  constructor(private readonly shop: Shop) {}

  /** Gives the reply's JSON, which for a refusal has its `code`. */
  async post<Reply = Order>(path: string, fields: Fields): Promise<Reply & { code?: string }> {
    const body = new URLSearchParams(
      Object.entries(fields).map(([name, value]) => [name, String(value)]),
    );
    const reply = await fetch(`${this.shop.address}/api/${path}`, {
      method: "POST",
      body,
      headers: { cookie: this.cookie },
    });
    this.cookie = reply.headers.getSetCookie()[0]?.split(";")[0] ?? this.cookie;
    return (await reply.json()) as Reply & { code?: string };
  }

  claim(sale: string) {
    return this.post("sale/claim", { sale });
  }

  confirm({ id }: Order, fields: Fields = {}) {
    return this.post("order/confirm", { order: id, name: "Ada", pay: "online", ...fields });
  }

  /** Claims a unit, and opens its payment page. */
  async startPaying(sale: string): Promise<Order> {
    const order = await this.confirm(await this.claim(sale));
    expect(order).toMatchObject({ state: "held", pay_url: expect.any(String) });
    return order;
  }
}

export async function read(shop: Shop, { id }: Order): Promise<Order> {
  return (await shop.api<[Order]>(`admin/order?id=${id}`))[0];
}

export async function expectOrder(
  shop: Shop,
  order: Order,
  shape: Record<string, unknown>,
): Promise<void> {
  await expect.poll(() => read(shop, order), { timeout: 20_000 }).toMatchObject(shape);
}

/** Claims a unit of a sale, and pays for it. */
export async function paidOrder(shop: Shop, stripe: StandIn, sale: string): Promise<Order> {
  const order = await new Buyer(shop).startPaying(sale);
  await stripe.pay(order.pay_url);
  await expectOrder(shop, order, { state: "placed" });
  return order;
}
