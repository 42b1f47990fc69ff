//! Runs `target/dist/stampede` as its users do, for the tests and the benchmark in this crate.

mod mailpit;
mod merchant;
mod server;

use crowd::Reply;
use serde_json::Value;

pub use crate::mailpit::{Mail, Mailpit};
pub use crate::merchant::Merchant;
pub use crate::server::{ADMIN_TOKEN, Folder, Server, resident_kilobytes};

/// What a test expects of a reply. Any other reply fails it.
pub trait Expect {
    /// The JSON of a 200.
    fn accepted(self) -> Value;
    /// A refusal's status, code and field, such as `422 invalid quantity`.
    fn refusal(self) -> String;
}

impl Expect for anyhow::Result<Reply> {
    #[track_caller]
    fn accepted(self) -> Value {
        let reply = self.expect("a reply");
        assert_eq!(reply.status, 200, "{}", reply.text());
        reply.json()
    }

    #[track_caller]
    fn refusal(self) -> String {
        let reply = self.expect("a reply");
        let json = reply.json();
        assert!(!text(&json["message"]).is_empty(), "{} {}", reply.status, reply.text());
        let all = format!("{} {} {}", reply.status, text(&json["code"]), text(&json["field"]));
        all.trim_end().to_owned()
    }
}

/// A JSON string without its quotes. Empty for anything else.
pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
