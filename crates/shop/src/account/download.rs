use model::social::MAX_LIKES;
use serde_json::{Value, json};
use store::{Outcome, granted, limit};

use crate::Shop;
use crate::identity::Identity;

const ORDERS_AT_ONCE: usize = 100;

impl Shop {
    /// Everything that the shop keeps about a shopper, but for their password's hash.
    pub async fn download(&self, who: &Identity) -> Outcome<Value> {
        let (store, shopper) = (&self.store, &who.shopper);
        granted!(store.admit(&[(limit::DOWNLOADS, shopper.as_str())]).await?);
        let (record, me, cart, recent, last_visit) = tokio::try_join!(
            store.account(shopper),
            store.me(shopper),
            store.cart(shopper),
            self.recent(who),
            self.last_visit(who),
        )?;
        let (wallet, streak, tickets, prizes, packets, likes, profile) = tokio::try_join!(
            store.wallet(shopper),
            store.streak(shopper, None),
            store.prize_tickets(shopper),
            store.prizes_drawn(shopper),
            store.packets_from(Some(shopper)),
            store.likes(shopper, 0, 2 * MAX_LIKES),
            store.profile(shopper, shopper),
        )?;
        let mut orders = Vec::new();
        loop {
            let page = store.orders(shopper, orders.len(), ORDERS_AT_ONCE).await?;
            if page.is_empty() {
                break;
            }
            orders.extend(page);
        }
        let (email, reminders) = tokio::try_join!(store.email(shopper), store.reminders(shopper))?;
        Ok(Ok(json!({
            "account": record.map(|record| record.account),
            "email": email.map(|email| email.address),
            "reminders": reminders,
            "nickname": me.nickname.name,
            "last_visit": last_visit,
            "recent": recent.iter().map(|card| &card.handle).collect::<Vec<_>>(),
            "cart": cart.lines,
            "sales": me.standings,
            "orders": orders,
            "wallet": wallet,
            "check_ins": streak.ok().map(|streak| json!({ "streak": streak.streak, "month": streak.month })),
            "prize_tickets": tickets,
            "prizes": prizes,
            "packets": packets,
            "likes": likes,
            "profile": profile.ok(),
        })))
    }
}
