//! `include_dir!` notices a changed file in `assets/`, but not a new one.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
