use futures::future::join_all;
use model::credit::Why;
use model::packet::PacketState;
use model::refusal::{Code, FieldError, Refusal};
use model::social::Story;
use testkit::{TestShop, account, shopper, shoppers};

#[tokio::test]
async fn five_hundred_grabbing_fifty_shares_gives_fifty_winners() {
    let (shop, crowd) = (TestShop::open().await, shoppers::<500>());
    let id = shop.packet_of(None, 20_000, 50).await.unwrap();
    let grabs = join_all(crowd.iter().chain(&crowd).map(|who| shop.grab(who, &id))).await;
    let grabs: Vec<_> = grabs.into_iter().map(Result::unwrap).collect();

    assert_eq!(grabs[..500], grabs[500..], "a repeat gets the same answer");
    let shares: Vec<_> = grabs[..500].iter().flatten().copied().collect();
    assert_eq!((shares.len(), shares.iter().sum::<i64>()), (50, 20_000));
    let packet = shop.packet(&id).await.unwrap().unwrap();
    assert_eq!((packet.state, packet.grabs.len()), (PacketState::Empty, 50));
    assert_eq!(packet.luckiest.map(|grab| grab.amount), shares.into_iter().max());

    shop.skip_seconds(7200).await;
    assert_eq!(shop.grab(&shopper(), &id).await.unwrap(), Err(Code::PacketEmpty.into()));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn what_is_left_returns_to_the_sender_once() {
    let (shop, ada, ben) = (TestShop::open().await, account(), shopper());
    shop.give_credit(&ada, 1500, None).await.unwrap();
    let id = shop.packet_of(Some(&ada), 1000, 4).await.unwrap();
    assert_eq!(
        shop.packet_of(Some(&ada), 1000, 4).await.unwrap_err().code,
        Code::InsufficientCredit
    );
    let share = shop.grab(&ben, &id).await.unwrap().unwrap();
    assert_eq!(shop.packet(&id).await.unwrap().unwrap().luckiest, None);

    shop.skip_seconds(3600).await;
    assert_eq!(shop.grab(&shopper(), &id).await.unwrap(), Err(Code::PacketExpired.into()));
    join_all([(); 4].map(|()| shop.sweep_credit())).await;

    let wallet = shop.wallet(&ada).await.unwrap();
    assert_eq!(
        (wallet.balance, wallet.history.len(), wallet.history[0].why),
        (1500 - share, 3, Why::PacketRefunded)
    );
    assert_eq!(
        shop.timeline(&ada).await.unwrap()[0].story,
        Story::PacketRefunded { amount: 1000 - share, path: id.path() }
    );
    assert_eq!(shop.grab(&ben, &id).await.unwrap(), Ok(share));
    shop.assert_balanced().await;
}

#[tokio::test]
async fn the_smallest_total_and_share_are_settings() {
    let shop = TestShop::open().await;
    assert_eq!(
        shop.packet_of(None, 999, 1).await,
        Err(Refusal::invalid("total", FieldError::TooSmall(1000)))
    );
    assert_eq!(
        shop.packet_of(None, 1000, 11).await,
        Err(Refusal::invalid("count", FieldError::TooLarge(10)))
    );
    shop.set("packet_least_total", 1).await;
    shop.set("packet_least_share", 1).await;
    let id = shop.packet_of(None, 1000, 1000).await.unwrap();
    assert_eq!(shop.grab(&shopper(), &id).await.unwrap(), Ok(1));
}
