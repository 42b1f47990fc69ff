use model::form::Form;
use model::order::{Action, Order, Placement};
use model::payment::Pay;
use model::refusal::{Code, FieldError, Refusal};
use model::settings::SettingsChange;
use testkit::{TestShop, collection, paying, shopper};

const HOME: &[(&str, &str)] =
    &[("countries", "DE"), ("fee", "490"), ("tax_rate", "19"), ("reduced_tax_rate", "7")];

fn sent_to(country: &str) -> Placement {
    let mut placement = collection();
    (placement.details.deliver, placement.details.country) = (true, country.into());
    placement
}

fn figures(order: &Order) -> [i64; 3] {
    [order.fee, order.tax, order.total]
}

#[tokio::test]
async fn an_order_is_taxed_by_its_zone_and_its_classes_and_keeps_its_figures() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let zone = shop.add_zone(HOME).await;
    let book = Form::from_iter([("price", "1000"), ("stock", "9"), ("tax", "reduced")]);
    shop.add(&ada, &shop.stock_with("book", book).await[0], 1).await;
    shop.add(&ada, &shop.stock("bowl", 3000, 9).await, 1).await;

    let not_served = Refusal::naming("country", FieldError::NotDelivered, "US");
    assert_eq!(shop.check_out(&ada, sent_to("US")).await, Err(not_served));
    assert_eq!(
        shop.check_out(&ada, sent_to("")).await.unwrap_err().flaw,
        Some(FieldError::Missing)
    );
    let order = shop.check_out(&ada, sent_to("DE")).await.unwrap();
    assert_eq!((figures(&order), order.taxes.len()), ([490, 611, 4490], 2));

    shop.change_zone(&zone, &Form::default().with("tax_rate", 25)).await.unwrap().unwrap();
    assert_eq!(shop.reread(&order).await, order);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_hold_has_its_products_class_and_tax_can_be_added() {
    let (shop, ada) = (TestShop::open().await, shopper());
    shop.add_zone(HOME).await;
    shop.set("prices_include_tax", false).await;
    let book = Form::from_iter([("price", "1000"), ("stock", "9"), ("tax", "reduced")]);
    let sale = shop.open_sale(shop.sale_form(&shop.stock_with("book", book).await[0], 1)).await;
    let hold = shop.claim_one(&ada, &sale).await.unwrap();
    let order = shop.confirm(&ada, &hold.id, &sent_to("DE")).await.unwrap().unwrap();
    assert_eq!(figures(&order), [490, 69, 1059]);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn nobody_is_charged_a_total_that_they_did_not_see() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let zone = shop.add_zone(HOME).await;
    shop.set("prices_include_tax", false).await;
    shop.add(&ada, &shop.stock("bowl", 510, 9).await, 1).await;
    let seen = |due| Placement { due_seen: Some(due), ..sent_to("DE") };

    // By another server, so this one still has the old rate.
    let (other, dearer) = (shop.second_store().await, Form::default().with("tax_rate", 20));
    other.change_zone(&zone, &dearer).await.unwrap().unwrap();
    assert_eq!(shop.check_out(&ada, seen(1190)).await, Err(Code::PriceChanged.into()));
    assert_eq!(shop.check_out(&ada, seen(1200)).await.unwrap().total, 1200);
}

#[tokio::test]
async fn zones_that_are_added_together_are_all_kept_and_follow_the_currency() {
    let shop = TestShop::open().await;
    let add = async |code| {
        shop.add_zone(&[("countries", code), ("fee", "500"), ("free_from", "9000")]).await
    };
    futures::future::join_all(["DE", "FR", "IT", "US", "JP"].map(add)).await;
    let to_yen = SettingsChange { currency: Some("JPY".into()), ..Default::default() };
    shop.change_settings(&to_yen).await.unwrap().unwrap();
    let zones = shop.settings().policy.tariff.zones.clone();
    assert_eq!(zones.iter().map(|z| (z.fee, z.free_from)).collect::<Vec<_>>(), [(5, Some(90)); 5]);
}

#[tokio::test]
async fn only_the_ways_to_pay_that_are_offered_are_taken() {
    let (shop, ada) = (TestShop::open().await, shopper());
    let not_offered = Err(Refusal::invalid("pay", FieldError::NotAChoice));
    let tea = shop.stock("tea", 300, 9).await;
    shop.add(&ada, &tea, 1).await;
    assert_eq!(shop.check_out(&ada, paying(Pay::Online)).await, not_offered);

    shop.set_has_stripe(true);
    let sale = shop.open_sale(shop.sale_form(&tea, 1).with("pay", "online")).await;
    let hold = shop.claim_one(&ada, &sale).await.unwrap();
    assert_eq!(shop.confirm(&ada, &hold.id, &collection()).await.unwrap(), not_offered);
    shop.set("pay_later", false).await;
    assert_eq!(shop.check_out(&ada, collection()).await, not_offered);
}

#[tokio::test]
async fn invoices_have_no_gaps_and_never_change() {
    let (shop, tea) = (TestShop::open().await, "tea");
    let (variant, ada) = (shop.stock(tea, 300, 99).await, shop.member().await);
    shop.set("seller_address", "1 Kiln Lane").await;
    let act =
        async |order: &Order, action| shop.manage(&order.id, action, "").await.unwrap().unwrap();
    let (first, unpaid, second) = (
        shop.buy(&ada, &variant, 1).await,
        shop.buy(&ada, &variant, 1).await,
        shop.buy(&ada, &variant, 1).await,
    );
    let invoice = act(&first, Action::Paid).await.invoice.unwrap();
    assert_eq!((&*invoice.number, &*invoice.seller.address), ("INV-1", "1 Kiln Lane"));
    assert_eq!(act(&unpaid, Action::Cancel).await.invoice, None);
    assert_eq!(act(&second, Action::Paid).await.invoice.unwrap().number, "INV-2");

    shop.set("seller_address", "Elsewhere").await;
    act(&first, Action::Unpaid).await;
    act(&first, Action::Paid).await;
    shop.delete_account(&shop.account(&ada).await.unwrap().unwrap()).await.unwrap();
    let sent = act(&first, Action::Fulfil).await;
    assert_eq!((sent.details, &*invoice.buyer.name), (None, "Ada"));
    assert_eq!(sent.invoice, Some(invoice));

    act(&second, Action::Unpaid).await;
    assert_eq!(act(&second, Action::Cancel).await.credit_notes[0].amount, 300);
    shop.assert_balanced().await;
    shop.redis.run::<()>(("HINCRBY", shop.keys().till.document_counts(), "INV-", 1));
    assert_eq!(shop.audit().await.unwrap().problems, ["INV-3 is on 0 orders"]);
}
