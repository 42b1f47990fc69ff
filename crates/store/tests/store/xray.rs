use model::account::Name;
use model::cart::{Amount, CartChange};
use model::sale::Claim;
use store::xray::{Tape, source_of};
use testkit::{TestShop, collection, shoppers};

#[tokio::test]
async fn a_tape_has_what_was_really_sent_and_only_for_its_own_store() {
    let (shop, [ada, ben], tape) = (TestShop::open().await, shoppers(), Tape::default());
    let variant = shop.stock("tea", 300, 9).await;
    shop.add(&ben, &variant, 1).await;
    let change = CartChange { variant: variant.clone(), amount: Amount::Add(7), op: None };
    shop.tapped(&ada, &tape).change_cart(&ada, &change).await.unwrap().unwrap();
    shop.add(&ben, &variant, 1).await;

    let [command] = &tape.take()[..] else { panic!("not one command") };
    assert_eq!((&*command.name, command.script.as_deref()), ("EVALSHA", Some("cart/change.lua")));
    assert!(
        command.arguments[0] == ada.as_str()
            && command.reply.contains(r#""quantity":7"#)
            && command.micros > 0
    );
    assert!(source_of("cart/change.lua").unwrap().contains("HINCRBY"));
    let keys = shop.own_keys(&ada).await.unwrap();
    assert_eq!((&*keys[0].kind, &keys[0].contents), ("hash", &format!("[{variant}, 7]")));
    assert!(keys.iter().all(|key| key.key.contains(ada.as_str()) && key.seconds_to_live.is_some()));
}

#[tokio::test]
async fn no_secret_and_nothing_of_anyone_else_is_on_a_tape() {
    let (shop, [ada, guest], tape) = (TestShop::open().await, shoppers(), Tape::default());
    let (name, tapped) = (Name::parse("Benedict").unwrap(), shop.tapped(&ada, &tape));
    let ben = shop.create_account(&guest, &name, "his-hash".into()).await.unwrap().unwrap();
    shop.rename(&ben.id, "Big \"Ben\"").await.unwrap().unwrap();
    let (rush, mut placement) = (shop.drop_of(5).await, collection());
    placement.details.note = "his-note".into();
    let order = shop.claim_one(&ben.id, &rush).await.unwrap();
    shop.confirm(&ben.id, &order.id, &placement).await.unwrap().unwrap();
    let form = shop.sale_form(&shop.stock("pot", 1, 1).await, 1).with("mode", "draw");
    let draw = shop.open_sale(form.with("opens_at", shop.now() + 60_000)).await;

    tapped.sale(&rush).await.unwrap().unwrap();
    tapped.people(std::slice::from_ref(&ben.id)).await.unwrap();
    tapped.order(&ada, &order.id, &order.key).await.unwrap().unwrap();
    tapped.enter(&ada, &Claim::one_of(&draw)).await.unwrap().unwrap();
    let own = tapped.claim(&ada, &Claim::one_of(&rush)).await.unwrap().unwrap();
    let session = tapped
        .open_session(&tapped.account_named(&name).await.unwrap().unwrap(), None)
        .await
        .unwrap()
        .unwrap();

    let seed: String = shop.redis.run(("HGET", shop.keys().till.sale(&draw), "seed"));
    let shown = format!("{:?} {:?}", tape.take(), shop.own_keys(&ada).await.unwrap());
    assert!(shown.contains("waiting_list/enter.lua"));
    for private in [
        ben.id.stem(),
        "Ben",
        "his-hash",
        "his-note",
        &order.key[..8],
        &own.key[..8],
        &seed[..8],
        &session[..8],
    ] {
        assert!(!shown.contains(private), "{private}");
    }
}
