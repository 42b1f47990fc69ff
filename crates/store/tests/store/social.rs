use futures::future::join_all;
use model::id::{Handle, ShopperId};
use model::refusal::Code;
use model::social::{People, Story};
use testkit::{TestShop, shopper, shoppers};

async fn members<const N: usize>(shop: &TestShop) -> [ShopperId; N] {
    join_all([(); N].map(|()| shop.member())).await.try_into().unwrap()
}

async fn follow(shop: &TestShop, pairs: &[(&ShopperId, &ShopperId)]) {
    for (who, whom) in pairs {
        shop.follow(who, whom, true).await.unwrap().unwrap();
    }
}

fn ids(people: &People) -> Vec<&ShopperId> {
    people.people.iter().filter_map(|person| person.id.as_ref()).collect()
}

async fn kinds(shop: &TestShop, who: &ShopperId) -> Vec<String> {
    let kind =
        |story: &Story| serde_json::to_value(story).unwrap()["kind"].as_str().unwrap().to_owned();
    shop.timeline(who).await.unwrap().iter().map(|news| kind(&news.story)).collect()
}

#[tokio::test]
async fn a_like_counts_once_and_follows_a_guest_into_their_account() {
    let (shop, tea, crowd) = (TestShop::open().await, Handle::trusted("tea"), shoppers::<150>());
    assert_eq!(shop.like(&crowd[0], &tea, true).await.unwrap().unwrap_err().code, Code::NotFound);
    shop.stock("tea", 300, 1).await;
    let ada = shop.member().await;
    join_all(crowd.iter().chain(&crowd).chain([&ada]).map(|who| shop.like(who, &tea, true))).await;
    shop.like(&crowd[1], &tea, false).await.unwrap().unwrap();
    shop.merge_guest(&crowd[0], &ada).await.unwrap();

    assert_eq!(shop.likers(&tea, 3).await.unwrap().count, 149);
    assert_eq!(
        (shop.likes(&ada, 0, 9).await.unwrap(), shop.likes(&crowd[0], 0, 9).await.unwrap()),
        (vec![tea], vec![])
    );
}

#[tokio::test]
async fn profiles_have_mutual_follows_and_follows_in_common() {
    let shop = TestShop::open().await;
    let [ada, ben, cy, di] = &members(&shop).await;
    follow(&shop, &[(ada, ben), (ben, ada), (ben, cy), (ben, di), (ada, cy), (cy, di), (ada, cy)])
        .await;

    let profile = shop.profile(ada, ben).await.unwrap().unwrap();
    assert!(profile.is_followed && profile.follows_you);
    assert_eq!(
        (profile.following.count, ids(&profile.mutual), ids(&profile.in_common)),
        (3, vec![ada], vec![cy])
    );
    let may_know = shop.acquaintances(ada).await.unwrap();
    assert_eq!(
        may_know.iter().map(|each| (each.person.id.as_ref(), each.followed_by)).collect::<Vec<_>>(),
        [(Some(di), 2)]
    );

    let guest = shopper();
    for (who, whom, code) in [
        (ada, ada, Code::Invalid),
        (&guest, ada, Code::SignInRequired),
        (ada, &guest, Code::NotFound),
    ] {
        assert_eq!(shop.follow(who, whom, true).await.unwrap().unwrap_err().code, code);
    }
    shop.delete_account(&shop.account(di).await.unwrap().unwrap()).await.unwrap();
    assert_eq!(
        (
            shop.acquaintances(ada).await.unwrap(),
            shop.profile(ada, ben).await.unwrap().unwrap().following.count
        ),
        (vec![], 2)
    );
}

#[tokio::test]
async fn purchases_show_only_from_opting_in_until_opting_out() {
    let shop = TestShop::open().await;
    let ([ada, ben], tea) = (&members(&shop).await, shop.stock("tea", 300, 9).await);
    follow(&shop, &[(ada, ben)]).await;
    shop.buy(ben, &tea, 1).await;
    shop.like(ben, &Handle::trusted("tea"), true).await.unwrap().unwrap();
    shop.share_purchases(ben, true).await.unwrap();
    assert_eq!(kinds(&shop, ada).await, ["liked"]);

    shop.skip_seconds(1).await;
    let signed_out = testkit::shopper();
    shop.buy(&signed_out, &tea, 1).await;
    shop.merge_guest(&signed_out, ben).await.unwrap();
    shop.buy(ben, &tea, 1).await;
    assert_eq!(kinds(&shop, ada).await, ["bought", "liked"]);
    shop.share_purchases(ben, false).await.unwrap();
    assert_eq!(kinds(&shop, ada).await, ["liked"]);
    shop.follow(ada, ben, false).await.unwrap().unwrap();
    assert_eq!((kinds(&shop, ada).await, kinds(&shop, ben).await), (vec![], vec![]));
}

#[tokio::test]
async fn a_timeline_tells_of_a_hold_and_stays_short() {
    let shop = TestShop::open().await;
    let ada = shop.member().await;
    shop.claim_one(&ada, &shop.drop_of(1).await).await.unwrap();
    for expected in [&["won"][..], &["about_to_lapse", "won"], &["lapsed", "won"]] {
        assert_eq!(kinds(&shop, &ada).await, expected);
        shop.pass_seconds(35).await;
    }
    for number in 0..30 {
        shop.stock(&format!("p{number}"), 1, 1).await;
        shop.like(&ada, &Handle::trusted(format!("p{number}")), true).await.unwrap().unwrap();
    }
    assert_eq!(shop.redis.run::<usize>(("LLEN", shop.keys().social.activities(&ada))), 20);
}
