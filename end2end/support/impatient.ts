import { setTimeout as sleep } from "node:timers/promises";
import { errors, type Locator, type Page, type Route } from "@playwright/test";
import type { Shop } from "./shop.ts";
import { test as base, expect } from "./test.ts";

const SEED = Number(process.env.STAMPEDE_TEST_SEED || 1);
/** A total that has been showing for less than this has not been read. */
const READING_MS = 300;
const STEPS_SHOWN = 8;

const PHONE = { width: 390, height: 844 };
const DESKTOP = { width: 1280, height: 800 };

const NETWORK_ERRORS = [
  /^Failed to load resource: .* status of (401|403|404|409|422|429) (?!.*\/(pkg|demo|pictures)\/)/,
  /^Failed to load resource: net::ERR_FAILED \S+\/api\//,
];
const CUT_SHORT =
  /ERR_ABORTED|interrupted by another navigation|context was destroyed|Not attached/;

const BUTTONS = "main :is(button:enabled, summary, .chip, [type=checkbox]):not(.admin-nav *)";
const LINKS = 'main a[href^="/"]:not([download], .admin-nav *)';

/** The same seed gives the same choices. How fast the shop answers is left to chance. */
export class Dice {
  constructor(private state: number) {}

  /** From `least` to `most`, both included. The generator is Mulberry32. */
  between(least: number, most: number): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return least + Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * (most - least + 1));
  }

  oneIn(times: number): boolean {
    return this.between(1, times) === 1;
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.between(0, items.length - 1)];
  }
}

/** What was on screen when an order form was sent. `total` is in minor units. */
interface Sighting {
  at: number;
  total: number | null;
  shownMs: number;
}

export interface Order {
  id: string;
  number: number;
  total: number;
  placed_at: number | null;
}

declare global {
  interface Window {
    reportSighting(sighting: Sighting): Promise<void>;
  }
}

/** Runs in the page. */
function watchTotals(): void {
  let shown: { total: number | null; since: number } = { total: null, since: 0 };
  const look = () => {
    const prices = [...document.querySelectorAll(".total .price")];
    const text = prices.find((price) => price.checkVisibility())?.textContent;
    const total = text ? Number(text.replace(/\D/g, "")) : null;
    if (total !== shown.total) shown = { total, since: Date.now() };
  };
  const report = ({ target }: Event) => {
    const action = (target as Element).getAttribute("action");
    if (action !== "/api/checkout" && action !== "/api/order/confirm") return;
    look();
    const at = Date.now();
    void window.reportSighting({ at, total: shown.total, shownMs: at - shown.since });
  };
  setInterval(look, 20);
  addEventListener("submit", report, true);
}

/** Runs in the page. A second tap can land on anything. */
function stayInTheShop(): void {
  window.print = () => {};
  const guard = (event: Event) => {
    const link = (event.target as Element).closest("a");
    if (link && link.origin !== location.origin) event.preventDefault();
  };
  addEventListener("click", guard, true);
}

