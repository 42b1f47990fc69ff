// A stand-in for Stripe on loopback, which refuses what Stripe's docs say that it refuses. Run as a
// program, it prints its address and serves until it is killed.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Stripe from "stripe";

export const KEY = "sk_test_standIn";
export const SECRET = "whsec_standIn";

type WithIntent<T, Names extends keyof T> = Pick<T, Names> & { payment_intent: string | null };
export type Session = WithIntent<
  Stripe.Checkout.Session,
  | "id"
  | "created"
  | "status"
  | "payment_status"
  | "amount_total"
  | "currency"
  | "metadata"
  | "url"
  | "success_url"
  | "cancel_url"
  | "expires_at"
>;
export type Refund = WithIntent<
  Stripe.Refund,
  "id" | "created" | "amount" | "currency" | "status" | "metadata" | "failure_reason"
>;
type Dispute = WithIntent<Stripe.Dispute, "id" | "created" | "amount" | "currency" | "status">;

/** What to do with a request: answer with a status, never answer, or do the work and then not. */
export type Trouble = 429 | 500 | "never" | "unheard" | undefined;

const SESSION_FIELDS: (keyof Stripe.Checkout.SessionCreateParams)[] = [
  "adaptive_pricing",
  "allowed_payment_method_types",
  "cancel_url",
  "client_reference_id",
  "customer_email",
  "expires_at",
  "line_items",
  "metadata",
  "mode",
  "payment_intent_data",
  "success_url",
];
const REFUND_FIELDS: (keyof Stripe.RefundCreateParams)[] = ["amount", "metadata", "payment_intent"];
const METHODS: Stripe.Checkout.SessionCreateParams.AllowedPaymentMethodType[] = [
  "alipay",
  "amazon_pay",
  "bancontact",
  "blik",
  "card",
  "eps",
  "ideal",
  "klarna",
  "link",
  "mobilepay",
  "p24",
  "paypal",
  "revolut_pay",
  "twint",
];
const LEAST_CHARGE = 50;

class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    readonly type = "invalid_request_error",
  ) {
    super(code.replaceAll("_", " "));
  }
}

function ensure(condition: unknown, code: string, status = 400): asserts condition {
  if (!condition) throw new Refusal(status, code);
}

const seconds = () => Math.floor(Date.now() / 1000);
const newId = (kind: string) => `${kind}_test_${randomBytes(12).toString("hex")}`;

function metadataOf(form: URLSearchParams): Record<string, string> {
  const own = [...form].filter(([name]) => name.startsWith("metadata["));
  return Object.fromEntries(own.map(([name, value]) => [name.slice(9, -1), value]));
}

function ensureKnown(form: URLSearchParams, fields: string[]): void {
  for (const [name, value] of form) {
    ensure(fields.includes(name.split("[")[0] ?? ""), "parameter_unknown");
    ensure(value !== "", "parameter_invalid_empty");
  }
}

export class StandIn {
  readonly sessions: Session[] = [];
  readonly refunds: Refund[] = [];
  readonly disputes: Dispute[] = [];
  /** Such as `POST /v1/refunds`. */
  readonly requests: string[] = [];
  trouble: (request: string) => Trouble = () => undefined;
  /** Without one, every webhook is lost. */
  webhookUrl: string | undefined;
  newRefundsAre = "succeeded";
  url = "";
  private readonly replies = new Map<string, { request: string; reply: object }>();
  private readonly server = createServer((request, response) => void this.serve(request, response));

