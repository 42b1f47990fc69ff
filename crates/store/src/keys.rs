//! The schema: every key that the shop uses, with its type and its lifetime.
//!
//! A key is `PREFIX:{tag}:name`. Redis Cluster puts keys with the same `{tag}` on one shard, where
//! one script can change them together.

use std::fmt::Display;

use model::account::Name;
use model::board::Measure;
use model::id::{Handle, OperationId, ShopperId};

use crate::StoreError;

/// Declares keys that share a tag, each once: as a Rust method, and a Lua function of the same name.
macro_rules! key_group {
    (
        $(#[$about:meta])* $group:ident:
        $($(#[$doc:meta])* $name:ident($($part:ident),*) = $pattern:literal;)*
    ) => {
        $(#[$about])*
        pub struct $group {
            root: String,
        }

        impl $group {
            /// Name, parameters and pattern.
            pub(crate) const ALL: &[(&str, &str, &str)] =
                &[$((stringify!($name), stringify!($($part),*), $pattern)),*];

            /// The one key that a script declares. It routes the call to the group's shard, and the
            /// script builds its other keys from it, since it learns most of them as it runs.
            pub fn root(&self) -> &str {
                &self.root
            }

            $(
                $(#[$doc])*
                pub fn $name(&self, $($part: impl Display),*) -> String {
                    format!(concat!("{root}", $pattern), root = self.root, $($part = $part),*)
                }
            )*
        }
    };
}

key_group! {
    /// Everything that must add up. All of it shares the tag `{till}`.
    TillKeys:

    /// Hash: the data's `format` and how far it is `migrated_to`, the cookie `secret`, which `ledger`
    /// is the shop's, the `clock_offset` that only tests and workshops move, the `invoice_series`,
    /// when it was `restored_at`, since when it is `behind_stripe`, whether a server `has_smtp`,
    /// whether the ledger `has_pictures` and there are `pictures_to_move` there, and the merchant's settings with their `revision`.
    settings() = "settings";

    /// Integer: the number of the latest change.
    sequence() = "sequence";
    /// Integer: written before each wait for replicas.
    replica_mark() = "replica-mark";
    /// Stream: one entry for each change. Trimmed behind its slowest consumer group.
    events() = "events";
    /// Hash: order to how often its event has failed to reach the ledger.
    ledger_failures() = "ledger:failures";
    /// Hash: order to the error for which its event was set aside.
    ledger_parked() = "ledger:parked";
    /// String: the token of whoever has the lock. Expires unless renewed.
    lock(name) = "lock:{name}";

    /// Hash: a product's `label`, `status`, and its `variants` as a JSON list of ids.
    product(handle) = "product:{handle}";
    /// Integer: the latest variant id.
    variant_count() = "variant-count";
    /// Hash: `label`, `price`, `tax`, `sku`, its own `picture`, whether it is `removed`, `hidden` or `uncounted`, and the books:
    /// `received = available + set_aside + held + sold`.
    variant(variant) = "variant:{variant}";
    /// List: every arrival or write-off of stock, as JSON.
    receipts() = "receipts";

    /// Hash: variant to quantity. Expires when left alone.
    cart(shopper) = "cart:{shopper}";
    /// String: the token of the cart's current revision. Expires with the cart.
    cart_token(shopper) = "cart:{shopper}:token";
    /// Hash: variant to the price that the shopper last saw, and the one before. Expires with the cart.
    cart_prices(shopper) = "cart:{shopper}:prices";
    /// String: the order that a token became. Expires.
    spent_token(shopper, token) = "cart:{shopper}:spent:{token}";
    /// String: marks an operation as done. Expires.
    operation(shopper, op) = "operation:{shopper}:{op}";

    /// Integer: the latest order number.
    order_count() = "order-count";
    /// String: an order as JSON.
    order(order) = "order:{order}";
    /// List: every order id, oldest first.
    orders() = "orders";
    /// Sorted set: unpaid orders and holds outside sales, by when they must be paid or confirmed.
    unpaid() = "orders:unpaid";
    /// Set: a network's cart orders that are not paid.
    unpaid_from(network) = "orders:unpaid:{network}";
    /// Sorted set: networks, by the units in those orders.
    unpaid_units() = "orders:unpaid-units";
    /// Integer: how many of a network's cart orders ended unpaid. Expires a day after the first.
    abandoned(network) = "orders:abandoned:{network}";
    /// Hash: a series of invoices or credit notes to its latest number.
    document_counts() = "document-counts";
    /// Hash: Stripe's PaymentIntent to the order that it was paid for.
    payment_intents() = "payment-intents";
    /// Hash: an alert's id to the alert as JSON, until the merchant dismisses it.
    alerts() = "alerts";
    /// Sorted set: jobs, by when each is next due. `queue` is `main`, `mail-urgent`, `mail-normal`,
    /// `mail-bulk` or `webhook-RECEIVER`. All but the first are capped.
    jobs(queue) = "jobs:{queue}";
    /// Hash: job to since when and why it has been failing, as JSON.
    job_failures(queue) = "jobs:{queue}:failures";
    /// Integer: how many jobs found their queue full. Expires.
    jobs_dropped() = "jobs-dropped";
    /// Integer: up to when the rate of sending is used up. Expires.
    mail_pace() = "mail:pace";
    /// Hash: the `first` order in the merchant's latest digest, and when that is `due_at`.
    digest() = "mail:digest";
    /// List: the orders in a digest. Expires.
    digest_orders(first) = "mail:digest:{first}";
    /// List: the mail that a demo has kept for a shopper, or for the `merchant`. Capped, and expires.
    inbox(reader) = "mail:inbox:{reader}";
    /// String: the books were checked a short while ago. Expires.
    audited() = "audited";
    /// Hash: shopper to their verified address, as JSON.
    emails() = "emails";
    /// Set: the shoppers who have verified a mailbox, which is named by a keyed hash.
    mailbox(mailbox) = "mailbox:{mailbox}";
    /// Hash: the `address` that a shopper is verifying, and their `guesses` at its code. Expires.
    email_code(shopper) = "shopper:{shopper}:email-code";
    /// Hash: shopper to when they asked for a reminder, which is `sale.ID`, `variant.ID` or `drops`.
    reminded(reminder) = "reminder:{reminder}";
    /// Set: the reminders that a shopper has asked for. Capped.
    reminders(shopper) = "shopper:{shopper}:reminders";
    /// Hash: a webhook's receiver, by its id, as JSON.
    receivers() = "receivers";
    /// Hash: a receiver's deliveries that are pending or recent, by their id, as JSON.
    deliveries(receiver) = "receiver:{receiver}:deliveries";
    /// Sorted set: its deliveries, by when they were last tried. Capped.
    recent_deliveries(receiver) = "receiver:{receiver}:recent";
    /// Hash: a staff key, by its id, as JSON with the hash of its token.
    staff_keys() = "staff-keys";
    /// String: marks a link that signs the owner in, by its code's SHA-256. Goes when used, or expires.
    sign_in_link(digest) = "sign-in-link:{digest}";
    /// Sorted set: a shopper's order ids, by order number.
    shopper_orders(shopper) = "shopper:{shopper}:orders";
    /// Sorted set: the sales that a shopper took part in, by time.
    shopper_sales(shopper) = "shopper:{shopper}:sales";
    /// Hash: shopper to the nickname they chose.
    nicknames() = "nicknames";
    /// String: the account that a guest has just signed in to. Expires.
    merged_into(guest) = "shopper:{guest}:adopter";

    /// Hash: a sale's `terms` and `variants` as JSON, a draw's `seed`, and figures such as `VARIANT:price` and `VARIANT:available`.
    sale(sale) = "sale:{sale}";
    /// Hash: shopper to their latest order in the sale.
    sale_claims(sale) = "sale:{sale}:claims";
    /// Sorted set: held orders, by deadline.
    sale_holds(sale) = "sale:{sale}:holds";
    /// Sorted set: held and placed orders, by order number.
    sale_winners(sale) = "sale:{sale}:winners";
    /// Hash: shopper to their ticket, invitation and ended holds in the sale, as JSON.
    sale_participants(sale) = "sale:{sale}:standings";
    /// Sorted set: `TURN:SHOPPER` for those who wait for a variant, or for `any`. Gone at the close.
    waiting_list(sale, variant) = "sale:{sale}:line:{variant}";
    /// Sorted set: `RANK:TICKET` for every ticket in the draw. Frozen at the opening.
    sale_draw(sale) = "sale:{sale}:draw";
    /// Hash: invitation code to `unused` or `used`.
    sale_invitations(sale) = "sale:{sale}:invitations";
    /// Hash: a draw's tickets to their shoppers, until the close.
    sale_entrants(sale) = "sale:{sale}:entrants";
    /// List: the draw's tickets that were past their network's share, in its order.
    sale_moved(sale) = "sale:{sale}:moved";
    /// Sorted set: shoppers whose tickets are not yet on a waiting list, by when their network has room.
    sale_deferred(sale) = "sale:{sale}:deferred";
    /// Sorted set: a network's shoppers, by when they last started a hold. Expires when it is quiet.
    sale_starts(sale, network) = "sale:{sale}:starts:{network}";
    /// Hash: shopper to the keyed hashes of their network. This and the next three expire 30 days after the close.
    sale_networks(sale) = "sale:{sale}:networks";
    /// Hash: the keyed hash of a phone or an address, to the latest order that gave it.
    sale_recipients(sale) = "sale:{sale}:recipients";
    /// Hash: order to the keyed hash of its card's fingerprint.
    sale_cards(sale) = "sale:{sale}:cards";
    /// Hash: the keyed hashes of the mailboxes that have taken part.
    sale_mailboxes(sale) = "sale:{sale}:mailboxes";
    /// Hash, for a sale, a packet, a pool or a day: how many shoppers each network has had, and who they are. Expires.
    shares(what) = "shares:{what}";
    /// HyperLogLog: the shoppers who have asked for a piece of a drop.
    sale_wanted(sale, variant) = "sale:{sale}:wanted:{variant}";
    /// String: how many times any sale has been edited.
    sale_edits() = "sales:edits";
    /// List: every sale id, oldest first.
    sales() = "sales";
    /// Sorted set: sales that have not closed, by opening time.
    current_sales() = "sales:current";
    /// Sorted set: the same, for one product.
    product_sales(handle) = "product:{handle}:sales";
    /// Sorted set: sales, by the next time that one of their deadlines falls due.
    deadlines() = "deadlines";

    /// Sorted set: handle to units sold. `span` is a date, `week:DATE`, `all`, or while
    /// one is being rebuilt `aside:TOKEN`.
    best_sellers(span) = "best-sellers:{span}";

    /// String, integer or sorted set, by the limit's kind: someone's recent tries. Expires.
    limit(name, who) = "limit:{name}:{who}";

    /// String: where a workshop's presenter has sent the room, as JSON.
    cue() = "cue";

    /// Integer: the number of the latest change to what the product list filters and sorts by.
    index_revision() = "shelf:revision";
    /// Sorted set: handles, by the number of their latest such change. `*` stands for all of them.
    index_changes() = "shelf:changes";

    /// Hash: `shop`, `spent`, `wallet:SHOPPER`, `packet:ID` and `pool:ID` to their credit. The
    /// shop's is negative, and all add up to zero.
    credit() = "credit";
    /// List: every movement of credit, as JSON.
    credit_journal() = "credit:journal";
    /// Sorted set: `packet:ID` and `pool:ID`, by when they end.
    credit_deadlines() = "credit:deadlines";
    /// List: a wallet's movements, as JSON. Capped.
    wallet_history(shopper) = "shopper:{shopper}:wallet";
    /// Hash: `day:N` or `packet:ID` to what a guest earned by it, so that no account earns it twice.
    earnings(guest) = "shopper:{guest}:earnings";
    /// Hash: an account of credit to what the shopper owes it, having earned it twice and spent it.
    debts(shopper) = "shopper:{shopper}:debts";
    /// List: a shopper's notices, as JSON. Capped.
    notices(shopper) = "shopper:{shopper}:notices";
    /// Bitmap: a bit for each day since 2020-01-01, set if the shopper checked in.
    checkins(shopper) = "shopper:{shopper}:checkins";
    /// Sorted set: the streaks that are unbroken on a day. Expires.
    streaks(day) = "streaks:{day}";

    /// Hash: a red packet's `terms` as JSON, and whether it is `closed`.
    packet(packet) = "packet:{packet}";
    /// List: the shares that are left.
    packet_shares(packet) = "packet:{packet}:shares";
    /// Hash: shopper to their position and share, as JSON.
    packet_grabs(packet) = "packet:{packet}:grabs";
    /// List: the packets that a shopper, or `shop`, has sent, newest first. Capped.
    packets_from(sender) = "packets:from:{sender}";
    /// Sorted set: open packets that the shop's pages show, by when they expire.
    listed_packets() = "packets:listed";

    /// Hash: shopper to their tickets for prize draws.
    prize_tickets() = "prize-tickets";
    /// List: what a shopper has drawn, as JSON. Capped.
    prizes_drawn(shopper) = "shopper:{shopper}:prizes";
    /// String: a prize pool as JSON.
    pool(pool) = "pool:{pool}";
    /// Set: `KIND:N` for each prize that is left.
    pool_prizes(pool) = "pool:{pool}:prizes";
    /// List: prize pools, newest first. Capped.
    pools() = "pools";
    /// Sorted set: those that have not ended, by when they will.
    open_pools() = "pools:open";
}

key_group! {
    /// Likes and follows, which set operations combine. They share the tag `{social}`.
    SocialKeys:

    /// Set: the shoppers who like a product.
    likers(handle) = "likers:{handle}";
    /// Sorted set: the products that a shopper likes, by time.
    likes(shopper) = "shopper:{shopper}:likes";
    /// Set: whom a shopper follows.
    following(shopper) = "shopper:{shopper}:following";
    /// Set: who follows a shopper.
    followers(shopper) = "shopper:{shopper}:followers";
    /// List: what an account has liked and followed, as JSON, newest first. Capped.
    activities(shopper) = "shopper:{shopper}:deeds";
    /// Sorted set: accounts, by the time of their latest activity.
    actors() = "doers";
    /// Sorted set: accounts that show their purchases, by since when.
    sharers() = "sharers";
}

pub struct Keys {
    prefix: String,
    pub till: TillKeys,
    pub social: SocialKeys,
}

impl Keys {
    pub fn new(prefix: &str) -> Result<Self, StoreError> {
        let allowed = |c: char| c.is_ascii_alphanumeric() || "-_.:".contains(c);
        if prefix.is_empty() || prefix.len() > 64 || !prefix.chars().all(allowed) {
            let rule = "1 to 64 letters, digits and the signs - _ . :";
            return Err(StoreError::Setup(format!("the prefix {prefix:?} must be {rule}")));
        }
        let till = TillKeys { root: format!("{prefix}:{{till}}:") };
        let social = SocialKeys { root: format!("{prefix}:{{social}}:") };
        Ok(Self { prefix: prefix.to_owned(), till, social })
    }

    /// How all of this shop's keys start, and no other shop's: a prefix cannot have a brace in it.
    pub fn start(&self) -> String {
        format!("{}:{{", self.prefix)
    }

    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    fn key(&self, tag: impl Display, name: impl Display) -> String {
        format!("{}:{{{tag}}}:{name}", self.prefix)
    }

    /// String: a product's description as JSON.
    pub fn description(&self, handle: &Handle) -> String {
        self.key("catalog", format_args!("product:{handle}"))
    }

    /// Hash: every handle, to its place in order of creation, title, status, tags and SKUs as JSON.
    pub fn index(&self) -> String {
        self.key("catalog", "index")
    }

    /// String: one of the merchant's pages as JSON.
    pub fn page(&self, slug: &Handle) -> String {
        self.key("catalog", format_args!("page:{slug}"))
    }

    /// Hash: a picture's address at another site, to the path of its copy.
    pub fn copied_pictures(&self) -> String {
        self.key("catalog", "copied-pictures")
    }

    /// String: how far the copying of those has got, as JSON. Expires.
    pub fn copying(&self) -> String {
        self.key("catalog", "copying")
    }

    /// Sorted set: published handles, by order of creation.
    pub fn newest(&self) -> String {
        self.key("catalog", "newest")
    }

    /// Set: published handles.
    pub fn published(&self) -> String {
        self.key("catalog", "published")
    }

    /// What `SECTION:TAG` is added to, for a set: the places of the published products that have a
    /// tag, within one section of the catalog.
    pub fn tags(&self) -> String {
        self.key("catalog", "tag:")
    }

    /// Sorted set: handle to score. `span` is a date, `week:DATE` or `all`. The first two expire.
    pub fn board(&self, by: Measure, span: &str) -> String {
        match by {
            Measure::Sales => self.till.best_sellers(span),
            Measure::Views => self.key("views", format_args!("most-viewed:{span}")),
        }
    }

    /// String: marks a batch of views as counted. Expires.
    pub fn view_batch(&self, batch: &str) -> String {
        self.key("views", format_args!("batch:{batch}"))
    }

    /// Sorted set: shoppers, by when they were last seen. Capped.
    pub fn last_seen(&self) -> String {
        self.key("presence", "last-seen")
    }

    /// Hash: shopper to when their previous visit ended. Trimmed with `last_seen`.
    pub fn last_visits(&self) -> String {
        self.key("presence", "last-visit")
    }

    /// Integer: the end of the latest block of shopper numbers.
    pub fn shopper_count(&self) -> String {
        self.key("activity", "shopper-count")
    }

    /// Bitmap, by shopper number: who was `active:DATE`, who was `new:DATE` (both expire), who was
    /// `ever` here, or a `scratch` result.
    pub fn activity(&self, name: impl Display) -> String {
        self.key("activity", name)
    }

    /// String: the account that has this name.
    pub fn account_named(&self, name: &Name) -> String {
        self.key(name.digest(), "named")
    }

    /// Hash: an account's `name`, `password` hash and `created_at`, and a link's `reset` token
    /// with its `reset_until`.
    pub fn account(&self, shopper: &ShopperId) -> String {
        self.key(shopper, "account")
    }

    /// Sorted set: an account's sessions, by when they end. Capped, and expires.
    pub fn sessions(&self, shopper: &ShopperId) -> String {
        self.key(shopper, "sessions")
    }

    /// Integer: a shopper's dense number. Expires when left alone.
    pub fn shopper_number(&self, shopper: &ShopperId) -> String {
        self.key(shopper, "number")
    }

    /// Sorted set: a shopper's last few products, by time. Expires when left alone.
    pub fn recent_views(&self, shopper: &ShopperId) -> String {
        self.key(shopper, "recent")
    }

    /// String: this shopper's view of this product was just counted. Expires.
    pub fn counted_view(&self, shopper: &ShopperId, handle: &Handle) -> String {
        self.key(shopper, format_args!("counted:{handle}"))
    }

    /// String: the fields that a page's form went through with, as JSON. Expires.
    pub fn sent_form(&self, shopper: &ShopperId, action: &str, op: &OperationId) -> String {
        self.key(shopper, format_args!("sent:{action}:{op}"))
    }

    /// String: a refused form's fields as JSON, for a browser without JavaScript. Expires.
    pub fn refused_form(&self, shopper: &ShopperId, action: &str) -> String {
        self.key(shopper, format_args!("refused:{action}"))
    }

    /// String: a refused order form as JSON, for a browser without JavaScript. Expires.
    pub fn draft(&self, shopper: &ShopperId) -> String {
        self.key(shopper, "draft")
    }
}
