use model::board::{Measure, Period};
use model::id::Handle;

use crate::{identify, running};

#[tokio::test]
async fn visitors_who_never_return_their_cookie_leave_only_a_count() {
    let (test, shop) = running().await;
    test.stock("tea", 300, 1).await;
    let keys_before: i64 = test.redis.run("DBSIZE");
    for _ in 0..2000 {
        let passer_by = identify(&shop, None).await;
        shop.see(&passer_by);
        shop.view(&passer_by, &Handle::trusted("tea")).await.unwrap();
    }
    shop.stop().await;
    assert_eq!(test.rows(Measure::Views, Period::Today, 5).await, ["1. tea 2000"]);
    assert!(test.redis.run::<i64>("DBSIZE") - keys_before < 10);
}

#[tokio::test]
async fn the_first_view_travels_in_the_cookie_and_is_counted_once() {
    let (test, shop) = running().await;
    let [tea, pot] = ["茶", "pot"].map(Handle::trusted);
    test.stock("茶", 300, 1).await;
    test.stock("pot", 900, 1).await;
    let arriving = identify(&shop, None).await;
    shop.view(&arriving, &tea).await.unwrap();
    let back = identify(&shop, arriving.fresh_cookie(&shop.store).as_deref()).await;
    let recent = async || -> Vec<_> {
        shop.recent(&back).await.unwrap().into_iter().map(|card| card.handle).collect()
    };
    shop.view(&back, &pot).await.unwrap();
    assert_eq!(recent().await, [pot.clone(), tea.clone()]);
    shop.view(&back, &tea).await.unwrap();
    assert_eq!(recent().await, [tea, pot]);
    shop.stop().await;
    assert_eq!(test.rows(Measure::Views, Period::Today, 5).await, ["1. pot 1", "1. 茶 1"]);
}

#[tokio::test]
async fn a_forged_cookie_is_a_new_guest() {
    let (test, shop) = running().await;
    let (ada, eve) = (identify(&shop, None).await, identify(&shop, None).await);
    assert_eq!(identify(&shop, ada.fresh_cookie(&test).as_deref()).await.shopper, ada.shopper);
    let forged =
        eve.fresh_cookie(&test).unwrap().replace(eve.shopper.as_str(), ada.shopper.as_str());
    for cookie in [&*forged, ada.shopper.as_str(), "", "..."] {
        assert!(identify(&shop, Some(cookie)).await.is_new, "{cookie}");
    }
}

#[tokio::test]
async fn a_regular_keeps_their_cookie_for_as_long_as_they_keep_coming() {
    let (test, shop) = running().await;
    let first = identify(&shop, None).await.fresh_cookie(&test).unwrap();
    let regular = identify(&shop, Some(&first)).await;
    assert_eq!(regular.fresh_cookie(&test), None);
    test.skip_seconds(31 * 24 * 3600).await;
    let renewed = regular.fresh_cookie(&test).unwrap();
    assert_eq!(identify(&shop, Some(&renewed)).await.shopper, regular.shopper);
}
