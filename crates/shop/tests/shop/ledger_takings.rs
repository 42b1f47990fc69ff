use model::board::{Measure, Period};
use model::form::Form;
use model::id::{OperationId, PoolId};
use model::order::Action;
use model::payment::Pay;
use model::prize::Pool;
use model::report::{Takings, TaxTotal};
use shop::transfer::export::Export;
use testkit::{collection, paying, shopper};

use crate::idle;

#[tokio::test]
async fn the_report_and_the_export_tell_apart_every_kind_of_money() {
    let ((test, shop), ada) = (idle().await, shopper());
    test.add_zone(&[("countries", "DE"), ("fee", "490"), ("tax_rate", "19")]).await;
    test.give_credit(&ada, 2400, None).await.unwrap();
    let bowl = test.stock("bowl", 2400, 9).await;
    let order = async |pay, deliver| {
        let mut placement = paying(pay);
        (placement.details.deliver, placement.details.country) = (deliver, "DE".into());
        test.add(&ada, &bowl, 1).await;
        test.check_out(&ada, placement).await.unwrap().id
    };
    order(Pay::Later, true).await;
    order(Pay::Wallet, false).await;
    let (kept, cancelled) = (order(Pay::Later, true).await, order(Pay::Later, true).await);
    for (id, action) in
        [(&kept, Action::Paid), (&cancelled, Action::Paid), (&cancelled, Action::Cancel)]
    {
        shop.feed_ledger().await.unwrap();
        test.manage(id, action, "").await.unwrap().unwrap();
    }
    test.give_back(&kept, &[("amount", "1190")]).await.unwrap();

    shop.feed_ledger().await.unwrap();
    let tax = |country: &str, rate: &str, net, tax| TaxTotal {
        country: country.into(),
        rate: rate.into(),
        net,
        tax,
    };
    let taxes = vec![tax("", "0", 2400, 0), tax("DE", "19", 1429, 271)];
    let takings =
        Takings { paid: 5780, refunded: 4080, unpaid: 2890, credit: 2400, delivery: 490, taxes };
    assert_eq!(shop.report(None).await.unwrap().takings, takings);

    let mut csv = Vec::new();
    shop.export(&Export::Orders, &mut csv).await.unwrap();
    let csv = String::from_utf8(csv).unwrap().replace('"', "");
    let ends: Vec<_> = csv.lines().map(|line| line.splitn(25, ',').last().unwrap()).collect();
    assert_eq!(
        ends,
        [
            "paid_with,amount_paid,amount_refunded,amount_unpaid,credit,delivery_paid,tax,tax_rate,net_paid,tax_paid,invoice,credit_notes",
            ",0.00,0.00,28.90,0.00,0.00,4.61,19,0.00,0.00,,",
            "wallet,0.00,0.00,0.00,24.00,0.00,0.00,0,24.00,0.00,INV-1,",
            "hand,28.90,11.90,0.00,0.00,4.90,4.61,19,14.29,2.71,INV-2,CN-2",
            "hand,28.90,28.90,0.00,0.00,0.00,4.61,19,0.00,0.00,INV-3,CN-1",
        ]
    );
}

#[tokio::test]
async fn a_prize_is_not_a_sale() {
    let ((test, shop), ada) = (idle().await, shopper());
    let form = Form::default().with("variant", test.stock("tea", 300, 9).await).with("count", 1);
    let pool =
        Pool::parse(&form.with("ends_at", test.now() + 60_000), PoolId::trusted("pool")).unwrap();
    test.create_pool(&pool).await.unwrap().unwrap();
    test.check_in(&ada).await.unwrap().unwrap();
    let won = test.draw_prize(&ada, &pool.id, &OperationId::trusted("1")).await.unwrap().unwrap();
    test.confirm(&ada, &won.order.unwrap(), &collection()).await.unwrap().unwrap();

    assert_eq!(test.rows(Measure::Sales, Period::All, 9).await, [""; 0]);
    shop.rebuild_boards(&Default::default()).await.unwrap();
    assert_eq!(test.rows(Measure::Sales, Period::Today, 9).await, [""; 0]);
    assert_eq!(shop.report(None).await.unwrap().units, 0);
}
