import type { Page } from "@playwright/test";
import { TOKEN } from "./support/shop.ts";
import {
  addToCart,
  confirm,
  expect,
  expectAccessible,
  follow,
  placeOrder,
  press,
  test,
  visit,
} from "./support/test.ts";

test.use({ flags: "--workshop" });

const PHONE = { viewport: { width: 360, height: 740 }, reducedMotion: "reduce" } as const;
const PROJECTOR = { viewport: { width: 1920, height: 1080 }, reducedMotion: "reduce" } as const;

async function setUnits(stage: Page, units: number): Promise<void> {
  await stage.getByLabel("Units, or shares").fill(String(units));
}

/** The stage's controls take one press at a time. */
async function act(stage: Page, name: string): Promise<void> {
  await press(stage, name);
  await expect(stage.locator(".stage-controls")).not.toHaveAttribute("aria-busy");
}

test("the ten-minute demo, with a presenter and three phones", async ({
  shop,
  newShopper,
  expectedErrors,
}) => {
  test.slow();
  expectedErrors.push(/status of (503|404)|ERR_INCOMPLETE/);
  const stage = await newShopper(PROJECTOR);
  const phones = [
    await newShopper(PHONE),
    await newShopper(PHONE),
    await newShopper(PHONE),
  ] as const;
  const [ada, ben, cy] = phones;
  const equation = stage.locator(".equation b");

  await test.step("the room joins, and looks behind a click", async () => {
    await visit(stage, `/stage?token=${encodeURIComponent(TOKEN)}`);
    for (const phone of phones) await visit(phone, "/");
    await expect(stage.locator(".door .figure")).toHaveText(/^3 here/);
    await addToCart(ada, "clay-teapot", 2);
    await press(ada, "Dismiss");
    await ada.getByRole("link", { name: "X-ray" }).click();
    await expect(ada.locator(".action").first()).toContainText("POST /api/cart/add");
    await ada.getByText("cart/change.lua").last().click();
    await expect(ada.locator(".source").last()).toContainText("HINCRBY");
    await expect(ada.locator(".own-keys li").first()).toContainText(/hash.*TTL.*cart/s);
    await expectAccessible(ada);
    await ada.locator(".drawer").getByRole("button", { name: "Dismiss" }).click();
    await expect(stage.locator(".board-views")).toContainText("Glazed teapot");
  });

  await test.step("a rush sells two units to three people", async () => {
    await setUnits(stage, 2);
    await act(stage, "Start a rush");
    for (const phone of phones) await expect(phone).toHaveURL(/sales/);
    shop.skipSeconds(30);
    await press(ada, "Claim now");
    await ada.getByLabel("Name", { exact: true }).fill("Ada");
    await ada.getByLabel("Pay now").check();
    await press(ada, "Confirm order");
    await ada.getByRole("button", { name: /^Pretend to pay/ }).click();
    await expect(ada.getByText("Thank you. Your order is paid.")).toBeVisible();
    await press(ben, "Claim now");
    await press(cy, "Join the waiting list");
    await expect(equation).toHaveText(["2", "0", "1", "1"]);
    await expect(stage.locator(".winners li")).toHaveCount(2);
    await expectAccessible(stage);
    await act(stage, "Lapse all holds");
    await cy.getByRole("link", { name: "Confirm order" }).click();
  });

  await test.step("Redis is killed, and the hold is still there", async () => {
    await expect(cy.getByLabel("Name", { exact: true })).toBeVisible();
    await cy.getByLabel("Pay later").check();
    await press(stage, "Kill Redis");
    await expect(stage.getByText(/Redis was killed, and answered again/)).toBeVisible();
    await placeOrder(cy, "Confirm order");
    await expect(equation).toHaveText(["2", "0", "0", "2"]);
    await expect(stage.getByText("The books balance. Orders checked: 3.")).toBeVisible();
  });

  await test.step("a draw, against a crowd", async () => {
    await act(stage, "Start a draw");
    for (const phone of phones) await press(phone, "Enter the draw");
    await act(stage, "Add a crowd");
    await expect(stage.locator(".door .figure")).toContainText("simulated");
    await expect(stage.locator(".stock-bar .waiting b")).toHaveText(/\d\d/);
    shop.skipSeconds(30);
    await press(ben, "Check this draw");
    await expect(ben.locator(".verdict.good")).toBeVisible();
    await act(stage, "Stop the crowd");
  });

  await test.step("a drop of many pieces", async () => {
    await act(stage, "Start a drop");
    for (const phone of phones) await expect(phone.locator(".piece")).toHaveCount(12);
    shop.skipSeconds(30);
    await ada.locator(".piece [name=variant]", { hasText: "Take it" }).first().click();
    await expect(ben.locator(".piece").first()).toContainText("In someone’s hands");
    await expect(equation).toHaveText(["12", "11", "1", "0"]);
  });

  await test.step("a packet, the race, midnight and a clean slate", async () => {
    await setUnits(stage, 3);
    await act(stage, "Throw a packet");
    for (const phone of phones) await press(phone, "Grab a share");
    await expect(stage.locator(".grabs")).toContainText("Luckiest");
    await follow(stage, "Lab");
    await press(stage, "Run it");
    const [exact, outcomes] = ["Sold 20 of 20", stage.locator(".outcome b")];
    await expect(outcomes).toHaveText([/^Sold (?!20 )/, exact, exact, exact], { timeout: 30_000 });
    await expectAccessible(stage);
    await stage.getByRole("link", { name: "Stage" }).click();
    await act(stage, "Jump to midnight");
    await expect(stage.locator(".board-sales li")).toHaveCount(0);
    await visit(stage, "/stage");
    await confirm(stage, "Reset", "Yes, reset");
    for (const phone of phones) await expect(phone).toHaveURL("/");
    await expect(ada.locator(".badge")).toHaveCount(0);
    await expect(stage.getByText("The books balance. Orders checked: 0.")).toBeVisible();
  });
});

