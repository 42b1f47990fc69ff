// A real mail server, and the mail that it was given.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";

export interface Mail {
  Subject: string;
  Text: string;
  HTML: string;
}

async function freeAddress(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return `127.0.0.1:${port}`;
}

export class Mailpit {
  private constructor(
    private readonly process: ChildProcess,
    private readonly api: string,
    /** For `stampede serve`. */
    readonly flags: string,
  ) {}

  static async start(): Promise<Mailpit> {
    const [smtp, api] = [await freeAddress(), await freeAddress()];
    const quiet = ["--quiet", "--disable-version-check", "--smtp-disable-rdns"];
    const process = spawn("mailpit", ["--smtp", smtp, "--listen", api, ...quiet], {
      stdio: "inherit",
    });
    await once(process, "spawn");
    const mailpit = new Mailpit(
      process,
      api,
      `--smtp smtp://${smtp} --mail-from shop@shop.example`,
    );
    await expect(() => mailpit.get("messages")).toPass();
    return mailpit;
  }

  stop(): void {
    this.process.kill();
  }

  /** Waits for a mail whose subject starts so. */
  async mail(subject: string): Promise<Mail> {
    const find = async () => {
      const { messages } = await this.get<{ messages: { ID: string; Subject: string }[] }>(
        "messages",
      );
      return messages.find(({ Subject }) => Subject.startsWith(subject))?.ID;
    };
    await expect.poll(find, { message: subject, timeout: 20_000 }).toBeDefined();
    return this.get(`message/${await find()}`);
  }

  /** The path and query of the first link in such a mail. */
  async link(subject: string): Promise<string> {
    return (await this.mail(subject)).Text.match(/http:\/\/[^/]+(\S+)/)?.[1] ?? "";
  }

  private async get<Reply>(path: string): Promise<Reply> {
    return (await fetch(`http://${this.api}/api/v1/${path}`)).json() as Promise<Reply>;
  }
}
