use embedded::{Embedded, Error};
use store::Store;

#[tokio::test]
async fn processes_share_one_durable_redis_and_the_last_to_leave_stops_it() {
    let temporary = tempfile::tempdir().unwrap();
    // Too long for a socket, and with a space.
    let folder = temporary.path().join("my shop ".repeat(15));
    let (one, two) = tokio::join!(Embedded::join(&folder), Embedded::join(&folder));
    let (one, two) = (one.unwrap(), two.unwrap());
    let address = one.address().unwrap();
    let store = Store::open(&address, "test").await.unwrap();
    assert_eq!(store.durability_risks().await, [""; 0]);
    let log = std::fs::read_to_string(folder.join("redis.log")).unwrap();
    assert_eq!(log.matches("Server initialized").count(), 1);

    one.leave().await.unwrap();
    assert!(address.answers().await);
    two.leave().await.unwrap();
    assert!(!address.answers().await);
}

#[tokio::test]
async fn a_redis_that_cannot_start_says_why() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("appendonlydir")).unwrap();
    std::fs::write(folder.path().join("appendonlydir/appendonly.aof.manifest"), "damaged\n")
        .unwrap();
    let Err(Error::Stopped(_, last_words)) = Embedded::join(folder.path()).await else { panic!() };
    assert!(last_words.contains("manifest"), "{last_words}");
}
