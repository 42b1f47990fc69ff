import type { Locator } from "@playwright/test";
import { type Player, type Taps, test } from "./support/impatient.ts";
import { expect, register, signInAsMerchant } from "./support/test.ts";

test.use({ flags: "--demo --no-crowd --limit-scale 1000" });

/** What goes wrong around the taps that send an order. `reprice` changes its total. */
type Trouble = (reprice: () => Promise<unknown>) => Taps;

/** The second tap comes after the refusal, and before anyone could read the new total. */
const stalePrice: Trouble = (reprice) => ({ before: reprice, gap: [200, 300] });
const racingPrice: Trouble = (reprice) => ({ during: reprice });
const lostReply: Trouble = () => ({ losesReply: true });

function button({ page }: Player, route: string): Locator {
  const form = page.locator(`main form[action="/api/${route}"]`);
  return form.locator("button:not([form], [type=button], details *)").first();
}

async function fillDetails({ page, name }: Player, delivers: boolean): Promise<void> {
  await page.locator("main [name=name]").fill(name);
  if (!delivers) return;
  await page.locator('[name=deliver][value="true"]').check();
  await page.locator("[name=phone]").fill("555 0100");
  await page.locator("[name=address]").fill("1 Quay Street");
}

/** Sends the order form at `path` in a hurry, and then calmly if that made no order. */
async function order(player: Player, path: string, taps: Taps): Promise<void> {
  const isHold = path !== "/checkout";
  const send = button(player, isHold ? "order/confirm" : "checkout");
  const count = async () => (await player.orders()).length;
  const before = await count();
  await fillDetails(player, isHold);
  await player.doubleTap(send, taps);
  await player.fidget();
  if ((await count()) === before) await player.open(path);
  if ((await count()) === before) {
    await fillDetails(player, isHold);
    await player.read();
    await send.click();
  }
  await expect.poll(count, "the journey makes one order").toBe(before + 1);
}

async function addToCart(player: Player, handle: string): Promise<void> {
  await player.open(`/p/${handle}`);
  await player.doubleTap(button(player, "cart/add"), { losesReply: player.dice.oneIn(2) });
  await expect(player.page.locator(".tabs .badge")).toBeVisible();
}

async function cartToOrder(player: Player, handle: string, trouble: Trouble): Promise<void> {
  const { page, shop, dice } = player;
  const reprice = (least: number) => {
    const price = dice.between(least, least + 900);
    player.note(`has the price of ${handle} set to ${price}`);
    return shop.stock(handle, { price });
  };
  await reprice(1000);
  await addToCart(player, handle);
  await page.locator('.tabs a[href="/cart"]').click();
  await player.doubleTap(page.locator('main a[href="/checkout"]'), { during: () => reprice(2000) });
  await player.open("/checkout");
  const taps = trouble(() => reprice(9000));
  await order(player, "/checkout", taps);
}

async function claimToOrder(player: Player, trouble: Trouble): Promise<void> {
  const { page, shop, dice } = player;
  const changeFee = (least: number) => {
    const fee = dice.between(least, least + 400);
    player.note(`has the delivery fee set to ${fee}`);
    return shop.api("admin/settings", { handover: "both", delivery_fee: fee });
  };
  await changeFee(100);
  await player.open(`/sales/${await shop.openSale()}`);
  await player.doubleTap(button(player, "sale/claim"));
  await expect(button(player, "order/confirm"), "the win is still held").toBeVisible();
  const taps = trouble(() => changeFee(1000));
  await order(player, new URL(page.url()).pathname, taps);
}

async function firstOrder(player: Player): Promise<string> {
  return (await player.orders()).at(-1)?.id ?? "";
}

async function shopperPages(player: Player): Promise<string[]> {
  const { page, shop } = player;
  const terms = { total: 1000, count: 5, expires_at: shop.now() + 600_000 };
  const packet = await shop.api<{ id: string }>("admin/packet", terms);
  const reset = await shop.api<{ link: string }>("admin/reset", { name: player.name });
  const sale = await shop.openSale({ variant: await shop.stock("lamp") });
  await player.open("/people");
  const profile = await page.locator('main a[href^="/people/"]').first().getAttribute("href");
  return [
    ...["/", "/products", "/boards", "/p/trail-runners", "/checkout", "/cart"],
    ...[`/sales/${sale}`, "/orders", `/orders/${await firstOrder(player)}`],
    ...["/checkin", "/prizes", "/wallet", `/packets/${packet.id}`],
    ...["/likes", "/likes/matcha", "/people", String(profile)],
    // Last, since these can sign the shopper out.
    ...["/account/password", "/account/delete", "/account", "/account/register"],
    reset.link.slice(reset.link.indexOf("/account/reset")),
  ];
}

async function merchantPages({ shop }: Player, order: string): Promise<string[]> {
  const sale = await shop.openSale({ variant: await shop.stock("vase") });
  return [
    ...["", "/products", "/product?handle=heavy-tee", "/import"],
    ...["/sales", "/schedule?handle=heavy-tee", `/sale?sale=${sale}`],
    ...["/orders", `/order?id=${order}`, `/slips?id=${order}`],
    ...["/rewards", "/shoppers", "/settings"],
    ...["/brand", "/pages", "/content", "/collections", "/collection", "/server"],
  ].map((path) => `/admin${path}`);
}

async function playOn(player: Player, path: string): Promise<void> {
  await player.open(path);
  await player.tapAnything();
  await player.fidget();
}

async function buy(buyer: Player): Promise<void> {
  for (const trouble of [stalePrice, racingPrice]) await cartToOrder(buyer, "tea", trouble);
  for (const trouble of [stalePrice, lostReply]) await claimToOrder(buyer, trouble);
}

async function browse(shopper: Player): Promise<void> {
  await register(shopper.page, shopper.name);
  await cartToOrder(shopper, "rice", lostReply);
  await addToCart(shopper, "rice");
  for (const path of await shopperPages(shopper)) await playOn(shopper, path);
}

async function manage(merchant: Player, order: string): Promise<void> {
  const { page } = merchant;
  for (const path of await merchantPages(merchant, order)) {
    const cookies = await page.context().cookies();
    if (!cookies.some(({ name }) => name === "admin")) await signInAsMerchant(page);
    await playOn(merchant, path);
  }
  await merchant.open("/admin/product?handle=heavy-tee");
  await merchant.backWhileHydrating(page.locator('.tabs a[href="/cart"]'));
}

test("impatient people break no page, and pay no total that they did not see", async ({
  newPlayer,
}) => {
  test.slow();
  const buyer = await newPlayer("Zebedee", "phone");
  const shopper = await newPlayer("Quilla", "phone");
  const merchant = await newPlayer("Merchant", "desktop");

  // The merchant waits for the buyer, whose sales a stray tap could close.
  const buyThenManage = buy(buyer).then(async () => manage(merchant, await firstOrder(buyer)));
  await Promise.all([buyThenManage, browse(shopper)]);

  for (const player of [buyer, shopper]) {
    expect.soft(await player.orders()).not.toEqual([]);
    expect.soft(await player.unreadOrders()).toEqual([]);
  }
});
