import type { Page } from "@playwright/test";
import {
  expect,
  expectAccessible,
  follow,
  loseReply,
  PHONE,
  press,
  signInAsMerchant,
  test,
  visit,
} from "./support/test.ts";

/** Drawn by the browser, so that no picture need be kept with the tests. */
async function photo(
  page: Page,
  colour: string,
): Promise<{ name: string; mimeType: string; buffer: Buffer }> {
  const url = await page.evaluate((fill) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1600, height: 1200 });
    Object.assign(canvas.getContext("2d") ?? {}, { fillStyle: fill });
    canvas.getContext("2d")?.fillRect(0, 0, 1600, 1200);
    return canvas.toDataURL("image/jpeg");
  }, colour);
  return {
    name: `${colour}.jpg`,
    mimeType: "image/jpeg",
    buffer: Buffer.from(url.split(",")[1] ?? "", "base64"),
  };
}

const POLO = {
  ...{
    option_names: "Colour / Size",
    option: "Red / S",
    stock: 1,
    option_2: "Red / M",
    stock_2: 1,
  },
  ...{ option_3: "Blue / S", stock_3: 0, option_4: "Blue / M", stock_4: 2, price_4: 400 },
  ...{ option_5: "Green / S", stock_5: 0, pictures: "/favicon.svg?red\n/favicon.svg?blue" },
  ...{ variant_picture_3: "/favicon.svg?blue", variant_picture_4: "/favicon.svg?blue" },
};

test("a merchant gives the shop a brand, pages and a collection, and the checklist follows", async ({
  page,
  shop,
  newShopper,
}) => {
  await shop.api("admin/settings", { name: "Kiln" });
  await shop.stock("mug", { tags: "Stone ware" });
  await signInAsMerchant(page);
  await expect(page.getByText("Going live: 1 of 8 done")).toBeVisible();

  await follow(page, "Storefront");
  await page.getByLabel("Accent colour").fill("#ffee00");
  await page.getByLabel("Type", { exact: true }).selectOption("classic");
  await page.locator("#headline").fill("Made by hand");
  await page.locator("#announcement").fill("Free delivery");
  await page.getByLabel("Social links").fill("instagram.com/kiln");
  await page.locator("#logo").setInputFiles(await photo(page, "navy"));
  await expect(page.locator(".preview.dark .announcement")).toHaveCSS(
    "background-color",
    "rgb(255, 238, 0)",
  );
  await expect(page.locator(".preview.light .brand img")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Save");
  await expect(page.locator("body > .announcement")).toHaveText("Free delivery");

  await visit(page, "/admin/pages");
  await follow(page, "Terms");
  await page.getByLabel("Text", { exact: true }).fill("# Orders\nOne\ntwo");
  await page.getByLabel("Upload a picture").setInputFiles(await photo(page, "teal"));
  await expect(page.getByLabel("Text", { exact: true })).toHaveValue(/!\[]\(\/pictures/);
  await expectAccessible(page);
  await press(page, "Save");
  await expect(page.getByRole("cell", { name: "The footer" })).toBeVisible();
  await visit(page, "/admin/collection");
  await page.getByLabel("Title", { exact: true }).fill("Stoneware");
  await press(page, "Save");
  await expect(page.getByRole("cell", { name: "stone ware" })).toBeVisible();

  for (const slug of ["privacy", "returns"])
    await shop.api("admin/content", { slug, title: slug, body: "Text" });
  shop.backUp();
  await visit(page, "/admin/server");
  await press(page, "I rehearsed on another machine");
  await expect(page.getByText("This shop has been rehearsed.")).toBeVisible();
  for (const path of ["/admin/server", "/admin/features", "/admin"]) {
    await visit(page, path);
    await expectAccessible(page);
  }
  await expect(page.getByText("Going live: 4 of 8 done")).toBeVisible();

  for (const colorScheme of ["light", "dark"] as const) {
    const phone = await newShopper({ ...PHONE, colorScheme });
    await visit(phone, "/");
    await expect(phone.getByRole("heading", { name: "Made by hand" })).toHaveCSS(
      "font-family",
      /serif/,
    );
    await expect(phone.locator("link[rel=icon]")).toHaveAttribute("href", /size=icon/);
    await expect(phone.getByRole("link", { name: "instagram.com" })).toBeVisible();
    await expectAccessible(phone);
    await phone.getByRole("link", { name: "Terms" }).click();
    await expect(phone.locator(".description p").first()).toHaveText("One\ntwo", {
      useInnerText: true,
    });
    await expectAccessible(phone);
    await phone.getByRole("link", { name: "Stoneware" }).click();
    await expect(phone).toHaveURL("/collections/stone-ware");
    await expect(phone.getByRole("heading", { level: 1 })).toHaveText("Stoneware");
    await expectAccessible(phone);
    await phone.locator(".card").click();
    await press(phone, "Add to cart");
    await expect(phone.getByText("Added to your cart.")).toBeVisible();
    await visit(phone, "/checkout");
    await expect(phone.locator("main").getByRole("link", { name: "Terms" })).toBeVisible();
  }
});

test("a storefront form can be sent again after a lost reply, an hour later, and after Back", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED/, /409/);
  await shop.stock("mug", { tags: "mugs" });
  await signInAsMerchant(page);
  const save = page.getByRole("button", { name: "Save", exact: true });
  const saveTwice = async (route: string) => {
    await loseReply(page, shop, route);
    await save.click();
    await expect(page.locator(".notice.refused")).toBeVisible();
    shop.skipSeconds(3600);
    await Promise.all([page.waitForEvent("load"), save.dblclick()]);
  };

  await visit(page, "/admin/content");
  await page.getByLabel("Title", { exact: true }).fill("Care");
  await page.getByLabel("Text", { exact: true }).fill("Wash by hand");
  await saveTwice("admin/content");
  await expect(page.getByRole("link", { name: "Care" })).toHaveCount(2);

  await page.goBack();
  await expect(page.locator(".hydrated")).toBeAttached();
  await page.getByLabel("Title", { exact: true }).fill("Care");
  await page.getByLabel("Text", { exact: true }).fill("Another page");
  await save.click();
  await expect(page.getByText("Another one has this address.")).toBeVisible();
  await visit(page, "/pages/care");
  await expect(page.getByText("Wash by hand")).toBeVisible();

  await visit(page, "/admin/collection");
  await page.getByLabel("Title", { exact: true }).fill("All mugs");
  await saveTwice("admin/collection");
  await expect(page.locator("main").getByRole("link", { name: "All mugs" })).toHaveCount(1);

  await visit(page, "/admin/brand");
  await page.locator("#announcement").fill("Closed on Monday");
  await saveTwice("admin/brand");
  await expect(page.locator("body > .announcement")).toHaveText("Closed on Monday");

  await visit(page, "/admin/features");
  await page.locator("#boards").selectOption("false");
  await saveTwice("admin/features");
  await expect(page.locator('.tabs a[href="/boards"]')).toHaveCount(0);
});

