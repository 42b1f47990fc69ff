import type { Page } from "@playwright/test";
import { Mailpit } from "./support/mailpit.ts";
import { expect, test as paying, stripeFlags } from "./support/paying.ts";
import {
  expectAccessible,
  follow,
  PHONE,
  press,
  register,
  signInAsMerchant,
  visit,
} from "./support/test.ts";

const test = paying.extend<{ mailpit: Mailpit }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
  mailpit: async ({}, use) => {
    const mailpit = await Mailpit.start();
    await use(mailpit);
    mailpit.stop();
  },
  flags: ({ stripe, mailpit }, use) => use(`${stripeFlags(stripe)} ${mailpit.flags}`),
});

async function askForCode(page: Page): Promise<void> {
  await page.getByLabel("Email", { exact: true }).fill(" Ada@Example.com ");
  await press(page, "Send me a code");
  await expect(page.getByText("A code is on its way")).toBeVisible();
}

async function verify(page: Page, mailpit: Mailpit): Promise<void> {
  await askForCode(page);
  await page.getByLabel("Six-digit code").fill((await mailpit.mail("Your code")).Subject.slice(-6));
  await press(page, "Verify");
  await expect(page.getByText("@example.com is verified.")).toBeVisible();
}

test("enter a draw, close the browser, win, open the mail's link in another, and pay", async ({
  shop,
  stripe,
  mailpit,
  newShopper,
}) => {
  const sale = await shop.openSale({ mode: "draw", stock: 1, opens_at: shop.now() + 600_000 });
  const phone = await newShopper(PHONE);
  await visit(phone, `/sales/${sale}`);
  await press(phone, "Enter the draw");
  await phone.locator('.ticket a[href^="/email"]').click();
  await verify(phone, mailpit);
  await expectAccessible(phone);
  await phone.context().close();

  shop.skipSeconds(600);

  const [link, scanner, laptop] = [
    await mailpit.link("You won: drop"),
    await newShopper(),
    await newShopper(),
  ];
  await visit(scanner, link);
  await visit(laptop, link);
  await laptop.getByLabel("Name", { exact: true }).fill("Ada");
  // The reply is slow, so the page hears of the change, and reads itself again, before it has it.
  await laptop.route("**/api/order/confirm", async (call) => {
    const reread = laptop.waitForResponse(/api\/page\/order/);
    const response = await shop.forward(call);
    await reread;
    await laptop.waitForTimeout(300);
    await call.fulfill({ response });
  });
  await press(laptop, "Confirm order");
  await press(laptop, "Pay 150");
  await expect(laptop.getByText("Thank you. Your order is paid.")).toBeVisible();
  expect(stripe.kept()).toBe(150);
  expect((await mailpit.mail("Order no. 1 is paid")).Text).toContain("INV-1");
});

for (const javaScriptEnabled of [true, false]) {
  test(`a restock is asked for, verified by link and unsubscribed from, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async ({
    shop,
    mailpit,
    newShopper,
  }) => {
    const open = (page: Page, path: string) =>
      javaScriptEnabled ? visit(page, path) : page.goto(path);
    const [page, mailApp] = [
      await newShopper({ ...PHONE, javaScriptEnabled }),
      await newShopper({ ...PHONE, javaScriptEnabled }),
    ];
    const waiting = async () =>
      (await shop.api<{ reminders: number }>("admin/reminders?handle=tea")).reminders;
    const variant = await shop.stock("tea", { stock: 0 });
    await open(page, "/p/tea");
    await follow(page, "Tell me when it is back");
    await askForCode(page);

    await open(mailApp, await mailpit.link("Your code"));
    expect(await waiting()).toBe(0);
    await press(mailApp, "Verify");
    await expect(mailApp.getByText("Your address is verified.")).toBeVisible();
    expect(await waiting()).toBe(1);

    await shop.api("admin/stock", { variant, change: 5, reason: "a delivery" });
    const { Text } = await mailpit.mail("Back in stock: tea");
    await open(mailApp, Text.match(/\/unsubscribe\/\S+/)?.[0] ?? "");
    await press(mailApp, "Unsubscribe");
    await expect(mailApp.getByText("You are unsubscribed.")).toBeVisible();
  });
}

test("a forgotten password is reset without the merchant", async ({
  page,
  mailpit,
  newShopper,
}) => {
  await register(page, "Ada");
  await visit(page, "/email");
  await verify(page, mailpit);

  const other = await newShopper(PHONE);
  await visit(other, "/account");
  await follow(other, "Forgot your password?");
  await other.getByLabel("Email").fill("ada@example.com");
  await press(other, "Send me a link");
  await expect(other.getByText("a link is on its way")).toBeVisible();
  await visit(other, await mailpit.link("Choose a new password"));
  await other.getByLabel("New password").fill("another horse");
  await press(other, "Change password");
  await expect(other.locator(".account-link")).toHaveText("Account");
});

test("the merchant tests mail from a phone", async ({ shop, mailpit, newShopper }) => {
  const page = await newShopper(PHONE);
  await shop.api("admin/settings", { name: "Clay" });
  await signInAsMerchant(page);
  await visit(page, "/admin/settings");
  await press(page, "Send a test mail");
  await expect(page.getByText("The mail server took it.")).toBeVisible();
  await mailpit.mail("A test mail");
  mailpit.stop();
  await visit(page, "/admin/mail");
  await press(page, "Send a test mail");
  await expect(page.getByText(/It was not sent: .*refused/)).toBeVisible();
  await expectAccessible(page);
});
