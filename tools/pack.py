#!/usr/bin/env python3
"""Builds the game for this system, and packs it with its manual and licences as an archive that plays from any folder.

Usage: tools/pack.py [--out DIR] [--profile NAME] [--binary FILE] [--system linux|macos|windows]
With --binary nothing is built, and that file is packed. --system then lays it out as for another system, to be looked at.
"""

import argparse
import json
import platform
import plistlib
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ICON = ROOT / "assets/window/icon.png"
SYSTEMS = {"Linux": "linux", "Darwin": "macos", "Windows": "windows"}
# The manual links to the shipped rules and the examples, so they come along.
MANUAL = ["README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE", "docs", "assets", "examples/classics"]
LINK = re.compile(r"(?<!!)\[((?:[^\[\]]|\[[^\]]*\])*)\]\(([^)#]+)(#[^)]*)?\)")
LICENCE = re.compile(r"(licen[cs]e|copying|notice).*", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def build(profile: str, *compiler_flags: str) -> Path:
    built = cargo("rustc", "--profile", profile, "--locked", "--bin", "downhill", "--message-format", "json", "--", *compiler_flags)
    return Path(next(line["executable"] for line in map(json.loads, built.splitlines()) if line.get("executable")))


def packages() -> list[dict[str, Any]]:
    """Every crate that may be in a binary for this machine, and the game itself."""
    host = re.findall(r"host: (\S+)", cargo("-vV"))[0]
    return json.loads(cargo("metadata", "--locked", "--format-version", "1", "--filter-platform", host))["packages"]


def add_licences(folder: Path, crates: list[dict[str, Any]]) -> None:
    folder.mkdir()
    # The layouts of gamepads are built in, and their file opens with their licence.
    shutil.copy(ROOT / "src/window/linux_pads/gamecontrollerdb.txt", folder)
    listed = []
    for crate in (it for it in crates if it["source"]):
        name, source = f"{crate['name']}-{crate['version']}", Path(crate["manifest_path"]).parent
        listed.append(f"{name}: {crate['license']}: {crate['repository']}\n")
        # A font's licence lies beside the font.
        for file in [*source.glob("*"), *source.glob("assets/*/*")]:
            if file.is_file() and LICENCE.fullmatch(file.name):
                copy = folder / name / file.relative_to(source)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
    (folder / "crates.txt").write_text("".join(listed), encoding="utf-8")


def add_manual(folder: Path) -> None:
    for name in MANUAL:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copyfile
        copy(ROOT / name, folder / name)
    (folder / "docs/screenshots.sh").unlink()
    for page in folder.rglob("*.md"):
        unlink_source_code(page)


def unlink_source_code(page: Path) -> None:
    """A link to a file that is not packed becomes its words and the file's path in the source."""

    def mend(link: re.Match[str]) -> str:
        words, target = link[1], link[2]
        if "://" in target or (page.parent / target).exists():
            return link[0]
        return f"{words} (`{target.replace('../', '')}` in the source)"

    page.write_text(LINK.sub(mend, page.read_text(encoding="utf-8")), encoding="utf-8")


def lay_out_linux(folder: Path, binary: Path) -> None:
    shutil.copy(binary, folder / "downhill")
    shutil.copyfile(ICON, folder / "downhill.png")
    for name in ["downhill.desktop", "add-to-menu.sh"]:
        shutil.copy(ROOT / "tools/pack" / name, folder)


def lay_out_macos(folder: Path, binary: Path, version: str) -> None:
    contents = folder / "Downhill.app/Contents"
    (contents / "MacOS").mkdir(parents=True)
    (contents / "Resources").mkdir()
    shutil.copy(binary, contents / "MacOS/downhill")
    # An icon file is a list of chunks, each a type, a length and its bytes. "ic08" is a PNG of 256 pixels a side.
    chunk = b"ic08" + struct.pack(">I", 8 + ICON.stat().st_size) + ICON.read_bytes()
    (contents / "Resources/downhill.icns").write_bytes(b"icns" + struct.pack(">I", 8 + len(chunk)) + chunk)
    about = {
        "CFBundleName": "Downhill",
        "CFBundleIdentifier": "downhill.game",
        "CFBundleExecutable": "downhill",
        "CFBundleIconFile": "downhill",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": version,
        "CFBundleVersion": version,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "NSHighResolutionCapable": True,
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(about))
    if platform.system() == "Darwin":
        # A bundle with no seal at all is called damaged, and then no setting will open it.
        subprocess.run(["codesign", "--force", "--sign", "-", contents.parent], check=True)


def icon_resource() -> bytes:
    """The icon as a compiled resource file, which Microsoft's linker takes as it takes an object file."""

    def entry(sort: int, name: int, data: bytes) -> bytes:
        header = struct.pack("<IIHHHHIHHII", len(data), 32, 0xFFFF, sort, 0xFFFF, name, 0, 0, 0, 0, 0)
        return header + data + bytes(-len(data) % 4)

    picture, icon, icon_group = ICON.read_bytes(), 3, 14
    # A width and a height of 0 mean 256.
    directory = struct.pack("<HHHBBBBHHIH", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(picture), 1)
    return entry(0, 0, b"") + entry(icon, 1, picture) + entry(icon_group, 1, directory)


def lay_out_windows(folder: Path, binary: Path | None, profile: str) -> None:
    """`.cargo/config.toml` links the C runtime in, so neither program needs it installed."""
    resource = folder.parent / "icon.res"
    resource.write_bytes(icon_resource())
    for name, flags in [("downhill.exe", []), ("Play Downhill.exe", ["--cfg", "no_console"])]:
        shutil.copy(binary or build(profile, "-C", f"link-arg={resource}", *flags), folder / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, default=ROOT / "target/packed")
    parser.add_argument("--profile", default="release", help="dev packs the build that `cargo run` plays")
    parser.add_argument("--binary", type=Path)
    parser.add_argument("--system", choices=SYSTEMS.values(), default=SYSTEMS.get(platform.system()))
    options = parser.parse_args()
    is_native = options.system == SYSTEMS.get(platform.system())
    if options.system is None or not (is_native or options.binary):
        sys.exit("The game is built only for the system that this runs on: Linux, macOS or Windows.")

    crates = packages()
    version = next(crate["version"] for crate in crates if crate["name"] == "downhill")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / f"downhill-{options.system}-{platform.machine().lower()}"
        folder.mkdir()
        if options.system == "windows":
            lay_out_windows(folder, options.binary, options.profile)
        elif options.system == "macos":
            lay_out_macos(folder, options.binary or build(options.profile), version)
        else:
            lay_out_linux(folder, options.binary or build(options.profile))
        shutil.copyfile(ROOT / f"tools/pack/{options.system}.txt", folder / "START HERE.txt")
        add_manual(folder)
        add_licences(folder / "licences", crates)
        if is_native:
            program = next(it for it in folder.rglob("downhill*") if it.is_file() and it.suffix in ("", ".exe"))
            subprocess.run([program, "sim", "--turns", "5"], cwd=scratch, check=True, stdout=subprocess.DEVNULL)
        form = "zip" if options.system == "windows" else "gztar"
        print(shutil.make_archive(str(options.out.resolve() / folder.name), form, scratch, folder.name))


if __name__ == "__main__":
    main()
