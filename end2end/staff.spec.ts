import {
  buy,
  confirm,
  expect,
  expectAccessible,
  orderId,
  PHONE,
  press,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

test("a packer's key handles orders under its name, until it is revoked", async ({
  page,
  shop,
  newShopper,
  expectedErrors,
}) => {
  const [owner, packer] = [await newShopper(PHONE), await newShopper(PHONE)];
  await shop.stock("tea");
  await buy(page, "tea");
  await signInAsMerchant(owner);
  await visit(owner, "/admin/keys");
  await owner.getByLabel("Whose it is").fill("Bo");
  await press(owner, "Make a key");
  const token = await owner.locator(".hash code").innerText();
  await expectAccessible(owner);

  await visit(packer, `/admin?token=${token}`);
  await expect(packer).toHaveURL(/admin\/orders$/);
  await expect(packer.getByRole("link", { name: "Settings" })).toHaveCount(0);
  await visit(packer, `/admin/order?id=${orderId(page)}`);
  await press(packer, "Mark paid");
  await expect(packer.locator(".history")).toContainText("Bo");
  await expectAccessible(packer);

  await visit(owner, "/admin/keys");
  await expect(owner.getByText(token)).toHaveCount(0);
  await confirm(owner, "Revoke", "Yes, revoke it");
  await expect(owner.getByRole("cell", { name: "Bo" })).toHaveCount(0);
  expectedErrors.push(/401/);
  await packer.reload();
  await expect(packer.getByLabel("Admin token")).toBeVisible();
});

test("a receiver is added, and its deliveries are listed and sent again", async ({
  page,
  shop,
  newShopper,
  expectedErrors,
}) => {
  const owner = await newShopper(PHONE);
  await signInAsMerchant(owner);
  await visit(owner, "/admin/webhooks");
  expectedErrors.push(/422/);
  await owner.getByLabel("Receiver’s address").fill("not an address");
  await press(owner, "Add a receiver");
  await expect(owner.getByLabel("Receiver’s address")).toHaveAttribute("aria-invalid", "true");
  await owner.getByLabel("Receiver’s address").fill(`${shop.address}/healthz`);
  await press(owner, "Add a receiver");
  await expect(owner.getByText("Signing secret")).toBeVisible();

  await shop.stock("tea");
  await buy(page, "tea");
  await expect(async () => {
    await visit(owner, "/admin/webhooks");
    await expect(owner.getByText("405 Method Not Allowed")).toBeVisible({ timeout: 500 });
  }).toPass();
  await press(owner, "Send again");
  await expect(owner.getByText("It is being sent again.")).toBeVisible();
  await expectAccessible(owner);
});
