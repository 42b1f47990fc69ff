import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "./test.ts";

const PHONE = { width: 390, height: 844 };
const PATIENCE = { timeout: 20_000, intervals: [100, 250] };
/** WebDriver's name for the id in a reference to an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

type Reference = Record<typeof ELEMENT, string>;

/** `/usr/lib/ARCHITECTURE/webkit2gtk-VERSION/MiniBrowser` */
function findBrowser(): string {
  const found = readdirSync("/usr/lib")
    .filter((name) => name.includes("-linux-"))
    .map((name) => join("/usr/lib", name))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name, "MiniBrowser")))
    .find((path) => path.includes("/webkit2gtk-") && existsSync(path));
  if (!found) throw new Error("MiniBrowser is missing. It comes with Debian's webkit2gtk-driver.");
  return found;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function send<Value>(method: string, url: string, body?: object): Promise<Value> {
  const reply = await fetch(url, {
    method,
    signal: AbortSignal.timeout(30_000),
    ...(body && { body: JSON.stringify(body) }),
  });
  const { value } = (await reply.json()) as { value: Value };
  if (!reply.ok) throw new Error(`${method} ${url}: ${JSON.stringify(value)}`);
  return value;
}

/** WebKitWebDriver, its display and its browser, in a process group and a folder of their own. */
class Driver {
  private readonly folder = mkdtempSync(join(tmpdir(), "webkit-"));
  private leader: ChildProcess | undefined;

  /** Returns the address of a new session. */
  async start(): Promise<string> {
    execFileSync("which", ["WebKitWebDriver", "xvfb-run", "xauth"]);
    const options = { binary: findBrowser(), args: ["--automation"] };
    const url = await this.listen(await freePort());
    const { sessionId } = await send<{ sessionId: string }>("POST", `${url}/session`, {
      capabilities: { alwaysMatch: { "webkitgtk:browserOptions": options } },
    });
    return `${url}/session/${sessionId}`;
  }

  async stop(): Promise<void> {
    // SIGTERM first, so that Xvfb removes its lock file.
    if (this.signal("SIGTERM")) await new Promise((done) => setTimeout(done, 500));
    this.signal("SIGKILL");
    rmSync(this.folder, { recursive: true, maxRetries: 3 });
  }

  private async listen(port: number): Promise<string> {
    const [url, folder] = [`http://127.0.0.1:${port}`, this.folder];
    const folders = { TMPDIR: folder, XDG_CACHE_HOME: folder, XDG_DATA_HOME: folder };
    const settings = {
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      GDK_BACKEND: "x11",
      LC_ALL: "C.UTF-8",
    };
    this.leader = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
      env: { ...process.env, ...folders, ...settings, no_proxy: "127.0.0.1" },
      stdio: "ignore",
      detached: true,
    });
    await expect(() => send("GET", `${url}/status`), "WebKitWebDriver starts").toPass(PATIENCE);
    return url;
  }

  /** Returns whether anything in the group was still there. */
  private signal(signal: NodeJS.Signals): boolean {
    try {
      return this.leader?.pid !== undefined && process.kill(-this.leader.pid, signal);
    } catch {
      return false;
    }
  }
}

/** A WebKit window on the shop. Elements are named by CSS selectors. */
export class WebKit {
  constructor(
    private readonly session: string,
    private readonly origin: string,
  ) {}

  async resize(size: { width: number; height: number }): Promise<void> {
    await this.post("window/rect", size);
  }

  /** Loads a page, waits until the WASM has taken it over, and starts to collect its errors. */
  async visit(path: string): Promise<void> {
    await this.post("url", { url: this.origin + path });
    await expect(() => this.find(".hydrated"), `${path} hydrates`).toPass(PATIENCE);
    await this.run(`
      window.errors = [];
      console.error = (...parts) => errors.push(parts.join(" "));
      addEventListener("error", (event) => errors.push(event.message));
      addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    `);
  }

  /** The errors since `visit`, or `null` if a whole page has been loaded since. */
  errors(): Promise<string[] | null> {
    return this.run("return window.errors");
  }

  /** The driver refuses to click a control that is settling, so this tries until it is not. */
  async click(selector: string): Promise<void> {
    await expect(async () => {
      const element = await this.find(selector);
      await this.run("arguments[0].scrollIntoView({ block: 'center' })", element);
      await this.post(`element/${element[ELEMENT]}/click`, {});
    }, `a click on ${selector}`).toPass(PATIENCE);
  }

  async type(selector: string, text: string): Promise<void> {
    await this.click(selector);
    await this.post(`element/${(await this.find(selector))[ELEMENT]}/value`, { text });
  }

  async expectText(selector: string, text: string): Promise<void> {
    const read = () => this.run("return document.querySelector(arguments[0])?.innerText", selector);
    await expect.poll(async () => String(await read()), PATIENCE).toContain(text);
  }

  run<Value>(script: string, ...args: unknown[]): Promise<Value> {
    return this.post("execute/sync", { script, args });
  }

  private find(selector: string): Promise<Reference> {
    return this.post("element", { using: "css selector", value: selector });
  }

  private post<Value>(command: string, body: object): Promise<Value> {
    return send("POST", `${this.session}/${command}`, body);
  }
}

export const test = base.extend<{ webkit: WebKit }>({
  webkit: async ({ shop }, use) => {
    const driver = new Driver();
    try {
      const webkit = new WebKit(await driver.start(), `http://127.0.0.1:${new URL(shop.url).port}`);
      await webkit.resize(PHONE);
      await use(webkit);
    } finally {
      await driver.stop();
    }
  },
});
