//! Handing out the exercises and checking them.

use std::fs;
use std::path::{Path, PathBuf};

use lab::exercise::{check, hand_out};
use testkit::RedisServer;

/// An attendee's folder, fresh from being handed out, and their private Redis.
struct Desk {
    redis: RedisServer,
    folder: PathBuf,
    files: Vec<PathBuf>,
}

impl Desk {
    async fn new() -> Self {
        let redis = RedisServer::start().await;
        let folder = redis.folder().join("exercises");
        Self { files: hand_out(&folder).unwrap(), folder, redis }
    }

    fn solve(&self, save: impl Fn(String) -> String) {
        let solutions = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lab/solutions");
        for file in &self.files {
            let solution = fs::read_to_string(solutions.join(file.file_name().unwrap())).unwrap();
            fs::write(file, save(solution)).unwrap();
        }
    }

    /// Empty for a pass.
    async fn problems(&self) -> [String; 5] {
        let verdicts = check(&self.folder, &self.redis.address()).await.unwrap();
        let problems = verdicts.into_iter().map(|verdict| verdict.problem.unwrap_or_default());
        problems.collect::<Vec<_>>().try_into().unwrap()
    }
}

#[tokio::test]
async fn each_handout_fails_for_its_own_mistake_and_each_solution_passes() {
    let desk = Desk::new().await;
    let mistakes = ["seven views", "late release", "clicked twice", "300000 ms left", "second 61"];
    for (problem, mistake) in desk.problems().await.iter().zip(mistakes) {
        assert!(problem.contains(mistake) && problem.contains("but was"), "{problem}");
    }
    desk.solve(|solution| solution);
    assert_eq!(desk.problems().await, [""; 5]);
}

#[tokio::test]
async fn handing_out_again_restores_what_is_missing_and_overwrites_nothing() {
    let desk = Desk::new().await;
    fs::write(&desk.files[0], "my work").unwrap();
    fs::remove_file(&desk.files[1]).unwrap();
    assert_eq!(hand_out(&desk.folder).unwrap(), desk.files[1..2]);
    assert_eq!(fs::read_to_string(&desk.files[0]).unwrap(), "my work");
}

#[tokio::test]
async fn a_byte_order_mark_and_windows_line_ends_do_no_harm() {
    let desk = Desk::new().await;
    desk.solve(|solution| format!("\u{FEFF}#!lua\n{solution}").replace('\n', "\r\n"));
    assert_eq!(desk.problems().await, [""; 5]);
}

#[tokio::test]
async fn a_file_that_cannot_run_is_explained_and_the_rest_are_still_checked() {
    let desk = Desk::new().await;
    desk.solve(|solution| solution);
    fs::remove_file(&desk.files[0]).unwrap();
    fs::write(&desk.files[1], "\n\nif then").unwrap();
    fs::write(&desk.files[2], "\nreturn redis.call('NO-SUCH-COMMAND')").unwrap();
    fs::write(&desk.files[3], b"\xFF\xFE-\0-\0").unwrap();
    let [missing, syntax, command, utf16, solved] = desk.problems().await;
    assert!(missing.contains("missing"), "{missing}");
    assert!(syntax.contains("line 3"), "{syntax}");
    assert!(command.contains("line 2"), "{command}");
    assert!(utf16.contains("UTF-8"), "{utf16}");
    assert_eq!(solved, "");
}

#[tokio::test]
async fn an_endless_loop_is_reported_and_ends_the_checking() {
    let desk = Desk::new().await;
    desk.solve(|solution| solution);
    fs::write(&desk.files[1], "redis.call('DEL', KEYS[1]) while true do end").unwrap();
    let [before, endless, after @ ..] = desk.problems().await;
    assert_eq!(before, "");
    assert!(endless.contains("endless loop"), "{endless}");
    assert!(after.iter().all(|problem| problem.starts_with("Not checked")), "{after:?}");
}

#[tokio::test]
async fn a_near_miss_is_not_a_fix() {
    let desk = Desk::new().await;
    let trimmed =
        |to: i32| format!("redis.call('ZREMRANGEBYRANK', views, 0, {}) return redis", -to - 1);
    let (six, ten, thousand) = (trimmed(6), trimmed(10), trimmed(1000));
    for (exercise, right, wrong) in [
        (0, "return redis", &*six),
        (0, "return redis", &*ten),
        (0, "return redis", &*thousand),
        (1, "return 0", "redis.call('PERSIST', lock) return 0"),
        (2, "return 'sold_out'", "redis.call('SADD', buyers, buyer) return 'sold_out'"),
        (3, "if tries == 1 then", "window_ms = window_ms / 2 if true then"),
        (3, "if tries == 1 then", "if tries <= most then"),
        (4, "now, name)", "now, now)"),
        (4, "now - window_ms", "now - window_ms + 1000"),
    ] {
        desk.solve(|solution| solution);
        let solution = fs::read_to_string(&desk.files[exercise]).unwrap();
        assert!(solution.contains(right), "{right}");
        fs::write(&desk.files[exercise], solution.replace(right, wrong)).unwrap();
        let problem = &desk.problems().await[exercise];
        assert!(problem.contains("but was"), "{wrong}: {problem}");
    }
}
