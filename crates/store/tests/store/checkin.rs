use futures::future::join_all;
use model::checkin::Retention;
use model::id::ShopperId;
use testkit::{TestShop, account, shopper, shoppers};

async fn check_in_at(shop: &TestShop, who: &ShopperId, wall_time: &str) -> i64 {
    shop.skip_to(shop.moment_of(wall_time).unwrap()).await;
    shop.check_in(who).await.unwrap().unwrap().streak
}

#[tokio::test]
async fn a_day_has_one_check_in_and_no_reward_until_one_is_set() {
    let shop = TestShop::open().await;
    let (ada, guest, member) = (shopper(), shopper(), account());
    assert_eq!(shop.check_in(&shopper()).await.unwrap().unwrap().reward, 0);
    shop.set("checkin_reward", 25).await;
    let all = join_all([(); 10].map(|()| shop.check_in(&ada))).await;
    assert_eq!(all.into_iter().flatten().flatten().filter(|done| done.is_new).count(), 1);
    assert_eq!((shop.balance(&ada).await, shop.prize_tickets(&ada).await.unwrap()), (25, 1));

    shop.set("checkin_entry", "account").await;
    for (who, reward) in [(&guest, 0), (&member, 25)] {
        assert_eq!(shop.check_in(who).await.unwrap().unwrap().reward, reward);
    }
    shop.assert_balanced().await;
}

#[tokio::test]
async fn a_streak_runs_over_months_years_and_clock_changes_and_breaks_on_a_gap() {
    let (shop, ada) = (TestShop::open().await, shopper());
    shop.set("timezone", "America/New_York").await;
    let visits = [
        // The middle day has 25 hours.
        ("2095-11-05T23:50", 1),
        ("2095-11-06T00:10", 2),
        ("2095-11-06T23:50", 2),
        ("2095-11-07T00:10", 3),
        ("2095-12-31T00:10", 1),
        ("2096-01-01T23:50", 2),
        ("2096-02-28T12:00", 1),
        ("2096-02-29T12:00", 2),
        ("2096-03-01T12:00", 3),
        // And this one 23.
        ("2096-03-10T23:50", 1),
        ("2096-03-11T12:00", 2),
        ("2096-03-12T00:10", 3),
    ];
    for (wall_time, streak) in visits {
        assert_eq!(check_in_at(&shop, &ada, wall_time).await, streak, "{wall_time}");
    }
    let february = shop.streak(&ada, Some("2096-02")).await.unwrap().unwrap().month;
    let days: Vec<_> =
        (1..).zip(february.days).filter_map(|(day, is_done)| is_done.then_some(day)).collect();
    assert_eq!(
        (days, february.starts_after, february.next),
        (vec![28, 29], 2, Some("2096-03".into()))
    );
    assert!(shop.streak(&ada, Some("2096-13")).await.unwrap().is_err());
}

#[tokio::test]
async fn equal_streaks_share_a_rank_and_a_broken_one_leaves_the_board() {
    let (shop, [ada, ben, cy]) = (TestShop::open().await, shoppers());
    let rank = async |who| {
        shop.streak(who, None).await.unwrap().unwrap().rank.map(|place| (place.rank, place.score))
    };
    check_in_at(&shop, &ada, "2090-01-01T09:00").await;
    for (who, wall_time) in
        [(&ada, "2090-01-02T09:00"), (&ben, "2090-01-02T09:01"), (&cy, "2090-01-02T09:02")]
    {
        check_in_at(&shop, who, wall_time).await;
    }
    assert_eq!(
        [rank(&ada).await, rank(&ben).await, rank(&cy).await],
        [Some((1, 2)), Some((2, 1)), Some((2, 1))]
    );
    check_in_at(&shop, &ben, "2090-01-03T09:00").await;
    assert_eq!(rank(&ada).await, Some((1, 2)));
    check_in_at(&shop, &ben, "2090-01-04T09:00").await;
    assert_eq!([rank(&ada).await, rank(&ben).await], [None, Some((1, 3))]);
}

#[tokio::test]
async fn bitmaps_count_who_was_active_and_who_came_back() {
    let (shop, [daily, twice, today]) = (TestShop::open().await, shoppers());
    for day in 1..=8 {
        shop.skip_to(shop.moment_of(&format!("2090-01-0{day}T09:00")).unwrap()).await;
        let here =
            [Some(&daily), [1, 3].contains(&day).then_some(&twice), (day == 8).then_some(&today)];
        shop.mark_active(
            &Vec::from_iter(here.into_iter().flatten().cloned()),
            shop.zoned_now().date(),
        )
        .await
        .unwrap();
    }
    let activity = shop.active_shoppers().await.unwrap();
    assert_eq!((activity.today, activity.any_day, activity.every_day), (2, 3, 1));
    assert_eq!(
        activity.retention[..3],
        [1, 2, 1].map(|returned| Retention { newcomers: 2, returned })
    );
    assert_eq!(shop.redis.run::<usize>(("STRLEN", shop.keys().activity("ever"))), 1);
}

#[tokio::test]
async fn a_guest_who_signs_in_is_one_active_shopper() {
    let shop = TestShop::open().await;
    let both = [shopper(), shop.member().await];
    shop.mark_active(&both, shop.zoned_now().date()).await.unwrap();
    shop.merge_guest(&both[0], &both[1]).await.unwrap();
    assert_eq!(shop.active_shoppers().await.unwrap().today, 1);
}
