use std::collections::HashSet;

use blackbox::{Expect, Folder, text};
use futures::future::join_all;

use crate::{add, claim, submit};

#[tokio::test]
async fn a_thousand_buyers_on_two_servers_win_exactly_twenty_units() {
    let folder = Folder::empty();
    let servers = [folder.serve(&[]), folder.serve(&[])];
    let sale = servers[0].merchant().open_sale("drop", 20, &[]).await;
    let mut buyers = join_all((0..1000).map(|n| servers[n % 2].shopper())).await;

    let replies = join_all(buyers.iter_mut().map(|buyer| claim(buyer, &sale))).await;

    let (won, lost): (Vec<_>, Vec<_>) =
        replies.into_iter().partition(|reply| reply.as_ref().unwrap().status == 200);
    let orders: HashSet<_> = won.into_iter().map(|reply| text(&reply.accepted()["id"])).collect();
    assert_eq!((orders.len(), lost.len()), (20, 980));
    lost.into_iter().for_each(|reply| assert_eq!(reply.refusal(), "409 sold_out"));
    assert_eq!(servers[1].merchant().counts(&sale).await, [0, 20, 0]);
    folder.assert_balanced();
}

#[tokio::test]
async fn one_buyer_sending_fifty_claims_uses_one_unit() {
    let folder = Folder::empty();
    let servers = [folder.serve(&[]), folder.serve(&[])];
    let sale = servers[0].merchant().open_sale("drop", 20, &[]).await;
    let buyer = servers[0].shopper().await;
    let mut tabs: Vec<_> = (0..50).map(|n| buyer.at(servers[n % 2].address)).collect();

    let replies = join_all(tabs.iter_mut().map(|tab| claim(tab, &sale))).await;

    let orders: HashSet<_> =
        replies.into_iter().map(|reply| text(&reply.accepted()["id"])).collect();
    assert_eq!(orders.len(), 1);
    assert_eq!(servers[0].merchant().counts(&sale).await, [19, 1, 0]);
}

#[tokio::test]
async fn one_cart_submitted_at_once_and_again_makes_one_order() {
    let folder = Folder::empty();
    let servers = [folder.serve(&[]), folder.serve(&[])];
    let tea = servers[0].merchant().stock("tea", 300, 10).await;
    let mut one = servers[0].client();
    let cart = add(&mut one, &tea, 2).await;
    let mut two = one.at(servers[1].address);

    let (first, second) = tokio::join!(submit(&mut one, &cart), submit(&mut two, &cart));
    let order = first.accepted();

    assert_eq!(second.accepted(), order);
    assert_eq!(submit(&mut one, &cart).await.accepted(), order);
    assert_eq!(one.get("/api/orders").await.accepted().as_array().unwrap(), &[order]);
    assert_eq!(one.get("/api/product?handle=tea").await.accepted()["variants"][0]["available"], 8);
}
