//! What `serve --workshop` does before it serves: checks the shop, and finds the way in for phones.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use ::workshop::Venue;
use anyhow::{Result, ensure};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use store::settings::Demo;
use store::{Address, Store};

use crate::place::Place;

pub async fn refuse_a_real_shop(place: &Place, store: &Store) -> Result<()> {
    ensure!(
        !place.names_a_ledger(),
        "--workshop can empty its ledger, so it keeps its own: leave out --ledger (STAMPEDE_LEDGER)"
    );
    ensure!(
        matches!(store.address(), Address::Single(_)),
        "--workshop needs one Redis, not a cluster"
    );
    let settings = store.settings();
    let was_set_up = !settings.was_workshop && !settings.policy.name.is_empty();
    ensure!(
        !was_set_up && store.begin_demo().await? != Demo::No,
        "--workshop can reset everything, and this is a real shop: give it a new folder, such as --data workshop"
    );
    Ok(store.mark_workshop().await?)
}

pub fn venue(place: &Place, listening: SocketAddr, public_url: Option<String>) -> Result<Venue> {
    let origin = |ip: IpAddr| format!("http://{}", SocketAddr::new(ip, listening.port()));
    let (mut own_address, mut addresses) = (listening, Vec::from_iter(public_url));
    if listening.ip().is_unspecified() {
        own_address.set_ip(Ipv4Addr::LOCALHOST.into());
        addresses.extend(local_addresses()?.into_iter().map(origin));
    }
    if addresses.is_empty() {
        if own_address.ip().is_loopback() {
            tracing::warn!("phones cannot reach {own_address}: join a network, and start again");
        }
        addresses.push(origin(own_address.ip()));
    }
    let data = (!place.has_outside_redis()).then(|| place.data.clone());
    Ok(Venue { addresses, own_address, data, prefix: place.prefix.clone() })
}

/// Wi-Fi and Ethernet come before what VPNs and containers add.
fn local_addresses() -> Result<Vec<IpAddr>> {
    let mut found = if_addrs::get_if_addrs()?;
    found.retain(|each| each.ip().is_ipv4() && !each.is_loopback() && !each.is_link_local());
    found.sort_by_key(|each| !["en", "wl", "eth"].iter().any(|kind| each.name.starts_with(kind)));
    Ok(found.iter().map(|each| each.ip()).collect())
}

pub fn announce(venue: &Venue, [laptop, phone]: [String; 2]) -> Result<()> {
    let (first, others) = venue.addresses.split_first().expect("a venue has an address");
    // White on black whatever the terminal's own colours, since a camera needs the code dark on light.
    let code = QrCode::new(first)?
        .render()
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    code.lines().for_each(|line| println!("\x1b[97;40m{line}\x1b[0m"));
    println!("The room joins at {first}");
    if !others.is_empty() {
        println!(
            "This machine is also at {}. Pick the right one on the stage.",
            others.join(" and ")
        );
    }
    println!("Present from http://{}/stage{laptop}", venue.own_address);
    println!("or on a phone from {first}/stage{phone}");
    if !phone.is_empty() {
        println!(
            "Each link works once, within an hour. Use both before the room sees this terminal."
        );
    }
    Ok(())
}
