use blackbox::{Expect, Folder};
use serde_json::Value;

use crate::{add, assert_fails_saying};

fn with_file(folder: &Folder, text: &str, words: &[&str]) -> std::process::Output {
    std::fs::write(folder.path().join("file.csv"), text).unwrap();
    folder.run(words)
}

#[tokio::test]
async fn a_running_shop_shows_what_the_command_line_imports() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let catalog =
        "Handle,Title,Price,Status\ntea,Tea,3,active\npot,Pot,9,draft\ncup,Cup,soon,active";
    assert_fails_saying(
        with_file(&folder, catalog, &["import", "catalog", "file.csv"]),
        "Line 4, column “Price”: “soon”",
    );
    assert_eq!(server.client().get("/api/products").await.accepted()["total"], 0);

    let output = folder.run(&["import", "catalog", "file.csv", "--skip-bad-rows", "--json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        [
            &report["products"],
            &report["variants"],
            &report["published"],
            &report["problems"][0]["line"]
        ],
        [2, 2, 1, 4]
    );
    assert_eq!(server.client().get("/api/products").await.accepted()["total"], 1);

    let sales = "order,code,quantity,time,price\n1,TEA,5,2020-02-03,3";
    let output =
        with_file(&folder, sales, &["import", "sales", "file.csv", "file.csv", "--log", "debug"]);
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(
        log.lines().any(|line| line.contains("INSERT INTO history") && line.contains("elapsed")),
        "{log}"
    );
    let board = server.client().get("/api/board?by=sales&period=2020-02-03").await.accepted();
    assert_eq!(board["entries"][0]["score"], 5);
}

#[tokio::test]
async fn a_shoppers_text_is_no_formula_in_the_exported_orders() {
    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let (tea, mut eve) = (server.merchant().stock("tea", 300, 9).await, server.client());
    let token = blackbox::text(&add(&mut eve, &tea, 2).await["token"]);
    let details: &crowd::Fields =
        &[("name", &"=cmd|' /C calc'!A0"), ("phone", &"0301234"), ("note", &"ok;=1+1")];
    let seen: &crowd::Fields = &[("token", &token), ("total", &600), ("pay", &"later")];
    eve.post("/api/checkout", &[seen, details].concat()).await.accepted();

    let csv = folder.run(&["export", "orders"]).stdout;

    assert_eq!(server.merchant().0.get("/api/admin/export?what=orders").await.unwrap().body, csv);
    let expected =
        r#"2,3.00,0.00,6.00,"USD","'=cmd|' /C calc'!A0","collection","'0301234","","ok;'=1+1","""#;
    assert!(str::from_utf8(&csv).unwrap().contains(expected), "{}", String::from_utf8_lossy(&csv));
}

#[tokio::test]
async fn an_upload_that_is_too_large_is_refused_before_it_is_sent() {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    let folder = Folder::empty();
    let server = folder.serve(&[]);
    let mut socket = tokio::net::TcpStream::connect(server.address).await.unwrap();
    let token = blackbox::ADMIN_TOKEN;
    let head = format!(
        "POST /api/admin/import?kind=catalog HTTP/1.1\r\nauthorization: Bearer {token}\r\ncontent-length: 100000001\r\n\r\n"
    );
    socket.write_all(head.as_bytes()).await.unwrap();
    let mut reply = String::new();
    socket.read_to_string(&mut reply).await.unwrap();
    assert!(reply.starts_with("HTTP/1.1 422") && reply.contains("at most 100 MB"), "{reply}");
}

#[test]
fn an_import_says_when_it_starts_a_new_shop() {
    let folder = Folder::empty();
    assert_fails_saying(folder.run(&["import", "catalog", "mistyped.csv"]), "cannot read");
    let tried =
        with_file(&folder, "title,price\nTea,3", &["import", "catalog", "file.csv", "--dry-run"]);
    assert!(String::from_utf8_lossy(&tried.stderr).contains("an empty one stands in"), "{tried:?}");
    for is_new in [true, false] {
        let output = with_file(&folder, "title,price\nTea,3", &["import", "catalog", "file.csv"]);
        assert_eq!(
            String::from_utf8_lossy(&output.stderr).contains("a new one was started"),
            is_new
        );
    }
}

#[test]
fn a_small_workbook_that_unfolds_to_a_gigabyte_is_refused_within_a_memory_limit() {
    let (folder, long, mut book) =
        (Folder::empty(), "x".repeat(32_000), rust_xlsxwriter::Workbook::new());
    let sheet = book.add_worksheet();
    for row in 0..32 {
        sheet.write_row(row, 0, std::iter::repeat_n(&long, 1000)).unwrap();
    }
    book.save(folder.path().join("file.xlsx")).unwrap();
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", r#"ulimit -d 900000 && exec "$0" import catalog file.xlsx --data ."#])
        .arg(Folder::binary());
    assert_fails_saying(limited.current_dir(folder.path()).output().unwrap(), "100 MB");
}
