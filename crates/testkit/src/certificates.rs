//! An authority for tests, and its certificate for 127.0.0.1.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const CONFIG: &str = "[req]
distinguished_name = name
[name]
[authority]
basicConstraints = critical, CA:TRUE
keyUsage = keyCertSign
[server]
subjectAltName = IP:127.0.0.1
";

/// A folder with `authority.pem`, `server.pem` and `server.key`. Its place is fixed, because
/// `SSL_CERT_FILE` has to name the authority before a test's process starts.
pub fn certificates() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let target = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target");
        let folder = target.join("test-certificates");
        if !folder.exists() {
            fs::create_dir_all(&target).expect("a target folder");
            let draft = tempfile::tempdir_in(target).expect("a temporary folder");
            issue(draft.path());
            // If another process was first, its certificates stand.
            _ = fs::rename(&draft, &folder);
        }
        folder.canonicalize().expect("the certificates")
    });
    &FOLDER
}

fn issue(folder: &Path) {
    fs::write(folder.join("config"), CONFIG).expect("a writable folder");
    let new_key = "req -config config -newkey rsa:2048 -nodes -sha256";
    for words in [
        format!(
            "{new_key} -x509 -days 3650 -extensions authority -subj /CN=tests \
             -keyout authority.key -out authority.pem"
        ),
        format!("{new_key} -subj /CN=127.0.0.1 -keyout server.key -out request"),
        "x509 -req -in request -CA authority.pem -CAkey authority.key -set_serial 1 -days 3650 \
         -sha256 -extfile config -extensions server -out server.pem"
            .into(),
    ] {
        let output = Command::new("openssl").args(words.split(' ')).current_dir(folder).output();
        let output = output.expect("openssl on PATH");
        assert!(output.status.success(), "{output:?}");
    }
    fs::remove_file(folder.join("authority.key")).expect("a key that can sign nothing more");
}
