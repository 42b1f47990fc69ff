use model::lifecycle::State;
use model::order::Checkout;
use model::sale::Claim;
use store::{Outcome, Store};
use testkit::{Cluster, RedisServer, TestShop, collection, eventually, shopper, shoppers};

const WITH_REPLICAS: Cluster = Cluster { has_tls: false, has_replicas: true };

async fn careful_store(shop: &TestShop) -> Store {
    shop.second_store().await.with_replicas(Some(1)).await.unwrap()
}

/// Repeats a call until it is answered, as a shopper would.
async fn answer<T>(call: impl AsyncFn() -> Outcome<T>) -> T {
    let mut last = None;
    eventually("the till answers", async || last.insert(call().await).is_ok()).await;
    last.unwrap().unwrap().unwrap()
}

#[tokio::test]
async fn no_order_is_acknowledged_before_a_replica_has_it_not_even_a_repeat() {
    let (shop, [ada, bob, eve]) = (TestShop::on(RedisServer::pair().await).await, shoppers());
    let (store, sale, placement) =
        (careful_store(&shop).await, shop.drop_of(9).await, collection());
    let (claim, cart) =
        (Claim::one_of(&sale), shop.add(&ada, &shop.stock("tea", 3, 9).await, 1).await);
    let checkout = Checkout { token: cart.token, total_seen: cart.total, placement: collection() };
    let kept = shop.claim_one(&bob, &sale).await.unwrap();
    let released = shop.claim_one(&eve, &sale).await.unwrap();
    let all_four = async || {
        let (one, two, three, four) = tokio::join!(
            store.checkout(&ada, &checkout),
            store.claim(&ada, &claim),
            store.confirm(&bob, &kept.id, &placement),
            store.cancel(&eve, &released.id),
        );
        [one, two, three, four].map(|outcome| Some(outcome.ok()?.unwrap().state))
    };
    // So that Redis knows the scripts, and the calls below do run.
    let (stranger, other_sale) =
        (shopper(), shop.open_sale(shop.sale_form(&shop.stock("other", 9, 1).await, 1)).await);
    let elsewhere = shop.claim_one(&stranger, &other_sale).await.unwrap();
    shop.checkout(&stranger, &checkout).await.unwrap().unwrap_err();
    shop.confirm(&stranger, &elsewhere.id, &placement).await.unwrap().unwrap();
    shop.cancel(&stranger, &kept.id).await.unwrap().unwrap_err();

    shop.redis.nodes[1].freeze();
    assert_eq!(all_four().await, [None; 4]);
    assert_eq!(shop.counts(&sale).await, (7, 1, 1));
    let other_server = careful_store(&shop).await;
    assert!(other_server.checkout(&ada, &checkout).await.unwrap_err().is_outage());

    shop.redis.nodes[1].thaw();
    let states = [State::Placed, State::Held, State::Placed, State::Cancelled].map(Some);
    eventually("all are acknowledged", async || all_four().await == states).await;
    assert_eq!((shop.counts(&sale).await, shop.available("tea").await), ((7, 1, 1), 8));
}

#[tokio::test]
async fn a_hold_is_confirmed_with_replicas_when_memory_is_full_and_scripts_are_forgotten() {
    let (shop, ada) = (TestShop::on(RedisServer::pair().await).await, shopper());
    let (store, sale) = (careful_store(&shop).await, shop.drop_of(9).await);
    let held = shop.claim_one(&ada, &sale).await.unwrap();
    shop.redis.run::<()>(("SCRIPT", "FLUSH"));
    shop.redis.run::<()>(("CONFIG", "SET", "maxmemory", 1));

    let placed = answer(async || store.confirm(&ada, &held.id, &collection()).await).await;
    assert_eq!(placed.state, State::Placed);
    assert!(store.claim(&shopper(), &Claim::one_of(&sale)).await.is_err());
}

#[tokio::test]
async fn a_failover_loses_only_what_was_not_acknowledged() {
    let mut shop = TestShop::on(RedisServer::cluster(WITH_REPLICAS).await).await;
    let (store, sale, [ada, bob]) = (careful_store(&shop).await, shop.drop_of(9).await, shoppers());
    let claim = Claim::one_of(&sale);
    let acknowledged = answer(async || store.claim(&ada, &claim).await).await;
    let (primary, replica) = shop.redis.shard_of(&shop.keys().till.settings());
    let nodes = &mut shop.redis.nodes;

    nodes[replica].freeze();
    nodes[primary].run::<()>(("CLIENT", "KILL", "TYPE", "replica"));
    assert!(store.claim(&bob, &claim).await.is_err());
    nodes[primary].kill();
    nodes[replica].thaw();
    eventually("the replica takes over", async || nodes[replica].says("INFO", "role:master")).await;
    nodes[primary].restart().await;

    assert_eq!(answer(async || store.claim(&ada, &claim).await).await, acknowledged);
    assert_eq!(answer(async || store.sale(&sale).await).await.held, 1);
}

