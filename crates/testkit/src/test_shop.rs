use std::ops::Deref;
use std::sync::OnceLock;
use std::time::Duration;

use model::Millis;
use model::account::Name;
use model::board::{BoardQuery, Measure, Period};
use model::cart::{Amount, Cart, CartChange};
use model::catalog::ProductEdit;
use model::details::Details;
use model::form::Form;
use model::id::{Handle, PacketId, SaleId, ShopperId, TicketId, VariantId};
use model::money::Money;
use model::order::{Checkout, Order, Placement};
use model::packet::PacketTerms;
use model::refusal::Refusal;
use model::sale::{Claim, Terms};
use model::settings::SettingsChange;
use store::{Store, random_token};

use crate::{Postgres, RedisServer};

/// A store in a Redis of its own, with short ways to do the usual things. Faults fail the test.
pub struct TestShop {
    pub store: Store,
    pub redis: RedisServer,
    postgres: OnceLock<Postgres>,
}

impl Deref for TestShop {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

pub fn shopper() -> ShopperId {
    ShopperId::trusted(random_token())
}

pub fn shoppers<const N: usize>() -> [ShopperId; N] {
    std::array::from_fn(|_| shopper())
}

pub fn account() -> ShopperId {
    shopper().for_account(&random_token()[..24])
}

/// To be collected and paid for later.
pub fn collection() -> Placement {
    Placement {
        details: Details { name: "Ada".into(), ..Details::default() },
        ..Placement::default()
    }
}

impl TestShop {
    pub async fn open() -> Self {
        Self::on(RedisServer::start().await).await
    }

    pub async fn on(redis: RedisServer) -> Self {
        let store = Store::open(&redis.address(), "test").await.unwrap();
        store.set_features(model::feature::Features::ALL).await.unwrap();
        Self { store, redis, postgres: OnceLock::new() }
    }

    /// Where its ledger goes, if this run of the tests is on PostgreSQL.
    pub fn postgres_url(&self) -> Option<String> {
        std::env::var_os("STAMPEDE_TEST_POSTGRES")?;
        Some(self.postgres.get_or_init(Postgres::start).url())
    }

    /// The same shop as another server process would see it.
    pub async fn second_store(&self) -> Store {
        Store::open(&self.redis.address(), "test").await.unwrap()
    }

    pub fn at(&self, address: &str) -> Store {
        self.reached_from(address.parse().unwrap())
    }

    /// Creates a product with one variant, or changes its price.
    pub async fn stock(&self, handle: &str, price: Money, stock: i64) -> VariantId {
        let form = Form::default().with("price", price).with("stock", stock);
        self.stock_with(handle, form).await.remove(0)
    }

    pub async fn stock_with(&self, handle: &str, form: Form) -> Vec<VariantId> {
        let edit = ProductEdit::parse(&form.with("handle", handle).with("title", handle)).unwrap();
        let product = self.save_product(&edit).await.unwrap().unwrap();
        product.variants.into_iter().map(|variant| variant.id).collect()
    }

    pub async fn available(&self, handle: &str) -> i64 {
        let product = self.product(&Handle::trusted(handle)).await.unwrap().unwrap();
        product.variants.iter().map(|variant| variant.available).sum()
    }

    pub async fn add(&self, shopper: &ShopperId, variant: &VariantId, quantity: i64) -> Cart {
        let change =
            CartChange { variant: variant.clone(), amount: Amount::Add(quantity), op: None };
        self.change_cart(shopper, &change).await.unwrap().unwrap()
    }

    pub async fn submit(&self, shopper: &ShopperId, cart: &Cart) -> Result<Order, Refusal> {
        let checkout =
            Checkout { token: cart.token.clone(), total_seen: cart.total, placement: collection() };
        self.checkout(shopper, &checkout).await.unwrap()
    }

    pub async fn buy(&self, shopper: &ShopperId, variant: &VariantId, quantity: i64) -> Order {
        self.submit(shopper, &self.add(shopper, variant, quantity).await).await.unwrap()
    }

    /// The form for a sale at 500 that is open now, for an hour, with holds of a minute.
    pub fn sale_form(&self, variant: &VariantId, stock: i64) -> Form {
        let form = Form::default().with("variant", variant).with("price", 500).with("stock", stock);
        let form = form.with("opens_at", self.now() - 1000).with("hold_seconds", 60);
        form.with("closes_at", self.now() + 3_600_000)
    }

    pub async fn open_sale(&self, form: Form) -> SaleId {
        let id = SaleId::trusted(random_token());
        self.create_sale(&id, &Terms::parse(&form).unwrap()).await.unwrap().unwrap();
        id
    }