test("the lessons, the lab and the stage fit a phone, in Chinese and in the dark", async ({
  newShopper,
}) => {
  const page = await newShopper({ ...PHONE, locale: "zh-CN", colorScheme: "dark" });
  await visit(page, "/lessons");
  await expect(page.locator(".lessons li")).toHaveCount(22);
  await expectAccessible(page);
  await page.locator(".lesson-link").nth(6).click();
  await expect(page.locator(".source").first()).toContainText("hold_units");
  await expectAccessible(page);
  await visit(page, "/lab?experiment=queues");
  await press(page, "运行");
  await expect(page.locator(".jobs .lost")).toHaveText(["5", "8"]);
  await expectAccessible(page);
  for (const path of ["/xray", `/stage?token=${encodeURIComponent(TOKEN)}`]) {
    await visit(page, path);
    await expectAccessible(page);
  }
});

test("each experiment fills a projector, and nothing scrolls", async ({ newShopper }) => {
  const page = await newShopper(PROJECTOR);
  await visit(page, `/stage?token=${encodeURIComponent(TOKEN)}`);
  for (const experiment of ["race", "limiters", "packets", "queues", "fairness"]) {
    await visit(page, `/lab?experiment=${experiment}`);
    await press(page, "Run it");
    await expect(page.locator(".finding b")).toHaveText(/^\d+/, { timeout: 30_000 });
    expect((await page.locator(".lab-chart").boundingBox())?.height).toBeGreaterThan(540);
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(1080);
    await expectAccessible(page);
  }
});

test("the stage keeps its units and its room, and a notice covers no control", async ({
  newShopper,
}) => {
  const [stage, phone] = [await newShopper(PROJECTOR), await newShopper(PHONE)];
  await visit(stage, `/stage?token=${encodeURIComponent(TOKEN)}`);
  await visit(phone, "/");
  await setUnits(stage, 1);
  await act(stage, "Start a rush");
  await expect(stage.locator(".equation li").first()).toHaveText("1 unit");
  await act(stage, "Jump to midnight");
  const top = async (what: string) => (await stage.locator(what).boundingBox())?.y ?? Number.NaN;
  const gap = async () => (await top(".stage-controls")) - (await top(".notice"));
  await expect.poll(gap).toBeGreaterThan(200);
  await visit(stage, "/stage");
  expect(await stage.locator(".door .figure b").textContent()).toBe("1");
  await expect(stage.getByLabel("Units, or shares")).toHaveValue("1");
  await setUnits(stage, 0);
  await confirm(stage, "Reset", "Yes, reset");
  await expect(phone).toHaveURL("/");
});

test.describe("a demo", () => {
  test.use({ flags: "--demo" });

  test("moves from its first page, until its crowd is stopped", async ({ page }) => {
    await visit(page, "/");
    await expect(page.getByText("A simulated crowd is shopping.")).toBeVisible();
    const board = page.locator(".board-views");
    await expect(board.locator("li").first()).toBeVisible();
    await expect(board).not.toHaveText((await board.textContent()) ?? "");
    await expectAccessible(page);
    await press(page, "Stop the crowd");
    await expect(page.getByText("The simulated crowd has stopped.")).toBeVisible();
    await visit(page, "/");
    await expect(page.getByRole("button", { name: "Add a crowd" })).toBeVisible();
  });
});
