use futures::future::join_all;
use model::form::Form;
use model::refusal::{Code, Refusal};
use model::sale::Claim;
use testkit::{TestShop, collection, shopper, shoppers};

#[tokio::test]
async fn a_unit_that_comes_back_goes_to_the_next_on_the_list_for_longer() {
    let (shop, ada, line) = (TestShop::open().await, shopper(), shoppers::<3>());
    let sale = shop.drop_of(1).await;
    let hold = shop.claim_one(&ada, &sale).await.unwrap();
    for shopper in &line {
        let ticket = shop.enter_one(shopper, &sale).await;
        assert_eq!(shop.enter_one(shopper, &sale).await, ticket);
    }
    assert_eq!(shop.standings(&line, &sale).await, ["Waiting 1", "Waiting 2", "Waiting 3"]);

    shop.cancel(&ada, &hold.id).await.unwrap().unwrap();
    assert_eq!(shop.standings(&line, &sale).await, ["Won Held", "Waiting 1", "Waiting 2"]);
    let served = shop.latest_order(&line[0]).await;
    assert_eq!(served.expires_at, Some(served.created_at + 900_000));
    assert_eq!(shop.claim_one(&line[0], &sale).await, Ok(served));

    shop.leave(&line[1], &sale).await.unwrap().unwrap();
    shop.pass_seconds(900).await;
    assert_eq!(shop.standings(&line, &sale).await, ["Lapsed", "", "Won Held"]);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_newcomer_cannot_jump_the_list_even_before_a_sweep() {
    let (shop, line) = (TestShop::open().await, shoppers::<120>());
    let sale = shop.drop_of(120).await;
    for _ in 0..120 {
        shop.claim_one(&shopper(), &sale).await.unwrap();
    }
    for shopper in &line {
        shop.enter_one(shopper, &sale).await.unwrap();
    }
    shop.skip_seconds(60).await;

    let newcomers = shoppers::<50>();
    let answers = join_all(newcomers.iter().map(|each| shop.claim_one(each, &sale))).await;

    assert!(answers.iter().all(|answer| *answer == Err(Code::SoldOut.into())));
    assert_eq!(shop.standings(&line[..40], &sale).await, ["Won Held"; 40]);
    shop.sweep().await.unwrap();
    assert_eq!(shop.standings(&line, &sale).await, ["Won Held"; 120]);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn whoever_lets_a_hold_lapse_may_try_once_more_from_the_back() {
    let (shop, both) = (TestShop::open().await, shoppers::<2>());
    let ([ada, bob], sale) = (&both, shop.drop_of(1).await);
    shop.claim_one(ada, &sale).await.unwrap();
    shop.enter_one(bob, &sale).await.unwrap();
    shop.skip_seconds(60).await;
    assert_eq!(shop.claim_one(ada, &sale).await, Err(Code::SoldOut.into()));
    shop.enter_one(ada, &sale).await.unwrap();
    assert_eq!(shop.standings(&both, &sale).await, ["Waiting 1", "Won Held"]);

    shop.pass_seconds(900).await;
    shop.pass_seconds(900).await;

    let no_more = Refusal::about("tries", Code::Forbidden);
    assert_eq!(shop.claim_one(ada, &sale).await, Err(no_more.clone()));
    assert_eq!(shop.enter_one(ada, &sale).await, Err(no_more));
    assert!(shop.claim_one(bob, &sale).await.is_ok());
}

#[tokio::test]
async fn releasing_and_claiming_again_cannot_keep_a_unit_for_ever() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let sale = shop.drop_of(1).await;
    for _ in 0..5 {
        let hold = shop.claim_one(&ada, &sale).await.unwrap();
        shop.cancel(&ada, &hold.id).await.unwrap().unwrap();
    }
    assert_eq!(shop.claim_one(&ada, &sale).await, Err(Refusal::about("tries", Code::Forbidden)));
}

#[tokio::test]
async fn each_waits_for_their_own_variant_and_gets_as_many_as_there_are() {
    let (shop, [ada, bob], line) = (TestShop::open().await, shoppers(), shoppers::<3>());
    let sizes =
        [("price", "900"), ("option", "S"), ("stock", "1"), ("option_2", "L"), ("stock_2", "1")];
    let sizes = shop.stock_with("drop", Form::from_iter(sizes)).await;
    let form = shop.sale_form(&sizes[0], 1).with("variant_2", &sizes[1]).with("stock_2", 1);
    let sale = shop.open_sale(form.with("limit", 2)).await;
    let request = |size: Option<usize>, quantity| Claim {
        variant: size.map(|size| sizes[size].clone()),
        quantity,
        ..Claim::one_of(&sale)
    };
    let small = shop.claim(&ada, &request(Some(0), 1)).await.unwrap().unwrap();
    shop.enter(&line[0], &request(Some(0), 2)).await.unwrap().unwrap();
    // A line for one size does not hold up the other.
    let large = shop.claim(&bob, &request(Some(1), 1)).await.unwrap().unwrap();
    shop.enter(&line[1], &request(None, 1)).await.unwrap().unwrap();
    shop.enter(&line[2], &request(Some(1), 1)).await.unwrap().unwrap();
    assert_eq!(shop.standings(&line, &sale).await, ["Waiting 1", "Waiting 2", "Waiting 2"]);

    shop.cancel(&bob, &large.id).await.unwrap().unwrap();
    assert_eq!(shop.standings(&line, &sale).await, ["Waiting 1", "Won Held", "Waiting 1"]);
    shop.cancel(&ada, &small.id).await.unwrap().unwrap();
    let served = shop.latest_order(&line[0]).await.lines.remove(0);
    assert_eq!((&served.variant, served.quantity), (&sizes[0], 1));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn those_waiting_are_told_when_nothing_more_can_come_back() {
    let (shop, [ada, bob]) = (TestShop::open().await, shoppers());
    let sale = shop.drop_of(1).await;
    let hold = shop.claim_one(&ada, &sale).await.unwrap();
    shop.enter_one(&bob, &sale).await.unwrap();
    let is_all_sold =
        async || shop.me(&bob).await.unwrap().standings.remove(0).ticket.unwrap().is_all_sold;
    assert!(!is_all_sold().await);
    shop.confirm(&ada, &hold.id, &collection()).await.unwrap().unwrap();
    assert!(is_all_sold().await);

    shop.skip_seconds(3600).await;
    shop.cancel(&ada, &hold.id).await.unwrap().unwrap();
    shop.sweep().await.unwrap();

    assert_eq!(shop.participation(&bob, &sale).await, "Lost");
    assert_eq!(shop.enter_one(&bob, &sale).await, Err(Code::Closed.into()));
    assert_eq!(shop.available("drop").await, 1);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_ticket_is_no_way_to_come_early_hold_longer_or_have_two() {
    let (shop, [ada, bob]) = (TestShop::open().await, shoppers());
    let form = shop.sale_form(&shop.stock("drop", 900, 3).await, 3);
    let sale = shop.open_sale(form.with("opens_at", shop.now() + 10_000)).await;
    assert_eq!(shop.enter_one(&ada, &sale).await, Err(Code::NotOpen.into()));
    shop.skip_seconds(10).await;

    shop.enter_one(&ada, &sale).await.unwrap();
    let hold = shop.latest_order(&ada).await;
    assert_eq!(hold.expires_at, Some(hold.created_at + 60_000));

    shop.claim_one(&bob, &sale).await.unwrap();
    assert_eq!(shop.enter_one(&bob, &sale).await, Err(Refusal::about("order", Code::Forbidden)));
}
