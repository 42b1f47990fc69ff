use model::picture::Size;
use model::refusal::Code;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::{idle, server};

const GIF: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

#[tokio::test]
async fn an_upload_is_not_in_redis_and_every_server_has_its_sizes() {
    let (test, shop) = idle().await;
    let path = shop.save_picture(GIF.into()).await.unwrap().unwrap();
    assert_eq!(test.redis.run::<Vec<String>>(("KEYS", "*picture*")), [""; 0]);

    let (other, name) = (server(&test).await, path.trim_start_matches("/pictures/"));
    assert!(other.picture(name, None).await.unwrap().starts_with(b"\xff\xd8"));
    assert!(other.picture(name, Some(Size::Large)).await.unwrap().starts_with(b"RIFF"));
    assert_eq!(other.picture("none.jpg", Some(Size::Small)).await, Err(Code::NotFound));
}

/// The old shop's site, on loopback.
async fn old_site() -> std::net::SocketAddr {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let answer = async |mut socket: tokio::net::TcpStream| {
        let mut request = [0; 1000];
        let length = socket.read(&mut request).await.unwrap();
        let (status, body) =
            match str::from_utf8(&request[..length]).unwrap().split(' ').nth(1).unwrap() {
                "/good" => ("200 OK", GIF.to_vec()),
                "/moved" => ("302 Found\r\nlocation: /good", vec![]),
                "/round" => ("302 Found\r\nlocation: /round", vec![]),
                "/inside" => ("302 Found\r\nlocation: http://127.0.0.2:1/", vec![]),
                "/huge" => ("200 OK", vec![0; 25_000_001]),
                "/text" => ("200 OK", b"Hello".to_vec()),
                "/slow" => std::future::pending().await,
                _ => ("404 Not Found", vec![]),
            };
        let head = format!(
            "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n",
            body.len()
        );
        _ = socket.write_all(&[head.into_bytes(), body].concat()).await;
    };
    tokio::spawn(async move {
        loop {
            tokio::spawn(answer(listener.accept().await.unwrap().0));
        }
    });
    address
}

#[tokio::test]
async fn pictures_are_copied_in_and_each_failure_says_why() {
    let ((test, shop), site) = (idle().await, old_site().await);
    let pictures = ["moved", "gone", "huge", "inside", "round", "slow", "text"]
        .map(|path| format!("http://{site}/{path}"));
    let file = format!("title,price,picture\nTea,1,\"{}\"", pictures.join("\n"));
    let import =
        async || shop.import(file.clone().into(), Default::default(), &|_, _| ()).await.unwrap();
    import().await;

    let public_only = download::Client::new(download::is_public).unwrap();
    for address in [format!("http://{site}/good"), format!("http://localhost:{}/good", site.port())]
    {
        assert_eq!(
            public_only.get(&address, 1000).await.unwrap_err(),
            "its address is not a public one"
        );
    }
    let mut client = download::Client::new(|address| address.to_string() == "127.0.0.1").unwrap();
    client.timeout = std::time::Duration::from_secs(3);
    shop.copy_pictures(&client).await.unwrap();
    let progress = test.copying().await.unwrap();
    assert_eq!(
        (progress.is_running, progress.copied, progress.failed, progress.total),
        (false, 1, 6, 7)
    );
    for ((_, why), word) in
        progress.failures.iter().zip(["404", "limit", "public", "redirects", "3 s", "JPEG"])
    {
        assert!(why.contains(word), "{why}");
    }
    assert_eq!(import().await.changed_products, 0);
    let product = shop.product(&model::id::Handle::trusted("tea")).await.unwrap().unwrap();
    assert!(product.picture.starts_with("/pictures/") && product.pictures[1..] == pictures[1..]);

    let fresh = ::ledger::Ledger::at(&test.redis.folder().join("fresh.sqlite"));
    let shop = shop::Shop::without_workers(test.second_store().await, fresh.clone());
    fresh.prepare("fresh").await.unwrap();
    fresh.save_picture("another", None, b"pixels").await.unwrap();
    assert!(shop.lacks_pictures().await.unwrap());
    shop.adopt_ledger().await.unwrap();
    shop.import(file.clone().into(), Default::default(), &|_, _| ()).await.unwrap();
    assert_eq!(shop.store.any_product(&product.handle).await.unwrap().unwrap().pictures, pictures);
}
