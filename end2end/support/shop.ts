import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { APIResponse, Route } from "@playwright/test";

const BINARY = join(import.meta.dirname, "../../target/dist/stampede");
export const TOKEN = "a token for tests";

export type Fields = Record<string, string | number>;

/** The release binary on a data folder of its own, and the merchant's ways to change it. */
export class Shop {
  private folder = mkdtempSync(join(tmpdir(), "shop-"));
  private server: ChildProcess | undefined;
  private port = 0;

  constructor(private readonly flags: string[]) {}

  get url(): string {
    return `http://shop.test:${this.port}`;
  }

  /** For this process, which does not know the browser's name for it. */
  get address(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Takes a backup. What it gives goes back to that backup, in a new folder and on the same port. */
  backUp(): (...flags: string[]) => Promise<void> {
    const file = `${this.folder}.tar`;
    execFileSync(BINARY, ["backup", file, "--data", this.folder]);
    return async (...flags) => {
      await this.remove();
      this.folder = mkdtempSync(join(tmpdir(), "shop-"));
      execFileSync(BINARY, ["restore", file, "--data", this.folder, ...flags]);
      rmSync(file);
      await this.start();
    };
  }

  /** Starts the server, or starts it again on the same port. */
  async start(): Promise<void> {
    const place = ["--data", this.folder, "--listen", `127.0.0.1:${this.port}`, "--log", "error"];
    const server = spawn(BINARY, ["serve", ...place, ...this.flags], {
      env: { ...process.env, STAMPEDE_ADMIN_TOKEN: TOKEN, STAMPEDE_FEATURES: "all" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.server = server;
    const [line] = await once(createInterface(server.stdout), "line");
    this.port = Number(String(line).split(":").at(-1));
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (this.server?.kill(signal)) await once(this.server, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  /** Reads, or with fields writes, as a new shopper who has the admin token. */
  async api<Reply>(path: string, fields?: Fields): Promise<Reply> {
    const pairs = Object.entries(fields ?? {}).map(([name, value]) => [name, String(value)]);
    const reply = await fetch(`${this.address}/api/${path}`, {
      headers: { authorization: `Bearer ${TOKEN}` },
      ...(fields && { method: "POST", body: new URLSearchParams(pairs) }),
    });
    if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
    return (await reply.json()) as Reply;
  }

  /** Lets a request that a test has intercepted reach the shop. */
  async forward(route: Route): Promise<APIResponse> {
    const url = new URL(route.request().url());
    const headers = { ...(await route.request().allHeaders()), host: url.host };
    return route.fetch({ url: url.href.replace(url.hostname, "127.0.0.1"), headers });
  }

  /** Creates or changes a product, and returns its first variant. */
  async stock(handle: string, fields: Fields = {}): Promise<string> {
    const product = { handle, title: handle, price: 300, stock: 100, ...fields };
    const saved = await this.api<{ variants: [{ id: string }] }>("admin/product", product);
    return saved.variants[0].id;
  }

  /** Opens a sale of a product named `drop`, and returns its id. */
  async openSale(terms: Fields = {}): Promise<string> {
    const [variant, now] = [terms.variant ?? (await this.stock("drop")), this.now()];
    const times = { opens_at: now - 1000, closes_at: now + 3_600_000, hold_seconds: 120 };
    const sale = { variant, price: 150, stock: 2, per_network: 0, ...times, ...terms };
    return (await this.api<{ id: string }>("admin/sale", sale)).id;
  }

  now(): number {
    return Date.now() + this.moveClock(0);
  }

  skipSeconds(seconds: number): void {
    this.moveClock(seconds * 1000);
  }

  skipTo(moment: string): void {
    this.moveClock(Date.parse(moment) - this.now());
  }

  /** Has the server read the clock now, and not at its next sweep. */
  async noticeClock(): Promise<void> {
    await fetch(`${this.address}/readyz`);
  }

  private moveClock(ms: number): number {
    const command = ["HINCRBY", "stampede:{till}:settings", "clock_offset", String(ms)];
    return Number(execFileSync("redis-cli", ["-s", join(this.folder, "redis.sock"), ...command]));
  }
}
