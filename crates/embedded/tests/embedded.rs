use embedded::{Embedded, Error};
use store::Store;

#[tokio::test]
async fn processes_share_one_durable_redis_and_the_last_to_leave_stops_it() {
    let temporary = tempfile::tempdir().unwrap();
    // Too long for a socket, and with a space.
    let folder = temporary.path().join("my shop ".repeat(15));
    let (one, two) = tokio::join!(Embedded::join(&folder, 0), Embedded::join(&folder, 0));
    let (one, two) = (one.unwrap(), two.unwrap());
    let address = one.address().unwrap();
    let store = Store::open(&address, "test").await.unwrap();
    assert_eq!(store.durability_risks().await.unwrap(), [""; 0]);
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
    let Err(Error::Stopped(_, last_words)) = Embedded::join(folder.path(), 0).await else {
        panic!()
    };
    assert!(last_words.contains("manifest"), "{last_words}");
}

#[tokio::test]
async fn zeros_at_the_end_of_the_file_are_trimmed_and_a_copy_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let secret = async || {
        let redis = Embedded::join(folder.path(), 0).await.unwrap();
        let store = Store::open(&redis.address().unwrap(), "test").await.unwrap();
        redis.leave().await.unwrap();
        store.settings().secret.clone()
    };
    let (before, file) =
        (secret().await, folder.path().join("appendonlydir/appendonly.aof.1.incr.aof"));
    let damaged =
        [std::fs::read(&file).unwrap(), b"*3\r\n$3\r\nSE".into(), vec![0; 10_000]].concat();
    std::fs::write(&file, &damaged).unwrap();
    assert_eq!(secret().await, before);
    let copy = folder.path().join(format!("before-trimming-{}.aof", damaged.len()));
    assert_eq!(std::fs::read(copy).unwrap(), damaged);
}

#[tokio::test]
async fn a_snapshot_that_this_build_cannot_read_names_the_one_that_wrote_it() {
    let folder = tempfile::tempdir().unwrap();
    let files = folder.path().join("appendonlydir");
    std::fs::create_dir(&files).unwrap();
    std::fs::write(files.join("appendonly.aof.manifest"), "file base.rdb seq 1 type b\n").unwrap();
    std::fs::write(
        files.join("base.rdb"),
        [&b"REDIS0070\xfa\x09redis-ver\x0670.1.0"[..], &[0; 64]].concat(),
    )
    .unwrap();
    let error = Embedded::join(folder.path(), 0).await.err().unwrap().to_string();
    assert!(error.contains("written by redis 70.1.0"), "{error}");
}
