//! Wall-clock times in a browser, written as the server writes the shop's: `2026-12-25 18:30`.

use js_sys::Date;
use model::Millis;

/// In the device's own time zone, as the shop's country writes it.
pub fn device_time(moment: Millis) -> String {
    let minutes_behind = Date::new(&(moment as f64).into()).get_timezone_offset() as i64;
    crate::context::shell().date(&utc_time(moment - minutes_behind * 60_000))
}

pub fn utc_time(moment: Millis) -> String {
    String::from(Date::new(&(moment as f64).into()).to_iso_string())[..16].replace('T', " ")
}

/// Such as `Europe/Berlin`.
pub fn device_zone() -> Option<String> {
    let options = js_sys::Intl::DateTimeFormat::default().resolved_options();
    js_sys::Reflect::get(&options, &"timeZone".into()).ok()?.as_string()
}
