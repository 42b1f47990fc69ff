import type { Page } from "@playwright/test";
import { confirm, expect, placeOrder, press, test, visit } from "./support/test.ts";

test("two browsers enter a draw, check it, and the loser is next on the waiting list", async ({
  shop,
  newShopper,
}) => {
  const sale = await shop.openSale({ mode: "draw", stock: 1, opens_at: shop.now() + 600_000 });
  const entrants = new Map<string, Page>();
  for (const page of [await newShopper(), await newShopper()]) {
    await visit(page, `/sales/${sale}`);
    await expect(page.getByText("you have 15 min to confirm")).toBeVisible();
    await expect(page.getByRole("button", { name: "Check this draw" })).toBeDisabled();
    await press(page, "Enter the draw");
    await expect(page.getByText("You are in the draw.")).toBeVisible();
    entrants.set(await page.locator(".ticket code").innerText(), page);
    await expect(page.locator("li.waiting")).toHaveText(`${entrants.size} entered`);
  }

  shop.skipSeconds(600);

  const { tickets } = await shop.api<{ tickets: string[] }>(`sale/proof?id=${sale}`);
  const [winner, loser] = tickets.map((ticket) => entrants.get(ticket)) as [Page, Page];
  await expect(winner.getByText("You have a hold.")).toBeVisible();
  await expect(
    loser.getByText("You were not drawn. You are no. 1 on the waiting list."),
  ).toBeVisible();
  for (const [index, page] of [winner, loser].entries()) {
    await press(page, "Check this draw");
    await expect(page.locator(".verdict.good")).toContainText(`Yours came no. ${index + 1}.`);
  }

  await loser.route("**/api/sale/proof*", async (route) => {
    const proof = await (await shop.forward(route)).json();
    await route.fulfill({ json: { ...proof, tickets: tickets.toReversed() } });
  });
  await press(loser, "Check this draw");
  await expect(loser.locator(".verdict")).toContainText("The check failed");

  await loser.getByRole("link", { name: "Products", exact: true }).click();
  await winner.goto("about:blank");
  shop.skipSeconds(900);
  await expect(loser.locator(".hold-banner")).toContainText("Held for you");
  await visit(winner, "/");
  await expect(winner.locator(".ticket-news")).toContainText("the hold lapsed");
  await press(winner, "Dismiss");
  await expect(winner.locator(".ticket-news")).toHaveCount(0);
});

test("a place on the waiting list moves live, outlasts the page, and ends with the news", async ({
  page,
  shop,
  newShopper,
}) => {
  const [sale, first, last] = [
    await shop.openSale({ stock: 1 }),
    await newShopper(),
    await newShopper(),
  ];
  const [path, middle] = [`/sales/${sale}`, await newShopper()];
  await visit(page, path);
  await press(page, "Claim now");
  await expect(page.getByText("Time left to confirm")).toBeVisible();
  for (const [index, each] of [first, middle, last].entries()) {
    await visit(each, path);
    await press(each, "Join the waiting list");
    await expect(each.locator(".ticket")).toContainText(`no. ${index + 1} on`);
  }
  await confirm(middle, "Leave the list", "Yes, leave it");
  await expect(last.locator(".ticket")).toContainText("no. 2 on");

  await first.goto("about:blank");
  await confirm(page, "Release it for someone else", "Yes, release it");
  await expect(last.locator(".ticket")).toContainText("no. 1 on");
  await visit(last, "/orders");
  await expect(last.locator(".tickets")).toContainText("no. 1 on");
  await visit(first, "/");
  await first.locator(".hold-banner").click();
  await placeOrder(first, "Confirm order");

  await expect(last.locator(".ticket-news")).toContainText("Every unit is sold.");
  shop.skipSeconds(3600);
  await expect(last.locator(".ticket-news")).toContainText("Nothing more can come back.");
});

test("an invitation's link enters a draw with JavaScript off, once", async ({
  shop,
  newShopper,
}) => {
  const sale = await shop.openSale({
    mode: "draw",
    entry: "invitation",
    opens_at: shop.now() + 600_000,
  });
  const { codes } = await shop.api<{ codes: string[] }>("admin/invite", { sale, count: 1 });
  const pages = [];
  for (const outcome of ["You are in the draw.", "an invitation code that has not been used"]) {
    const page = await newShopper({ javaScriptEnabled: false });
    await page.goto(`/sales/${sale}?code=${codes[0]?.toLowerCase()}`);
    await press(page, "Enter the draw");
    await expect(page.locator(".ticket, #code-error")).toContainText(outcome);
    pages.push(page);
  }
  const [invited] = pages as [Page];
  await press(invited, "Leave the draw");
  await press(invited, "Enter the draw");
  await expect(invited.getByText("You are in the draw.")).toBeVisible();
});
