use std::time::Duration;

use blackbox::{Expect, Folder, Server};
use futures::future::join_all;
use testkit::eventually;
use tokio::time::sleep;

use crate::{account, claim, confirm};

#[tokio::test]
async fn two_hundred_phones_on_one_router_all_buy_while_the_one_that_hammers_waits() {
    let folder = Folder::empty();
    let servers = [folder.serve(&[]), folder.serve(&[])];
    let sale = servers[0].merchant().open_sale("drop", 200, &[("entry", &"account")]).await;
    account(&mut servers[0].client(), "register", "Eve", "long enough").await.accepted();
    let eve = servers[0].shopper().await;
    let guess = async |n: usize, password| {
        account(&mut eve.at(servers[n % 2].address), "login", "Eve", password).await.unwrap()
    };

    let hammer = async {
        let replies = join_all((0..300).map(|n| guess(n, "a guess"))).await;
        assert_eq!(
            replies.iter().filter(|reply| reply.status == 401).count(),
            5,
            "on both servers"
        );
        let refused = replies.iter().rfind(|reply| reply.status == 429).unwrap();
        assert_eq!(refused.json()["code"], "rate_limited");
        sleep(Duration::from_secs(refused.header("retry-after").parse().unwrap())).await;
        assert_eq!(guess(0, "long enough").await.status, 200);
    };
    let phone = async |n: usize| {
        let mut phone = servers[n % 2].client();
        phone.get("/").await.accepted();
        assert_eq!(claim(&mut phone, &sale).await.refusal(), "401 sign_in_required account");
        account(&mut phone, "register", &format!("Phone {n}"), "long enough").await.accepted();
        let hold = claim(&mut phone, &sale).await.accepted();
        confirm(&mut phone, &hold).await.accepted();
    };
    tokio::join!(hammer, join_all((0..200).map(phone)));

    assert_eq!(servers[0].merchant().counts(&sale).await, [0, 0, 200]);
}

/// How many of some new visitors are let in, each claiming to be forwarded for `from(n)`.
async fn admitted(server: &Server, visitors: usize, from: impl Fn(usize) -> String) -> usize {
    let mut admitted = 0;
    for n in 0..visitors {
        let mut visitor = server.client().with_header("x-forwarded-for", &from(n));
        admitted += usize::from(visitor.get("/api/recent").await.unwrap().status == 200);
    }
    admitted
}

#[tokio::test]
async fn new_visitors_are_counted_by_an_address_that_they_cannot_make_up() {
    let folder = Folder::empty();
    // Twenty a minute.
    let direct = folder.serve(&["--limit-scale", "0.01", "--trusted-proxy", "10.0.0.0/8"]);
    let mut regular = direct.shopper().await;
    assert_eq!(admitted(&direct, 30, |n| format!("192.0.2.{n}")).await, 19);
    regular.get("/").await.accepted();
    let page = direct.client().get("/").await.unwrap();
    assert_eq!((page.status, page.header("set-cookie")), (429, ""));
    assert!((1..=60).contains(&page.header("retry-after").parse::<u64>().unwrap()));

    let proxied = folder.serve(&["--limit-scale", "0.01"]);
    assert_eq!(admitted(&proxied, 30, |n| format!("192.0.2.{n}")).await, 30);
    assert_eq!(
        admitted(&proxied, 30, |n| format!("192.0.2.{n}, 198.51.100.1, 127.0.0.1")).await,
        20
    );
    assert_eq!(admitted(&proxied, 30, |n| format!("2001:db8::{n}")).await, 20);
}

#[tokio::test]
async fn servers_share_their_count_of_new_visitors() {
    let folder = Folder::empty();
    // Two hundred a minute.
    let servers = [(); 2].map(|()| folder.serve(&["--limit-scale", "0.1"]));
    assert_eq!(admitted(&servers[0], 190, |_| String::new()).await, 190);
    let mut let_in = 0;
    eventually("the other server refuses", async || {
        sleep(Duration::from_millis(20)).await;
        let one_more = admitted(&servers[1], 1, |_| String::new()).await;
        let_in += one_more;
        one_more == 0
    })
    .await;
    assert!((10..100).contains(&let_in), "{let_in}");
}
