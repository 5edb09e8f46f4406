//! The `downhill` binary.

// A Windows program either opens a console or cannot print to one, so the archive has one build of each sort.
#![cfg_attr(no_console, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    downhill::main()
}
