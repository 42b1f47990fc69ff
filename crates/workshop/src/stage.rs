//! The presenter's buttons.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crowd::{Client, Simulation};
use embedded::Embedded;
use model::Millis;
use model::form::Form;
use model::id::{PacketId, SaleId};
use model::refusal::{Code, Refusal};
use model::sale::{Control, Terms};
use model::workshop::{Cue, StageAction};
use shop::Error;
use store::{StoreError, Visitor, granted};
use tokio::time::sleep;

use crate::demo::rewards::throw_packet;
use crate::demo::{one_of_each, refused, stock_sale};
use crate::{Workshop, furnish};

const OPENS_IN_MS: Millis = 30_000;
const LASTS_MS: Millis = 3_600_000;
const ON_SALE: [&str; 4] = ["studio-headphones", "clay-teapot", "film-camera", "skateboard"];
const CROWD_SIZE: usize = 200;
const CROWD_STAYS: Duration = Duration::from_secs(120);

impl Workshop {
    /// `units` is the size of a sale, or the number of shares in a packet. It is remembered.
    pub async fn act(
        &self,
        act: StageAction,
        units: Option<i64>,
    ) -> Result<Result<(), Refusal>, Error> {
        let _turn = self.acting.lock().await;
        let units = units.unwrap_or(self.units.load(Relaxed));
        self.units.store(units, Relaxed);
        match act {
            StageAction::Rush => self.start_sale("rush", units).await?,
            StageAction::Draw => self.start_sale("draw", units).await?,
            StageAction::Drop => self.start_drop().await?,
            StageAction::Packet => self.start_packet(units).await?,
            StageAction::Crowd if self.has_crowd() => self.send_crowd_away(),
            StageAction::Crowd => {
                self.let_crowd_in(granted!(self.shop.simulated_cookies(CROWD_SIZE)))
            }
            StageAction::Lapse => self.lapse_holds().await?,
            StageAction::Midnight => self.jump_to(self.shop.store.today().ends_at).await?,
            StageAction::Kill => {
                Embedded::kill(granted!(
                    self.venue.data.as_ref().ok_or(Refusal::from(Code::Forbidden))
                ))?;
                self.wait_for_redis().await?;
            }
            StageAction::Reset => self.reset().await?,
        }
        Ok(Ok(()))
    }

    pub async fn send_to_lesson(
        &self,
        slug: &'static str,
        signs: &'static [&'static str],
    ) -> Result<(), StoreError> {
        *self.lesson.lock() = Some((slug, signs));
        self.shop.store.give_cue(Cue { lesson: Some(slug.into()), ..Cue::default() }).await
    }

    async fn start_sale(&self, mode: &str, units: i64) -> Result<(), StoreError> {
        let (store, form) = (&self.shop.store, self.make_way().await?.with("mode", mode));
        let before = store.all_sales(0, 1).await?.pop().map(|sale| sale.label.handle);
        let before = ON_SALE
            .iter()
            .position(|handle| before.as_ref().is_some_and(|last| last.as_str() == *handle));
        let handle = ON_SALE[before.map_or(0, |turn| (turn + 1) % ON_SALE.len())];
        self.cue_sale(stock_sale(store, handle, units, form).await?).await
    }

    async fn start_drop(&self) -> Result<(), StoreError> {
        self.cue_sale(one_of_each(&self.shop.store, self.make_way().await?).await?).await
    }

    /// Closes whatever is running, and gives the times of the next sale.
    async fn make_way(&self) -> Result<Form, StoreError> {
        for sale in self.shop.store.current_sales(None).await? {
            self.shop.control_sale(&sale.id, Control::Close).await?.map_err(refused)?;
        }
        let opens_at = self.shop.store.now() + OPENS_IN_MS;
        let times =
            Form::default().with("opens_at", opens_at).with("closes_at", opens_at + LASTS_MS);
        Ok(times.with("hold_seconds", 90).with("list_hold_seconds", 120))
    }

    async fn cue_sale(&self, terms: Terms) -> Result<(), StoreError> {
        let id = SaleId::trusted(&self.shop.store.id_for("sale", None)[..12]);
        self.shop.store.create_sale(&id, &terms).await?.map_err(refused)?;
        self.shop.store.give_cue(Cue { sale: Some(id), ..Cue::default() }).await
    }

    async fn start_packet(&self, shares: i64) -> Result<(), StoreError> {
        let id = PacketId::trusted(self.shop.store.id_for("packet", None));
        throw_packet(&self.shop.store, &id, shares, self.shop.store.now() + 5 * 60_000).await?;
        self.shop.store.give_cue(Cue { packet: Some(id), ..Cue::default() }).await
    }

    fn let_crowd_in(&self, cookies: Vec<String>) {
        let door = Client::new(self.venue.own_address);
        let visit = async move {
            if let Err(error) = Simulation::default().run(&door, &cookies, CROWD_STAYS).await {
                tracing::warn!("the crowd did not come: {error}");
            }
        };
        *self.crowd.lock() = Some(self.shop.spawn(visit));
    }

    /// Nothing is special about how they lapse: the clock passes their deadlines.
    async fn lapse_holds(&self) -> Result<(), StoreError> {
        let mut last = None;
        for sale in self.shop.store.all_sales(0, 10).await? {
            last = last.max(self.shop.store.last_hold(&sale.id).await?);
        }
        self.jump_to(last.unwrap_or_default()).await
    }

    async fn jump_to(&self, moment: Millis) -> Result<(), StoreError> {
        let ahead = moment - self.shop.store.read_clock().await?;
        let here = self.here().await?;
        let now = self.shop.store.advance_clock(Duration::from_millis(ahead.max(0) as u64)).await?;
        // The room has not left, although by the clock nobody has been seen for a while.
        let stayed = here.into_iter().map(|shopper| Visitor { shopper, first_seen: now });
        self.shop.store.mark_seen(&stayed.collect::<Vec<_>>()).await?;
        self.shop.store.sweep().await?;
        self.shop.refresh();
        Ok(())
    }

    async fn wait_for_redis(&self) -> Result<(), StoreError> {
        for _ in 0..500 {
            sleep(Duration::from_millis(20)).await;
            if self.shop.store.read_clock().await.is_ok() {
                return Ok(());
            }
        }
        Err(StoreError::TimedOut)
    }

    async fn reset(&self) -> Result<(), Error> {
        self.send_crowd_away();
        self.lab.forget().await;
        let mut reset_at = self.reset_at.write().await;
        *reset_at = self.shop.store.now();
        self.students.forget();
        self.lesson.lock().take();
        // If only the ledger failed, the class still needs its products back.
        let wiped = self.shop.wipe().await;
        furnish(&self.shop.store).await?;
        self.shop.store.give_cue(Cue::default()).await?;
        self.shop.refresh();
        wiped
    }

    fn send_crowd_away(&self) {
        self.crowd.lock().take().inspect(|crowd| crowd.abort());
    }
}