  async start(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  session(idOrUrl: string): Session {
    const found = this.sessions.find(({ id }) => idOrUrl.endsWith(id));
    ensure(found, "resource_missing", 404);
    return found;
  }

  /** As a shopper on the hosted page. Returns whether it was still open. */
  async pay(idOrUrl: string): Promise<boolean> {
    const session = this.session(idOrUrl);
    if (session.status !== "open") return false;
    const paid = {
      status: "complete",
      payment_status: "paid",
      payment_intent: newId("pi"),
      url: null,
    };
    await this.announce("checkout.session.completed", Object.assign(session, paid));
    return true;
  }

  /** What was charged, less what has gone back or is on its way. */
  kept(sessions = this.sessions): number {
    const paid = sessions.filter((session) => session.payment_status === "paid");
    const standing = this.refunds.filter(
      (refund) =>
        refund.status !== "failed" && paid.some((s) => s.payment_intent === refund.payment_intent),
    );
    const charged = paid.reduce((sum, session) => sum + (session.amount_total ?? 0), 0);
    return standing.reduce((left, refund) => left - refund.amount, charged);
  }

  /** Without metadata, as the merchant does in Stripe's dashboard. */
  refund(intent: string | null, amount: number, metadata = {}): Refund {
    const session = this.sessions.find((one) => intent && one.payment_intent === intent);
    ensure(session, "resource_missing");
    ensure(!this.disputes.some((one) => one.payment_intent === intent), "charge_disputed");
    ensure(this.kept([session]) > 0, "charge_already_refunded");
    ensure(
      Number.isInteger(amount) && amount > 0 && amount <= this.kept([session]),
      "amount_too_large",
    );
    const [currency, status] = [session.currency ?? "", this.newRefundsAre];
    const refund = {
      id: newId("re"),
      created: seconds(),
      payment_intent: intent,
      amount,
      currency,
      status,
      metadata,
    };
    this.refunds.push(refund);
    void this.announce("refund.created", refund);
    return refund;
  }

  async dispute({ payment_intent, amount_total, currency }: Session): Promise<Dispute> {
    const money = { amount: amount_total ?? 0, currency: currency ?? "" };
    const dispute: Dispute = {
      id: newId("du"),
      created: seconds(),
      payment_intent,
      status: "needs_response",
      ...money,
    };
    this.disputes.push(dispute);
    await this.announce("charge.dispute.created", dispute);
    return dispute;
  }

  /** Signs an event with Stripe's own library, and gives the status that it is answered with. */
  async send(url: string, type: string, object: object, signing = {}): Promise<number> {
    const payload = JSON.stringify({ id: newId("evt"), object: "event", type, data: { object } });
    const signature = Stripe.webhooks.generateTestHeaderString({
      payload,
      secret: SECRET,
      ...signing,
    });
    const headers = { "content-type": "application/json", "stripe-signature": signature };
    return (await fetch(url, { method: "POST", headers, body: payload })).status;
  }

  async announce(type: string, object: object): Promise<void> {
    if (this.webhookUrl) await this.send(this.webhookUrl, type, object).catch(() => 0);
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? "", this.url);
    const [name, body] = [`${request.method} ${url.pathname}`, await text(request).catch(() => "")];
    const answer = (status: number, json: object) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(json));
    if (url.pathname.startsWith("/pay/")) return this.hostedPage(request, response);
    if (!url.pathname.startsWith("/v1/")) return void response.writeHead(204).end();
    this.requests.push(name);
    const trouble = this.trouble(name);
    if (trouble === "never") return;
    try {
      if (trouble === 429) throw new Refusal(429, "rate_limit");
      if (trouble === 500) throw new Refusal(500, "", "api_error");
      ensure(request.headers.authorization === `Bearer ${KEY}`, "", 401);
      ensure(request.headers["stripe-version"] === Stripe.API_VERSION, "wrong_version");
      const key = String(request.headers["idempotency-key"] ?? newId("none"));
      const earlier = this.replies.get(key);
      if (earlier && earlier.request !== name + body)
        throw new Refusal(400, "", "idempotency_error");
      const reply =
        earlier?.reply ?? structuredClone(this.act(name, new URLSearchParams(body || url.search)));
      this.replies.set(key, { request: name + body, reply });
      if (trouble !== "unheard") answer(200, reply);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      answer(error.status, {
        error: { type: error.type, code: error.code, message: error.message },
      });
    }
  }

  /** As Stripe does after a day. */
  forgetIdempotencyKeys(): void {
    this.replies.clear();
  }

  /** Everyone pays with one card. */
  private charges(intent: string | null): object {
    const card: Pick<Stripe.Charge.PaymentMethodDetails.Card, "fingerprint"> = {
      fingerprint: "Xt5EWLLDS7FJjR1c",
    };
    const paid = this.sessions.filter((one) => intent && one.payment_intent === intent);
    const data = paid.map(() => ({
      id: `ch_${intent}`,
      paid: true,
      payment_method_details: { card },
    }));
    return { object: "list", data, has_more: false };
  }

  private act(name: string, form: URLSearchParams): object {
    if (name === "POST /v1/checkout/sessions") return this.createSession(form);
    if (name === "GET /v1/checkout/sessions") return list(this.sessions, form);
    if (name === "GET /v1/charges") return this.charges(form.get("payment_intent"));
    if (name === "GET /v1/refunds") return list(this.refunds, form);
    if (name === "GET /v1/disputes") return list(this.disputes, form);
    if (name === "POST /v1/refunds") {
      ensureKnown(form, REFUND_FIELDS);
      return this.refund(form.get("payment_intent"), Number(form.get("amount")), metadataOf(form));
    }
    const session = this.session(name.replace(/\/expire$/, ""));
    if (name.endsWith("/expire")) {
      ensure(session.status === "open", "session_is_not_open");
      void this.announce(
        "checkout.session.expired",
        Object.assign(session, { status: "expired", url: null }),
      );
    }
    return session;
  }

  private createSession(form: URLSearchParams): Session {
    ensureKnown(form, SESSION_FIELDS);
    const line = (name: string) => form.get(`line_items[0][price_data]${name}`);
    const [amount, expires_at] = [Number(line("[unit_amount]")), Number(form.get("expires_at"))];
    const methods = [...form].filter(([name]) => name.startsWith("allowed_payment_method_types"));
    ensure(form.get("mode") === "payment" && line("[product_data][name]"), "parameter_missing");
    ensure(
      methods.length && methods.every(([, one]) => METHODS.includes(one)),
      "parameter_invalid",
    );
    ensure(/^[a-z]{3}$/.test(line("[currency]") ?? ""), "parameter_invalid");
    ensure(amount >= LEAST_CHARGE, "amount_too_small");
    ensure(amount <= 99_999_999, "amount_too_large");
    ensure(expires_at - seconds() >= 1800 && expires_at - seconds() <= 86_400, "parameter_invalid");
    ensure(/^https?:\/\//.test(form.get("success_url") ?? ""), "url_invalid");
    const id = newId("cs");
    const session: Session = {
      id,
      created: seconds(),
      expires_at,
      status: "open",
      payment_status: "unpaid",
      payment_intent: null,
      amount_total: amount * Number(form.get("line_items[0][quantity]")),
      currency: line("[currency]"),
      metadata: metadataOf(form),
      url: `${this.url}/pay/${id}`,
      success_url: form.get("success_url"),
      cancel_url: form.get("cancel_url"),
    };
    this.sessions.push(session);
    return session;
  }

  private async hostedPage(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const session = this.session(request.url ?? "");
    if (request.method === "POST" && (await this.pay(session.id))) {
      response.writeHead(303, { location: session.success_url ?? "" }).end();
      return;
    }
    const form = `<form method="post"><button>Pay ${session.amount_total}</button></form>`;
    const content = session.status === "open" ? form : "<p>This page has closed.</p>";
    response.writeHead(200, { "content-type": "text/html" });
    response.end(`<h1>Stand-in</h1>${content}<a href="${session.cancel_url}">Back to the shop</a>`);
  }
}

/** Newest first, and in short pages, so that paging is tested too. */
function list(all: (Session | Refund | Dispute)[], query: URLSearchParams): object {
  const [intent, since] = [query.get("payment_intent"), Number(query.get("created[gte]"))];
  const found = all
    .filter((one) => (!intent || one.payment_intent === intent) && one.created >= since)
    .reverse();
  const rest = found.slice(found.findIndex(({ id }) => id === query.get("starting_after")) + 1);
  const limit = Math.min(Number(query.get("limit") ?? 10), all.length > 20 ? 100 : 2);
  return { object: "list", data: rest.slice(0, limit), has_more: rest.length > limit };
}

if (process.argv[1] === import.meta.filename) {
  const standIn = new StandIn();
  await standIn.start();
  console.log(standIn.url);
}
