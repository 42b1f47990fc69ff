use model::checkin::Unrewarded;
use model::form::Form;
use model::id::{OperationId, PoolId, SaleId, ShopperId};
use model::prize::Pool;
use model::refusal::{Code, Refusal};
use model::sale::{Claim, Control};
use testkit::{TestShop, shopper, shoppers};

const OFFICE: &str = "192.0.2.1";
const HOME: &str = "192.0.2.2";

async fn long_sale(shop: &TestShop, units: i64) -> SaleId {
    let form = shop.sale_form(&shop.stock("drop", 900, units).await, units);
    shop.open_sale(form.with("hold_seconds", 3000)).await
}

async fn claim(
    shop: &TestShop,
    address: &str,
    who: &ShopperId,
    sale: &SaleId,
) -> Result<(), Refusal> {
    shop.at(address).claim(who, &Claim::one_of(sale)).await.unwrap().map(drop)
}

async fn enter(shop: &TestShop, address: &str, who: &ShopperId, sale: &SaleId) {
    shop.at(address).enter(who, &Claim::one_of(sale)).await.unwrap().unwrap();
}

#[tokio::test]
async fn the_fourth_from_an_office_waits_as_long_as_they_are_told_and_a_repeat_is_free() {
    let (shop, [ada, bob, cy, di]) = (TestShop::open().await, shoppers());
    let sale = long_sale(&shop, 100).await;
    assert_eq!(
        shop.sale(&sale).await.unwrap().unwrap().per_network,
        model::sale::usual_share(100, 1)
    );
    for who in [&ada, &ada, &bob, &cy] {
        claim(&shop, OFFICE, who, &sale).await.unwrap();
        shop.skip_seconds(50).await;
    }
    shop.cancel(&cy, &shop.latest_order(&cy).await.id).await.unwrap().unwrap();
    claim(&shop, OFFICE, &cy, &sale).await.unwrap();

    let wait = claim(&shop, OFFICE, &di, &sale).await.unwrap_err().wait_seconds().unwrap();
    assert!((390..=400).contains(&wait), "{wait}");
    claim(&shop, HOME, &shopper(), &sale).await.unwrap();
    shop.skip_seconds(wait as u64).await;
    claim(&shop, OFFICE, &di, &sale).await.unwrap();
    assert_eq!(shop.turned_away(&sale).await.unwrap(), 1);
}

#[tokio::test]
async fn an_ipv6_customer_has_one_share_and_their_town_has_ten() {
    let shop = TestShop::open().await;
    let (sale, mut held) = (long_sale(&shop, 100).await, [0; 12]);
    for (customer, device) in
        (0..12).flat_map(|customer| (1..=4).map(move |device| (customer, device)))
    {
        let address = format!("2001:db8:0:{customer}::{device}");
        held[customer] += i64::from(claim(&shop, &address, &shopper(), &sale).await.is_ok());
    }
    assert_eq!(held, [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 0, 0]);
}

#[tokio::test]
async fn whoever_is_past_the_share_gets_free_units_at_its_pace_and_holds_up_nobody() {
    let (shop, office) = (TestShop::open().await, shoppers::<8>());
    let sale = long_sale(&shop, 100).await;
    for who in &office {
        enter(&shop, OFFICE, who, &sale).await;
    }
    claim(&shop, HOME, &shopper(), &sale).await.unwrap();
    shop.leave(&office[7], &sale).await.unwrap().unwrap();
    for held in [4, 7, 8, 8] {
        assert_eq!(shop.counts(&sale).await.1, held);
        shop.pass_seconds(601).await;
    }
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_waiting_list_puts_a_networks_fourth_behind_others_and_still_serves_them() {
    let (shop, [first, a, b, c, d, other]) = (TestShop::open().await, shoppers());
    let sale = long_sale(&shop, 1).await;
    claim(&shop, "192.0.2.9", &first, &sale).await.unwrap();
    for (address, who) in [(OFFICE, &a), (OFFICE, &b), (OFFICE, &c), (OFFICE, &d), (HOME, &other)] {
        enter(&shop, address, who, &sale).await;
    }
    assert_eq!(shop.participation(&d, &sale).await, "Waiting 5");
    for who in [&first, &a, &b, &c, &other, &d] {
        shop.cancel(who, &shop.latest_order(who).await.id).await.unwrap().unwrap();
    }
}

#[tokio::test]
async fn a_draw_leaves_no_unit_unsold_and_its_hashes_expire() {
    let shop = TestShop::open().await;
    let (sale, home) = (shop.draw_of(10).await, shopper());
    for who in &shoppers::<400>() {
        enter(&shop, OFFICE, who, &sale).await;
    }
    enter(&shop, HOME, &home, &sale).await;
    shop.skip_seconds(60).await;
    assert_eq!(shop.moved_tickets(&sale).await.unwrap().len(), 397);
    assert_eq!(
        (shop.counts(&sale).await, &*shop.participation(&home, &sale).await),
        ((0, 10, 0), "Won Held")
    );

    shop.control_sale(&sale, Control::Close).await.unwrap().unwrap();
    let networks = shop.keys().till.sale_networks(&sale);
    assert!(!shop.redis.run::<String>(("HGET", &networks, home.as_str())).contains(HOME));
    for key in [networks, shop.keys().till.shares(format!("sale:{sale}"))] {
        assert_eq!((shop.redis.run::<i64>(("TTL", key)) + 100) / 86_400, 30);
    }
}

#[tokio::test]
async fn packets_and_prizes_have_shares_too() {
    let shop = TestShop::open().await;
    let (packet, id) = (shop.packet_of(None, 100_000, 20).await.unwrap(), PoolId::trusted("1"));
    let form =
        Form::default().with("ends_at", shop.now() + 3_600_000).with("count", 20).with("credit", 5);
    shop.create_pool(&Pool::parse(&form, id.clone()).unwrap()).await.unwrap().unwrap();
    for (address, is_let_in) in
        [(OFFICE, true), (OFFICE, true), (OFFICE, true), (OFFICE, false), (HOME, true)]
    {
        let (store, who) = (shop.at(address), shopper());
        store.check_in(&who).await.unwrap().unwrap();
        let drawn = store.draw_prize(&who, &id, &OperationId::trusted("1")).await.unwrap();
        let refusal = (!is_let_in).then(|| Refusal::about("network", Code::Forbidden));
        assert_eq!(
            [store.grab(&who, &packet).await.unwrap().err(), drawn.err()],
            [refusal.clone(), refusal]
        );
    }
}

#[tokio::test]
async fn check_in_credit_has_a_share_and_a_ceiling_that_signing_in_does_not_get_around() {
    let shop = TestShop::open().await;
    for (name, value) in
        [("checkin_reward", "10"), ("checkin_rewards_per_day", "4"), ("checkin_entry", "account")]
    {
        shop.set(name, value).await;
    }
    let check_in = async |address| {
        shop.at(address).check_in(&shop.member().await).await.unwrap().unwrap().unrewarded
    };
    for expected in [None, None, None, Some(Unrewarded::Network)] {
        assert_eq!(check_in(OFFICE).await, expected);
    }
    let (guest, account) = (shopper(), shop.member().await);
    shop.at(OFFICE).check_in(&guest).await.unwrap().unwrap();
    shop.at(OFFICE).merge_guest(&guest, &account).await.unwrap();
    assert_eq!(shop.balance(&account).await, 0);

    assert_eq!([check_in(HOME).await, check_in(HOME).await], [None, Some(Unrewarded::Ceiling)]);
    shop.skip_seconds(25 * 3600).await;
    assert_eq!(check_in(OFFICE).await, None);
}