test("photographs are uploaded together, put in order, described and zoomed", async ({
  page,
  shop,
  newShopper,
}) => {
  await shop.stock("mug", {
    description: "<p>Imported <b>text</b></p>",
    option: "Red",
    option_2: "Blue",
  });
  await signInAsMerchant(page);
  await visit(page, "/admin/product?handle=mug");
  await page
    .getByLabel("Upload a picture")
    .setInputFiles([await photo(page, "red"), await photo(page, "blue")]);
  await page.getByLabel("Alt text of picture 2").fill("Blue, from above");
  await page
    .getByRole("group", { name: "Variant 1" })
    .getByLabel("Picture")
    .selectOption({ label: "No. 2" });
  await press(page, "Put first");
  await expect(page.getByLabel("Alt text of picture 1")).toHaveValue("Blue, from above");
  await page.locator("#description").fill("<p>Imported <b>text</b></p>\nTyped\nlines");
  await press(page, "Save");
  await expect(page.getByText("Saved.")).toBeVisible();
  const saved = await shop.api<{ picture: string; variants: [{ picture: string }] }>(
    "product?handle=mug",
  );
  expect(saved.variants[0].picture).toBe(saved.picture);

  const phone = await newShopper({ ...PHONE, deviceScaleFactor: 3 });
  await visit(phone, "/products");
  await expect(phone.locator(".card img")).toHaveJSProperty(
    "currentSrc",
    `${shop.url}${saved.picture}?size=400`,
  );
  await visit(phone, "/p/mug");
  await expect(phone.locator(".description b")).toHaveText("text");
  await expect(phone.locator(".description br")).toBeAttached();
  await phone.getByAltText("Blue, from above").tap();
  await expect(phone.locator(".zoom img")).toHaveJSProperty("naturalWidth", 1600);
  await phone.locator(".zoom img").tap();
  await expect(phone.locator(".zoom img")).toHaveJSProperty("width", 900);
  await press(phone, "Dismiss");
  await expect(phone.locator(".zoom")).toHaveCount(0);
});

for (const javaScriptEnabled of [true, false]) {
  test(`each option has a row, and the address names the variant (JavaScript: ${javaScriptEnabled})`, async ({
    shop,
    newShopper,
  }) => {
    await shop.stock("polo", POLO);
    const phone = await newShopper({ ...PHONE, javaScriptEnabled });
    const open = (path: string) => (javaScriptEnabled ? visit(phone, path) : phone.goto(path));
    const [colours, sizes] = [
      phone.getByRole("group", { name: "Colour" }),
      phone.getByRole("group", { name: "Size" }),
    ];
    await open("/p/polo");
    await expect(colours.getByRole("link")).toHaveText(["Red", "Blue", "Green, Sold out"]);
    await sizes.getByLabel("M").check();
    if (!javaScriptEnabled) await open("/p/polo?variant=2");
    await colours.getByRole("link", { name: "Blue" }).click();
    await expect(phone).toHaveURL("/p/polo?variant=4");
    await expect(phone.locator(".gallery img").first()).toHaveAttribute("src", "/favicon.svg?blue");
    await expect(sizes.locator(".chip")).toHaveText(["S · $3.00, Sold out", "M · $4.00"]);

    await open(phone.url());
    await expect(phone.locator(".price.large")).toHaveText("$4.00");
    // Without JavaScript, Playwright cannot wait for a button to settle.
    await phone.getByRole("button", { name: "Add to cart" }).press("Enter");
    await expect(phone.locator(".badge")).toHaveText("1");
    await open("/cart");
    await expect(phone.getByText("Blue / M")).toBeVisible();
  });
}
