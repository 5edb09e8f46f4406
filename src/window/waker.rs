//! Waking the window from another thread. An idle one sleeps until there is input.

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};

#[derive(Resource, Clone)]
pub(crate) struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        Self(world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone()))
    }
}

impl Waker {
    pub fn wake(&self) {
        // It fails only once the window has gone.
        for proxy in self.0.iter() {
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        }
    }
}
