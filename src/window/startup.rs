//! What to say when the machine cannot open a window. Bevy's answer to each of these is a panic.

use std::panic;

use crate::files::Problem;

/// Part of the panic's message, and what it means.
const LACKS: [(&str, &str); 3] = [
    (
        "Unable to find a GPU",
        "no graphics driver was found. Downhill draws with Vulkan, Metal or DirectX 12. \
         Install your card's driver; on Debian or Ubuntu, the packages libvulkan1 and mesa-vulkan-drivers",
    ),
    (
        "libxkbcommon",
        "a keyboard library is missing. On Debian or Ubuntu, install the package libxkbcommon-x11-0",
    ),
    (
        "Failed to build event loop",
        "the display cannot be opened. Check DISPLAY or WAYLAND_DISPLAY. \
         For X11 on Debian or Ubuntu, install the packages libx11-xcb1, libxcursor1 and libxi6",
    ),
];

pub(super) fn prepare() -> Result<(), Problem> {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_vendor = "apple"))) && !["DISPLAY", "WAYLAND_DISPLAY"].iter().any(is_set) {
        let cause = "there is none: neither DISPLAY nor WAYLAND_DISPLAY is set. \
                     Start the game from a desktop, or try `downhill sim`, which needs no window";
        return Err(Problem::new("display", cause));
    }
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        match LACKS
            .iter()
            .find(|(sign, _)| panic.payload_as_str().is_some_and(|message| message.contains(sign)))
        {
            Some((_, advice)) => {
                crate::files::tell(format_args!("error: {advice}."));
                std::process::exit(1);
            }
            None => usual(panic),
        }
    }));
    Ok(())
}
