use futures::future::join_all;
use model::form::Form;
use model::id::{OperationId, PoolId, ShopperId};
use model::lifecycle::State;
use model::prize::{Drawn, MAX_OPEN_POOLS, Pool};
use model::refusal::{Code, Refusal};
use store::random_token;
use testkit::{TestShop, collection, shopper, shoppers};

async fn pool_of(shop: &TestShop, form: Form) -> PoolId {
    let pool =
        Pool::parse(&form.with("ends_at", shop.now() + 60_000), PoolId::trusted(random_token()))
            .unwrap();
    shop.create_pool(&pool).await.unwrap().unwrap();
    pool.id
}

async fn draw(shop: &TestShop, who: &ShopperId, pool: &PoolId, op: &str) -> Result<Drawn, Refusal> {
    shop.check_in(who).await.unwrap().unwrap();
    shop.draw_prize(who, pool, &OperationId::trusted(op)).await.unwrap()
}

#[tokio::test]
async fn every_prize_is_won_once_however_many_are_equal() {
    let (shop, crowd) = (TestShop::open().await, shoppers::<40>());
    let form = Form::default().with("variant", shop.stock("bear", 900, 5).await).with("count", 3);
    let pool =
        pool_of(&shop, form.with("credit_2", 100).with("count_2", 12).with("count_3", 15)).await;
    assert_eq!(shop.available("bear").await, 2);

    let results = join_all(crowd.iter().map(|who| draw(&shop, who, &pool, "one"))).await;

    let won: Vec<_> = results.iter().flatten().collect();
    assert_eq!((won.len(), won.iter().map(|drawn| drawn.credit).sum::<i64>()), (30, 1200));
    assert_eq!(won.iter().filter(|drawn| drawn.order.is_some()).count(), 3);
    for (who, result) in crowd.iter().zip(&results) {
        assert_eq!(shop.prize_tickets(who).await.unwrap(), i64::from(result.is_err()));
    }
    assert_eq!(shop.pool(&pool).await.unwrap().unwrap().left(), 0);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_repeated_request_draws_once_and_a_new_one_needs_a_ticket() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let pool = pool_of(&shop, Form::default().with("credit", 100).with("count", 5)).await;
    let results = join_all([(); 5].map(|()| draw(&shop, &ada, &pool, "same"))).await;
    assert!(results.iter().all(|result| result.is_ok() && *result == results[0]));
    assert_eq!(
        draw(&shop, &ada, &pool, "other").await,
        Err(Refusal::about("ticket", Code::Forbidden))
    );
    assert_eq!(
        (shop.balance(&ada).await, shop.pool(&pool).await.unwrap().unwrap().left()),
        (100, 4)
    );
}

#[tokio::test]
async fn unwon_and_unclaimed_prizes_go_back() {
    let (shop, [ada, ben, late]) = (TestShop::open().await, shoppers());
    let bears = pool_of(
        &shop,
        Form::default().with("variant", shop.stock("bear", 900, 5).await).with("count", 5),
    )
    .await;
    pool_of(&shop, Form::default().with("credit", 100).with("count", 5)).await;
    let claimed = draw(&shop, &ada, &bears, "a").await.unwrap().order.unwrap();
    assert_eq!(shop.confirm(&ada, &claimed, &collection()).await.unwrap().unwrap().total, 0);
    draw(&shop, &ben, &bears, "b").await.unwrap();

    shop.skip_seconds(60).await;
    assert_eq!(draw(&shop, &late, &bears, "c").await.unwrap_err().code, Code::Closed);
    shop.sweep_credit().await.unwrap();
    shop.end_pool(&bears).await.unwrap().unwrap();
    assert_eq!((shop.available("bear").await, shop.audit().await.unwrap().credit.issued), (3, 0));

    shop.skip_seconds(7 * 24 * 3600).await;
    shop.sweep_unpaid().await.unwrap();
    assert_eq!(
        (shop.available("bear").await, shop.latest_order(&ben).await.state),
        (4, State::Expired)
    );
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_prize_from_a_ticket_that_was_earned_twice_goes_back() {
    let shop = TestShop::open().await;
    let (ada, bear) = (shop.member().await, shop.stock("bear", 900, 5).await);
    let credit = pool_of(&shop, Form::default().with("credit", 100).with("count", 5)).await;
    let bears = pool_of(&shop, Form::default().with("variant", bear).with("count", 2)).await;
    draw(&shop, &ada, &credit, "own").await.unwrap();
    for pool in [&credit, &bears] {
        let guest = shopper();
        draw(&shop, &guest, pool, "again").await.unwrap();
        shop.merge_guest(&guest, &ada).await.unwrap();
    }
    assert_eq!((shop.balance(&ada).await, shop.prizes_drawn(&ada).await.unwrap().len()), (100, 1));
    assert_eq!(shop.latest_order(&ada).await.state, State::Cancelled);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn no_more_pools_are_opened_than_are_shown() {
    let (shop, form) =
        (TestShop::open().await, Form::default().with("credit", 100).with("count", 1));
    for _ in 0..MAX_OPEN_POOLS {
        pool_of(&shop, form.clone()).await;
    }
    let another =
        Pool::parse(&form.with("ends_at", shop.now() + 60_000), PoolId::trusted("more")).unwrap();
    assert_eq!(
        shop.create_pool(&another).await.unwrap(),
        Err(Refusal::about("pools", Code::Forbidden))
    );
    assert_eq!(shop.open_pools().await.unwrap().len(), MAX_OPEN_POOLS);
}