    /// A product named `drop`, with all its units in an open sale.
    pub async fn drop_of(&self, units: i64) -> SaleId {
        let variant = self.stock("drop", 900, units).await;
        self.open_sale(self.sale_form(&variant, units)).await
    }

    pub async fn claim_one(&self, shopper: &ShopperId, sale: &SaleId) -> Result<Order, Refusal> {
        self.claim(shopper, &Claim::one_of(sale)).await.unwrap()
    }

    /// A product named `drop`, with all its units in a draw that opens in a minute.
    pub async fn draw_of(&self, units: i64) -> SaleId {
        let form = self.sale_form(&self.stock("drop", 900, units).await, units);
        self.open_sale(form.with("mode", "draw").with("opens_at", self.now() + 60_000)).await
    }

    pub async fn enter_one(&self, shopper: &ShopperId, sale: &SaleId) -> Result<TicketId, Refusal> {
        self.enter(shopper, &Claim::one_of(sale)).await.unwrap()
    }

    /// Where a shopper stands, such as `Waiting 2`, `Won Held` or `Placed`.
    pub async fn participation(&self, shopper: &ShopperId, sale: &SaleId) -> String {
        let me = self.me(shopper).await.unwrap();
        let Some(participation) = me.participation_in(sale) else { return String::new() };
        let ticket = participation.ticket.as_ref();
        let live_order = participation.order.as_ref().filter(|order| order.state.is_live());
        let words = [
            ticket.map(|ticket| format!("{:?}", ticket.fate)),
            ticket.and_then(|ticket| ticket.place).map(|place| place.to_string()),
            live_order.map(|order| format!("{:?}", order.state)),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub async fn standings(&self, shoppers: &[ShopperId], sale: &SaleId) -> Vec<String> {
        let mut all = Vec::new();
        for shopper in shoppers {
            all.push(self.participation(shopper, sale).await);
        }
        all
    }

    /// An account with a record, and so with a profile.
    pub async fn member(&self) -> ShopperId {
        let name = Name::parse(&random_token()).unwrap();
        self.create_account(&shopper(), &name, "hash".into()).await.unwrap().unwrap().id
    }

    pub async fn balance(&self, shopper: &ShopperId) -> Money {
        self.wallet(shopper).await.unwrap().balance
    }

    /// Changes settings, as the merchant's form would.
    pub async fn set(&self, name: &str, value: impl ToString) {
        let as_it_is = |text: &str| Ok(text.to_owned());
        let change = SettingsChange::parse(&Form::default().with(name, value), as_it_is, as_it_is);
        self.change_settings(&change.unwrap()).await.unwrap().unwrap();
    }

    /// A red packet for anyone, that lasts an hour.
    pub async fn packet_of(
        &self,
        sender: Option<&ShopperId>,
        total: Money,
        count: i64,
    ) -> Result<PacketId, Refusal> {
        let form = Form::default()
            .with("total", total)
            .with("count", count)
            .with("expires_at", self.now() + 3_600_000);
        let (id, terms) = (
            PacketId::trusted(random_token()),
            PacketTerms::parse(&form, &self.settings().policy.rewards)?,
        );
        self.send_packet(&id, sender, &terms).await.unwrap().map(|()| id)
    }

    pub async fn latest_order(&self, shopper: &ShopperId) -> Order {
        self.orders(shopper, 0, 1).await.unwrap().remove(0)
    }

    /// Moves the clock on, and acts on the deadlines that have passed.
    pub async fn pass_seconds(&self, seconds: u64) {
        self.skip_seconds(seconds).await;
        self.sweep().await.unwrap();
    }

    /// Available, held and sold.
    pub async fn counts(&self, sale: &SaleId) -> (i64, i64, i64) {
        let sale = self.sale(sale).await.unwrap().unwrap();
        (sale.available, sale.held, sale.sold)
    }

    /// A board's rows, each as `rank. handle score`.
    pub async fn rows(&self, by: Measure, period: Period, limit: usize) -> Vec<String> {
        let board = self.board(&BoardQuery { by, period, limit }).await.unwrap().unwrap();
        board
            .entries
            .iter()
            .map(|row| format!("{}. {} {}", row.rank, row.handle, row.score))
            .collect()
    }

    pub async fn skip_seconds(&self, seconds: u64) {
        self.advance_clock(Duration::from_secs(seconds)).await.unwrap();
    }

    pub async fn skip_to(&self, moment: Millis) {
        let ahead = moment - self.read_clock().await.unwrap();
        self.advance_clock(Duration::from_millis(ahead.try_into().unwrap())).await.unwrap();
    }

    pub async fn assert_balanced(&self) {
        assert_eq!(self.audit().await.unwrap().problems, [""; 0]);
    }
}
