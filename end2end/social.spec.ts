import { buy, expect, follow, press, register, test, visit } from "./support/test.ts";

test("a like is seen live, leads to a profile, and follows share what is opted in", async ({
  page,
  shop,
  newShopper,
}) => {
  await shop.stock("tea");
  const ben = await newShopper();
  await register(page, "Ada");
  await visit(page, "/p/tea");
  await visit(ben, "/p/tea");
  await press(ben, "Like 0");
  await expect(ben.getByRole("button", { name: "Like 1" })).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("button", { name: "Like 1" })).toHaveAttribute(
    "aria-pressed",
    "false",
  );
  await register(ben, "Ben");
  await visit(ben, "/likes");
  await expect(ben.locator(".card .title")).toHaveText(["tea"]);

  await page.getByRole("link", { name: /^Liked by/ }).click();
  await page.locator(".person").click();
  await press(page, "Follow");
  await expect(page.getByRole("heading", { name: "Followers 1" })).toBeVisible();
  await buy(ben, "tea");
  await follow(page, "People");
  await expect(page.locator(".suggested h2")).toHaveText("Liked by people you follow");
  await expect(page.locator(".timeline li")).toHaveCount(0);

  await visit(ben, "/people");
  await press(ben, "Show my purchases");
  await expect(ben.getByRole("button", { name: "Make them private" })).toBeVisible();
  await ben.locator(".may-know").getByRole("button", { name: "Follow" }).click();
  await expect(ben.locator(".timeline li")).toHaveText([/follows/]);
  await buy(ben, "tea");
  await visit(page, "/people");
  await expect(page.locator(".timeline li")).toHaveText([/bought tea/, /follows/]);
  await follow(page, "My profile");
  await expect(page.getByRole("heading", { name: "Mutual follows 1" })).toBeVisible();
});
