//! Over HTTP/1.1 a browser has six connections to a host, for all its tabs, and six open streams
//! stall everything else. Hidden tabs close theirs. Of the visible ones only the latest few keep a
//! stream; the others poll until they are used again.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};

const MAX_STREAMS: usize = 3;

/// Tells the other tabs when it is dropped.
pub struct Turn {
    channel: BroadcastChannel,
    id: f64,
    _listener: EventListener,
}

/// Tabs announce a stream with a random positive number, and its end with the same number negated.
pub fn take(on_over: impl Fn() + 'static) -> Option<Turn> {
    let (channel, id) = (BroadcastChannel::new("live").ok()?, 1.0 + js_sys::Math::random());
    channel.post_message(&id.into()).ok()?;
    let mut later = Vec::new();
    let listener = EventListener::new(&channel, "message", move |event| {
        match event.unchecked_ref::<MessageEvent>().data().as_f64() {
            Some(opened) if opened > 0.0 => later.push(opened),
            closed => later.retain(|id| Some(-id) != closed),
        }
        if later.len() >= MAX_STREAMS {
            on_over();
        }
    });
    Some(Turn { channel, id, _listener: listener })
}

impl Drop for Turn {
    fn drop(&mut self) {
        _ = self.channel.post_message(&(-self.id).into());
        self.channel.close();
    }
}
