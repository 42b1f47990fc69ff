//! A shopper's timeline: their own notices, and what the people whom they follow did.

use std::cmp::Reverse;
use std::collections::HashMap;

use model::Millis;
use model::id::{Handle, ShopperId};
use model::lifecycle::State;
use model::order::Order;
use model::social::{News, Story};
use serde::Deserialize;

use crate::script::{Script, script};
use crate::{Store, StoreError};

static TIMELINE: Script = script!("timeline.lua");
static PURCHASES: Script = script!("purchases.lua");

const SHOWN: usize = 40;
const SHARERS_AT_ONCE: usize = 25;
/// A hold is about to lapse in the second half of its time, or in its last hour if that is later.
const MAX_WARNING_MS: Millis = 3_600_000;

#[derive(Deserialize)]
struct Activity {
    kind: Kind,
    who: ShopperId,
    /// A handle, or whom they followed.
    object: String,
    at: Millis,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Liked,
    Bought,
    Followed,
}

impl Store {
    /// Newest first.
    pub async fn timeline(&self, shopper: &ShopperId) -> Result<Vec<News>, StoreError> {
        let notices = self.keys.till.notices(shopper);
        let (mut news, orders, others) = tokio::try_join!(
            self.connection.newest::<News>(&notices, SHOWN),
            self.orders(shopper, 0, SHOWN / 2),
            self.news_of_follows(shopper),
        )?;
        news.extend(orders.iter().flat_map(|order| notices_of(order, self.now())).chain(others));
        news.sort_by_key(|news| Reverse(news.at));
        Ok(news)
    }

    /// Only what is bought from now on is shown, and turning it off hides all of it.
    pub async fn share_purchases(&self, shopper: &ShopperId, on: bool) -> Result<(), StoreError> {
        let (sharers, id) = (self.keys.social.sharers(), shopper.as_str());
        match on {
            true => {
                self.write(redis::cmd("ZADD").arg((sharers, "NX", self.read_clock().await?, id)))
                    .await
            }
            false => self.write(redis::cmd("ZREM").arg((sharers, id))).await,
        }
    }

    pub async fn shares_purchases(&self, shopper: &ShopperId) -> Result<bool, StoreError> {
        let member = (self.keys.social.sharers(), shopper.as_str());
        Ok(self
            .connection
            .send::<Option<Millis>>(redis::cmd("ZSCORE").arg(member))
            .await?
            .is_some())
    }

    async fn news_of_follows(&self, shopper: &ShopperId) -> Result<Vec<News>, StoreError> {
        let mut activities: Vec<Activity> =
            self.social(&TIMELINE, (shopper.as_str(), SHOWN)).list().await?;
        let both = (2, self.keys.social.following(shopper), self.keys.social.sharers());
        let sharers: Vec<(String, Millis)> = self
            .connection
            .send(redis::cmd("ZINTER").arg((both, "WEIGHTS", 0, 1, "WITHSCORES")))
            .await?;
        for some in sharers.chunks(SHARERS_AT_ONCE) {
            activities.extend(self.till(&PURCHASES, some).list().await?);
        }
        activities.sort_by_key(|activity| Reverse(activity.at));
        activities.truncate(SHOWN);

        let (follows, of_products): (Vec<_>, Vec<_>) =
            activities.iter().partition(|activity| activity.kind == Kind::Followed);
        let handles: Vec<_> =
            of_products.iter().map(|activity| Handle::trusted(&activity.object)).collect();
        let followed = follows.iter().map(|activity| ShopperId::trusted(&activity.object));
        let ids: Vec<_> =
            activities.iter().map(|activity| activity.who.clone()).chain(followed).collect();
        let (cards, people) = tokio::try_join!(self.cards(&handles), self.people(&ids))?;
        let labels: HashMap<_, _> =
            cards.iter().map(|card| (card.handle.as_str(), &card.label)).collect();
        let people: HashMap<_, _> = ids.iter().map(ShopperId::as_str).zip(people).collect();

        let tell = |Activity { kind, who, object, at }: &Activity| {
            let (who, label) =
                (people[who.as_str()].clone(), labels.get(&**object).copied().cloned());
            let story = match kind {
                Kind::Liked => Story::Liked { who, label: label? },
                Kind::Bought => Story::Bought { who, label: label? },
                Kind::Followed => Story::Followed { who, whom: people[&**object].clone() },
            };
            Some(News { at: *at, story })
        };
        Ok(activities.iter().filter_map(tell).collect())
    }
}

/// These follow from the order itself, so a rush writes nothing for them.
fn notices_of(order: &Order, now: Millis) -> Vec<News> {
    let Some(line) = order.lines.first().filter(|_| !order.is_from_cart()) else {
        return Vec::new();
    };
    let (label, path) = (line.label.clone(), order.id.path());
    let won = News {
        at: order.created_at,
        story: Story::Won { label: label.clone(), path: path.clone() },
    };
    let until = order.expires_at.unwrap_or_default();
    let warned_at = until - MAX_WARNING_MS.min((until - order.created_at) / 2);
    match order.state {
        State::Held if now >= warned_at => {
            vec![News { at: warned_at, story: Story::AboutToLapse { label, path } }, won]
        }
        State::Expired => vec![News { at: until, story: Story::Lapsed { label, path } }, won],
        _ => vec![won],
    }
}
