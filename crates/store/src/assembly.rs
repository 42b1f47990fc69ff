//! Puts a script together from its file, the libraries that it includes, and what Rust declares.
//!
//! A line `-- @include order` stands for `lua/order.lua`. A script that writes is made to check the
//! data's format, unless it has the line `-- @any-format`. One with the line `-- @batched N` takes N
//! arguments, can be given several sets of them at once, and has an `end_batch`: see `batch.rs`.

use std::path::Path;

use model::checkin::DEFAULT_REWARDS_PER_DAY;
use model::lifecycle::State;
use model::payment::TIME_TO_PAY_MS;

use crate::keys::{SocialKeys, TillKeys};
use crate::migration::FORMAT;
use crate::script::word;

macro_rules! library {
    ($($name:ident)*) => {
        &[$((stringify!($name), include_str!(concat!("lua/", stringify!($name), ".lua")))),*]
    };
}

const LIBRARY: &[(&str, &str)] = library![
    reply format clock events limit stock board cart order placement lot sale lifecycle hold waiting_list deadlines
    admission cancellation position search_index sweep credit streak packet pool activity rescale
    cart_token job alert invoice refund history webhook email share sale_share checkin_reward unpaid gather
];

/// Lua finds a local by its place, and a global by its name, each time.
const LOCALS: &str = "local redis, cjson, math, ipairs, tonumber, unpack, KEYS = \
    redis, cjson, math, ipairs, tonumber, unpack, KEYS\n";
const BATCH: &str = include_str!("batch.lua");

pub(crate) struct Assembled {
    pub source: String,
    pub sha: String,
    pub format_check: FormatCheck,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FormatCheck {
    InTheScript,
    /// For one that writes outside the till, and so cannot reach the settings.
    BeforeTheCall,
    None,
}

impl Assembled {
    pub fn new((caller, name): (&str, &str), file: &'static str) -> Self {
        let (shebang, rest) = file.split_once('\n').expect("a script starts with #!lua");
        let must_check = !shebang.contains("no-writes") && !rest.contains("-- @any-format");
        let own = expand(rest, &mut Vec::new());
        let is_in_till = TillKeys::ALL.iter().any(|(key, ..)| uses_key(&own, key));
        let first = if must_check && is_in_till { "reply, format" } else { "reply" };

        let mut included = Vec::new();
        let body = expand(&format!("-- @include {first}\n{rest}"), &mut included);
        let body = without_unused(&match body.split_once("-- @batched ") {
            Some((libraries, own)) => {
                let (count, own) = own.split_once('\n').expect("a script after its comment");
                format!(
                    "{libraries}local ARGUMENTS = {count}\nlocal function one(ARGV)\n{own}\nend -- one\n{BATCH}"
                )
            }
            None => body,
        });
        let declared = declarations(&included);
        let source = format!("{shebang}\n{LOCALS}{}{declared}{body}", key_functions(&body));
        let sha = redis::Script::new(&source).get_hash().to_owned();

        let folder = Path::new(caller).parent().and_then(Path::file_name).unwrap_or_default();
        let libraries = LIBRARY.iter().filter(|(name, _)| included.contains(name));
        let libraries: String =
            libraries.map(|(name, text)| format!("\n-- ======== lua/{name}.lua\n{text}")).collect();
        crate::xray::introduce(
            &sha,
            format!("{}/{name}", folder.display()),
            format!("{file}{libraries}"),
        );

        let format_check = match included.contains(&"format") {
            true => FormatCheck::InTheScript,
            false if must_check => FormatCheck::BeforeTheCall,
            false => FormatCheck::None,
        };
        Self { source, sha, format_check }
    }
}

fn expand(source: &str, included: &mut Vec<&'static str>) -> String {
    let mut expanded = String::new();
    for line in source.lines() {
        let Some(names) = line.strip_prefix("-- @include ") else {
            expanded.extend([line, "\n"]);
            continue;
        };
        for wanted in names.split(", ") {
            let found = LIBRARY.iter().find(|(name, _)| *name == wanted);
            let (name, library) = found.unwrap_or_else(|| panic!("no lua/{wanted}.lua"));
            if !included.contains(name) {
                included.push(name);
                expanded += &expand(library, included);
            }
        }
    }
    expanded
}

/// Lua makes each function afresh at every call of a script, which costs more than the commands do.
/// A function can be used only after it, so one pass from the end finds all that are not.
fn without_unused(lua: &str) -> String {
    let (mut rest, mut kept) = (lua, String::new());
    while let Some((before, function)) = rest.rsplit_once("\nlocal function ") {
        let name = function.split('(').next().unwrap_or_default();
        let after = function.split_once("\nend\n").or(function.strip_suffix("\nend").zip(Some("")));
        kept = match after.map(|(_, after)| format!("\n{after}{kept}")) {
            Some(after) if name != "one" && !after.contains(name) => after,
            _ => format!("\nlocal function {function}{kept}"),
        };
        rest = before;
    }
    rest.to_owned() + &kept
}

fn uses_key(lua: &str, name: &str) -> bool {
    lua.contains(&format!("key.{name}("))
}

/// Lua's `key.order(id)` and its like, for the keys that `body` uses.
fn key_functions(body: &str) -> String {
    let mut lua = String::from("local key = {}\n");
    for (name, parts, pattern) in TillKeys::ALL.iter().chain(SocialKeys::ALL) {
        if uses_key(body, name) {
            let text = format!("'{pattern}'").replace('{', "' .. ").replace('}', " .. '");
            let text = text.trim_end_matches(" .. ''");
            lua += &format!("function key.{name}({parts}) return KEYS[1] .. {text} end\n");
        }
    }
    lua
}

/// The constants that libraries take from Rust.
fn declarations(included: &[&str]) -> String {
    let declare = |library: &&str| match *library {
        "format" => format!("local FORMAT = '{FORMAT}'\n"),
        "order" => lifecycle_tables(),
        "placement" => format!("local TIME_TO_PAY_MS = {TIME_TO_PAY_MS}\n"),
        "checkin_reward" => format!("local USUAL_REWARDS_PER_DAY = {DEFAULT_REWARDS_PER_DAY}\n"),
        _ => String::new(),
    };
    included.iter().map(declare).collect()
}

/// `UNITS.placed` is `'sold'`, and `MOVES['held placed shopper']` is true.
fn lifecycle_tables() -> String {
    let (mut units, mut moves) = (String::new(), String::new());
    for state in State::ALL {
        let name = state.as_str();
        units.extend(state.units().map(|column| format!("{name} = '{column}', ")));
        let way = |(from, by): &(&str, _)| format!("['{from} {name} {}'] = true, ", word(by));
        moves.extend(state.follows().iter().map(way));
    }
    format!("local UNITS = {{ {units}}}\nlocal MOVES = {{ {moves}}}\n")
}