/** Runs in the page. */
function fillBlanks(control: Element, text: string): void {
  const fields = control.closest("form")?.querySelectorAll<HTMLInputElement>("input:required");
  for (const field of fields ?? []) {
    if (field.value || !["text", "number", "password"].includes(field.type)) continue;
    field.value = field.type === "number" || field.inputMode ? "2" : text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** Taps start page loads of their own, which cut short whatever comes next. */
function ignoreCutShort(error: Error): void {
  if (!CUT_SHORT.test(error.message)) throw error;
}

export interface Taps {
  /** The least and the most milliseconds between the two. */
  gap?: [number, number];
  /** Happens once the finger is over the control. */
  before?: () => Promise<unknown>;
  /** Starts with the first tap. */
  during?: () => Promise<unknown>;
  losesReply?: boolean;
}

/** Someone in a hurry, with a browser of their own. They put `name` on their orders. */
export class Player {
  private readonly steps: string[] = [];
  private readonly stepsToFaults: string[] = [];
  private readonly sightings: Sighting[] = [];

  constructor(
    readonly name: string,
    readonly page: Page,
    readonly shop: Shop,
    readonly dice: Dice,
  ) {}

  async start(): Promise<void> {
    const { page } = this;
    page.setDefaultTimeout(15_000);
    page.on("dialog", (dialog) => dialog.accept().catch(() => {}));
    page.on("popup", (popup) => popup.close());
    // With a listener, no chooser opens.
    page.on("filechooser", () => {});
    page.on("pageerror", (error) => this.noteError(String(error)));
    page.on("console", (message) => {
      if (message.type() === "error") this.noteError(`${message.text()} ${message.location().url}`);
    });
    await page.exposeFunction("reportSighting", (seen: Sighting) => this.noteSighting(seen));
    await page.addInitScript(watchTotals);
    await page.addInitScript(stayInTheShop);
    // So that Back has somewhere in the shop to go.
    await this.open("/");
  }

  /** Loads a page that must exist, and waits until the WASM has taken it over. */
  async open(path: string): Promise<void> {
    this.note(`opens ${path}`);
    await expect(async () => {
      const reply = await this.page.goto(path);
      expect(reply?.status(), path).toBe(200);
      await expect(this.page.locator(".hydrated")).toBeAttached();
    }).toPass({ timeout: 20_000 });
  }

  /** Aims at a control, and taps that point of the screen twice, whatever is there by then. */
  async doubleTap(control: Locator, taps: Taps = {}): Promise<void> {
    await control.hover();
    await this.tapTwiceOn(control, taps);
  }

  /** Double taps a button of the page, or less often a link. */
  async tapAnything(): Promise<void> {
    const [buttons, links] = [await this.visible(BUTTONS), await this.visible(LINKS)];
    const prefersLink = this.dice.oneIn(4) && links.length > 0;
    const control = this.dice.pick(prefersLink || buttons.length === 0 ? links : buttons);
    const losesReply = this.dice.oneIn(3);
    try {
      await control?.evaluate(fillBlanks, this.name, { timeout: 2000 });
      await control?.hover({ timeout: 2000 });
      if (control) await this.tapTwiceOn(control, { losesReply });
    } catch (error) {
      if (!(error instanceof errors.TimeoutError)) ignoreCutShort(error as Error);
      this.note("finds that the control has gone");
    }
  }

  /** Does one of the things that people do when a page seems slow, or none. */
  async fidget(): Promise<void> {
    const habits = [this.back, this.reload, this.backFromLoading, undefined, undefined];
    await this.dice.pick(habits)?.call(this).catch(ignoreCutShort);
  }

  /** Follows a link, reloads, and goes Back while hydration waits for the page's own code. */
  async backWhileHydrating(link: Locator): Promise<void> {
    this.note("follows a link, reloads, and goes Back before the page's code arrives");
    const [{ page }, from] = [this, this.page.url()];
    await link.click();
    await page.waitForURL((url) => url.href !== from);
    const hasGoneBack = page.waitForResponse(/stampede\.wasm$/).then(async (reply) => {
      await reply.finished();
      await sleep(this.dice.between(300, 500));
      await this.back();
    });
    await page.route(/(?<!stampede)\.wasm$/, (route) => hasGoneBack.then(() => route.continue()));
    await page.reload({ waitUntil: "commit" });
    await hasGoneBack;
    await page.unrouteAll({ behavior: "wait" });
    await expect.soft(page.locator(".hydrated"), "hydrated after Back").toBeAttached();
  }

  /** Waits for as long as it takes to read a total. */
  async read(): Promise<void> {
    await sleep(READING_MS + 100);
  }

  /** The orders that have been placed in this name, also if they were cancelled later. */
  async orders(): Promise<Order[]> {
    const behind = async () => (await this.shop.api<{ behind: number }>("admin/ledger")).behind;
    await expect.poll(behind, { intervals: [50, 100, 250] }).toBe(0);
    const { orders } = await this.shop.api<{ orders: Order[] }>(`admin/orders?q=${this.name}`);
    return orders.filter((order) => order.placed_at !== null);
  }

  /** Describes each order whose total had not been read by the last tap before it was placed. */
  async unreadOrders(): Promise<string[]> {
    return (await this.orders()).flatMap(({ number, total, placed_at }) => {
      const seen = this.sightings.findLast(({ at }) => at <= (placed_at ?? 0));
      if (seen?.total === total && seen.shownMs >= READING_MS) return [];
      const screen = seen ? `${seen.total} had been showing for ${seen.shownMs} ms` : "no tap";
      return [`${this.name}'s order no. ${number} is for ${total}, after: ${screen}`];
    });
  }

  note(step: string): void {
    this.steps.push(step);
  }

  story(): string {
    const last = [`${this.name}'s last steps:`, ...this.steps.slice(-STEPS_SHOWN)].join("\n  ");
    return [...this.stepsToFaults, last].join("\n");
  }

  private async tapTwiceOn(control: Locator, taps: Taps): Promise<void> {
    const gap = this.dice.between(...(taps.gap ?? [100, 500]));
    const across = this.dice.between(20, 80) / 100;
    if (await this.page.locator(".order-form").count()) await this.read();
    const text = (await control.innerText({ timeout: 2000 })).replace(/\s+/g, " ").slice(0, 40);
    const box = await control.boundingBox({ timeout: 2000 });
    if (!box) return;
    const [x, y] = [box.x + box.width * across, box.y + box.height / 2];
    if (taps.losesReply) await this.loseNextReply();
    await taps.before?.();
    this.note(`taps "${text}" twice, ${gap} ms apart, on ${new URL(this.page.url()).pathname}`);
    await Promise.all([this.page.mouse.click(x, y), sleep(gap), taps.during?.()]);
    await this.page.mouse.click(x, y);
    await sleep(this.dice.between(100, 300));
    await this.page.unrouteAll({ behavior: "wait" });
  }

  private async loseNextReply(): Promise<void> {
    let isLost = false;
    await this.page.route("**/api/**", async (route: Route) => {
      const request = route.request();
      if (isLost || request.method() !== "POST" || request.isNavigationRequest()) {
        return route.continue();
      }
      isLost = true;
      await this.shop.forward(route);
      this.note(`loses the reply to ${new URL(request.url()).pathname}`);
      await route.abort();
    });
  }

  private async visible(selector: string): Promise<Locator[]> {
    const controls = this.page.locator(selector).filter({ visible: true });
    return (await controls.all().catch(ignoreCutShort)) ?? [];
  }

  private async back(): Promise<void> {
    this.note("goes Back");
    await this.page.goBack({ waitUntil: "commit" });
    await sleep(this.dice.between(100, 400));
  }

  private async reload(): Promise<void> {
    this.note("reloads");
    await this.page.reload({ waitUntil: "commit" });
    await sleep(this.dice.between(0, 400));
  }

  private async backFromLoading(): Promise<void> {
    await this.reload();
    await this.back();
  }

  private noteSighting(seen: Sighting): void {
    this.sightings.push(seen);
    this.note(`sends the order form, with ${seen.total} showing for ${seen.shownMs} ms`);
  }

  /** The `newShopper` fixture fails the test. This keeps what led up to it. */
  private noteError(text: string): void {
    if (NETWORK_ERRORS.some((expected) => expected.test(text))) return;
    const heading = `${this.name}'s steps before ${text.slice(0, 200).split("\n", 2).join(" ")}`;
    this.stepsToFaults.push([heading, ...this.steps.slice(-STEPS_SHOWN)].join("\n  "));
  }
}

interface Fixtures {
  players: Player[];
  newPlayer: (name: string, device: "phone" | "desktop") => Promise<Player>;
}

export const test = base.extend<Fixtures>({
  // Automatic, so that it ends after the fixtures that check the console and the audit.
  players: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
    async ({}, use, { errors }) => {
      expect(Number.isInteger(SEED), "STAMPEDE_TEST_SEED is a whole number").toBe(true);
      const players: Player[] = [];
      await use(players);
      if (errors.length === 0) return;
      console.log([`STAMPEDE_TEST_SEED=${SEED}`, ...players.map((one) => one.story())].join("\n"));
    },
    { auto: true },
  ],

  newPlayer: async ({ players, newShopper, shop, expectedErrors }, use) => {
    expectedErrors.push(...NETWORK_ERRORS);
    await use(async (name, device) => {
      const viewport = device === "phone" ? PHONE : DESKTOP;
      const page = await newShopper({ viewport, acceptDownloads: false });
      const player = new Player(name, page, shop, new Dice(SEED * 100 + players.length));
      players.push(player);
      await player.start();
      return player;
    });
  },
});
