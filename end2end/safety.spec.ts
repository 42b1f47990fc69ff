import { addToCart, expect, press, signInAsMerchant, test, visit } from "./support/test.ts";

const MARKUP = `</title></textarea></script><!--<u id=x>"'&amp;`;

test("markup in a title, a name or a nickname stays text everywhere", async ({ page, shop }) => {
  const texts = { title: MARKUP, description: `${MARKUP}-->`, option: MARKUP };
  const sale = await shop.openSale({ variant: await shop.stock("tea", texts) });
  await addToCart(page, "tea");
  await expect(page).toHaveTitle(`${MARKUP} · Stampede`);
  await visit(page, "/checkout");
  await page.getByLabel("Delivery").check();
  await page.getByLabel("Phone").fill("555 0100");
  for (const field of ["Name", "Address", "Note"]) await page.getByLabel(field).fill(MARKUP);
  await press(page, "Place order");
  await expect(page.locator("dd", { hasText: MARKUP })).toHaveCount(3);
  const receipt = page.url();

  await visit(page, "/orders");
  await page.getByLabel("Nickname").fill("</script><u id=x>");
  await press(page, "Save");
  await expect(page.getByText("Nickname saved.")).toBeVisible();
  await addToCart(page, "tea");
  await visit(page, `/sales/${sale}`);
  await press(page, "Claim now");
  await expect(page.getByLabel("Address")).toHaveValue(MARKUP);

  const pages = ["/", "/products", "/p/tea", "/cart", "/boards", "/orders", receipt, page.url()];
  for (const path of [...pages, "/checkout", `/sales/${sale}`]) {
    await visit(page, path);
    await expect(page.locator("main")).toContainText(MARKUP);
    await expect(page.locator("#x")).toHaveCount(0);
  }
  await expect(page.locator(".winners li")).toContainText("</script><u id=x>");
  await visit(page, "/checkout");
  await expect(page.getByLabel("Address")).toHaveValue(MARKUP);

  await signInAsMerchant(page);
  const id = new URL(receipt).pathname.split("/").at(-1);
  const merchants = ["", "/products", "/product?handle=tea", "/schedule?handle=tea", "/orders"];
  for (const path of [...merchants, `/order?id=${id}`, `/slips?id=${id}`, `/sale?sale=${sale}`]) {
    await visit(page, `/admin${path}`);
    await expect(page.locator("main")).toContainText(MARKUP);
    await expect(page.locator("#x")).toHaveCount(0);
  }
});

test("a form on another site cannot change a cart", async ({ page, shop, expectedErrors }) => {
  expectedErrors.push(/403/);
  const variant = await shop.stock("tea");
  await addToCart(page, "tea");
  const body = `<form method="post" action="${shop.url}/api/cart/add">
    <input name="variant" value="${variant}"><button name="quantity" value="5">Win</button></form>`;
  const otherSite = shop.url.replace("shop.test", "other.test");
  await page.route(`${otherSite}/**`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(otherSite);
  await press(page, "Win");
  await expect(page.getByText("came from another site")).toBeVisible();
  await visit(page, "/cart");
  await expect(page.locator("output")).toHaveText("1");
});

test("a script that got into a page would not run", async ({ page, expectedErrors }) => {
  expectedErrors.push(/Content Security Policy/);
  await visit(page, "/");
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.body.insertAdjacentHTML(
          "beforeend",
          `<img src="data:," onerror="document.title=1">`,
        );
      }),
  );
  expect(blocked).toBe("script-src-attr");
});