#[tokio::test]
async fn the_store_leaves_a_primary_that_has_gone_silent_for_the_one_that_took_over() {
    let shop = TestShop::on(RedisServer::cluster(WITH_REPLICAS).await).await;
    let (store, sale) = (careful_store(&shop).await, shop.drop_of(9).await);
    answer(async || store.claim(&shopper(), &Claim::one_of(&sale)).await).await;

    shop.redis.nodes[shop.redis.shard_of(&shop.keys().till.settings()).0].freeze();

    assert!(answer(async || store.sale(&sale).await).await.held > 0);
}

#[tokio::test]
async fn while_the_tills_slot_moves_no_script_runs_on_half_of_it() {
    let redis = RedisServer::cluster(Cluster { has_tls: false, has_replicas: false }).await;
    let shop = TestShop::on(redis).await;
    let (sale, nodes) = (shop.drop_of(5).await, &shop.redis.nodes);
    shop.claim_one(&shopper(), &sale).await.unwrap();
    let source =
        nodes.iter().find(|node| node.try_run::<()>(("EXISTS", "{till}")).is_ok()).unwrap();
    let target = nodes.iter().find(|node| node.port != source.port).unwrap();
    let [source_id, target_id] =
        [source, target].map(|node| node.run::<String>(("CLUSTER", "MYID")));
    let slot: u16 = source.run(("CLUSTER", "KEYSLOT", "{till}"));
    target.run::<()>(("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id));
    source.run::<()>(("CLUSTER", "SETSLOT", slot, "MIGRATING", &target_id));
    let send = |keys: Vec<String>| {
        source.run::<()>((
            ("MIGRATE", "127.0.0.1", target.port, "", 0, 5000),
            ("AUTH", testkit::PASSWORD, "KEYS", keys),
        ));
    };

    for keys in [vec![], vec![shop.keys().till.settings(), shop.keys().till.sale(&sale)]] {
        if !keys.is_empty() {
            send(keys);
        }
        assert!(shop.claim(&shopper(), &Claim::one_of(&sale)).await.unwrap_err().is_outage());
        assert!(Store::open(&shop.redis.address(), "test").await.is_err());
    }
    send(source.run(("CLUSTER", "GETKEYSINSLOT", slot, 1000)));
    for node in [target].into_iter().chain(nodes) {
        node.run::<()>(("CLUSTER", "SETSLOT", slot, "NODE", &target_id));
    }
    let (ada, claim) = (shopper(), Claim::one_of(&sale));
    assert_eq!(answer(async || shop.claim(&ada, &claim).await).await.number, 2);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn what_was_erased_leaves_a_replicas_file_too() {
    for redis in [RedisServer::pair().await, RedisServer::cluster(WITH_REPLICAS).await] {
        let shop = TestShop::on(redis).await;
        shop.redis.run::<()>(("CONFIG", "SET", "appendonly", "yes"));
        let is_written = |node: &testkit::RedisNode| {
            node.says("INFO", "aof_rewrite_in_progress:0\r\naof_rewrite_scheduled:0")
        };
        eventually("each has a file", async || shop.redis.nodes.iter().all(is_written)).await;
        let files_with_it = || {
            let folders = shop.redis.nodes.iter().map(|node| node.folder().join("appendonlydir"));
            let files = folders.flat_map(|folder| std::fs::read_dir(folder).unwrap());
            let contents = files.filter_map(|file| std::fs::read(file.ok()?.path()).ok());
            contents.filter(|bytes| String::from_utf8_lossy(bytes).contains("Ufer 17")).count()
        };
        shop.redis.run::<()>(("SET", "address", "Ufer 17"));
        eventually("the replica has it", async || files_with_it() == 2).await;
        shop.redis.run::<()>(("DEL", "address"));
        let has_it =
            |node: &testkit::RedisNode| !node.run::<Vec<String>>(("KEYS", "address")).is_empty();
        eventually("the replica has erased it", async || !shop.redis.nodes.iter().any(has_it))
            .await;

        shop.rewrite_files().await.unwrap();
        eventually("it has left the primary's file", async || files_with_it() == 1).await;
        shop.rewrite_replicas_files().await.unwrap();
        eventually("it has left both files", async || files_with_it() == 0).await;
    }
}
