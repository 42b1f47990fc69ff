use futures::future::join_all;
use model::catalog::ProductEdit;
use model::form::Form;
use model::id::Handle;
use testkit::eventually;

use crate::{calls_of, idle, server};

#[tokio::test]
async fn a_product_is_read_by_one_caller_and_dropped_everywhere_on_an_edit() {
    let (test, shop) = idle().await;
    let (tea, other) = (Handle::trusted("tea"), async || server(&test).await);
    test.stock("tea", 300, 1).await;
    let before = calls_of(&test, "get");
    assert!(
        join_all((0..100).map(|_| shop.product(&tea)))
            .await
            .iter()
            .all(|found| matches!(found, Ok(Ok(_))))
    );
    assert_eq!(calls_of(&test, "get") - before, 1);

    let other = other().await;
    other.product(&tea).await.unwrap().unwrap();
    let fields = [
        ("handle", "tea"),
        ("title", "Tea"),
        ("price", "3"),
        ("description", "<b id=x>New</b><img src=x>"),
    ];
    shop.save_product(ProductEdit::parse(&Form::from_iter(fields)).unwrap())
        .await
        .unwrap()
        .unwrap();

    assert_eq!(
        shop.product(&tea).await.unwrap().unwrap().description,
        r#"<b>New</b><img src="x" loading="lazy">"#
    );
    eventually("the other server has it", async || {
        other.product(&tea).await.unwrap().unwrap().title == "Tea"
    })
    .await;
}
