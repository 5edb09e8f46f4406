//! The `downhill` binary.

fn main() -> std::process::ExitCode {
    downhill::main()
}
