#!/usr/bin/env bash
# Makes the pictures in docs/images by playing the real game on a virtual display.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --locked
declare -r game="$(realpath "${CARGO_TARGET_DIR:-target}")/debug/downhill" docs="$PWD/docs" scratch="$(mktemp -d)"
declare -i game_id=0 frame=10
cd "$scratch"
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$scratch"' EXIT

mkfifo display
Xvfb -displayfd 1 -noreset -screen 0 1400x800x24 >display &
DISPLAY=":$(head -n 1 display)"
export DISPLAY
unset WAYLAND_DISPLAY

open() {
    ((game_id == 0)) || { kill "$game_id" && wait "$game_id" || true; }
    rm -rf data
    xdotool mousemove 1390 790
    "$game" --data-dir data "$@" &
    game_id=$!
    until xdotool search --onlyvisible --name Downhill windowfocus 2>/dev/null; do kill -0 "$game_id" && sleep 0.5; done
    sleep 4
}

press() { xdotool key --delay 150 "$@"; }

capture() {
    sleep 1.5
    import -silent -window root -crop 1280x720+0+0 +repage -strip "$1"
}

shoot() { capture "$docs/images/$1.png"; }

# Presses the keys, then holds the picture for this many hundredths of a second.
film() {
    local -ri hold="$1"
    shift
    (($# == 0)) || press "$@"
    capture still.png
    convert still.png -set delay "$hold" "frame-$((frame++)).miff"
}

# Writes out the nth example in the walk-through that is headed with this file name.
example() {
    mkdir -p "$(dirname "$1")"
    awk -v head="// $1" -v nth="$2" '/^```/ { on = 0 } $0 == head { on = ++seen == nth } on' "$docs/designing.md" >"$1"
}

mkdir -p "$docs/images"
"$game" floors --depth 4 --seeds 1..4 --out "$docs/images/floors.png"
cat >bait.txt <<'LEVEL'
(
    caption: "The goblin wants you, but it wants gold more.",
    look: LavaLakes,
    legend: {'@': Player(carries: {"dagger": 1, "gold": 40}), 'g': Monster(kind: "goblin", state: "hunt")},
)
   ############
 ###..........####
##....#..........##
#.................#
#...@.......g..#..#
#.................#
##...............##
 #.....~~~~~....##
 ###.~~~~~~~~~.##
   ###~~~~~~~###
     #########
LEVEL
cat >hall.txt <<'LEVEL'
(
    caption: "They want you, but they want gold more.",
    look: LavaLakes,
    legend: {
        '@': Player(carries: {"dagger": 1, "gold": 40, "torch": 1}),
        'g': Monster(kind: "goblin", state: "hunt"),
        'O': Monster(kind: "ogre", under: {Barring: 1000000}),
    },
)
  ################
###..............###
#............g.....#
#..................#
#...#..........g...#
#..................#
#...@..........#...#
#.............g....#
#..................#
##........~~~..O..##
 #.....~~~~~~~~...#
 ###.~~~~~~~~~~.###
   ##############
LEVEL
open --seed 1 --level hall.txt
press v
shoot looking
press Escape t g Left Left Left Down Down
shoot aiming

open --seed 1 --level bait.txt
film 160 v
film 50 Escape period
film 50 period
film 160 t Return Left Left Down Down
film 110 Return
for key in Right Right Right n; do film 45 "$key"; done
film 250 s s
convert frame-*.miff +dither -loop 0 -layers Optimize "$docs/images/bait.gif"

"$game" autoplay --seed 4 --bot brawler --record . >/dev/null
open replay seed-4-brawler.replay
press p Home
press --repeat 16 period
shoot playing

open
press o o
press minus
press --repeat 18 period
shoot horde

example court.txt 1
example my-rules/monsters/magpie.ron 1
open sandbox court.txt --assets my-rules
shoot workbench-before
press D
xdotool sleep 1 mousemove 1215 197 sleep 1 mousedown 1 sleep 1 mousemove 1108 197 sleep 1 mouseup 1
shoot workbench-after

open sandbox
press 3 F3 F3
shoot flee-map

open --seed 1 --level "$docs/../assets/scenes/9_fire.txt"
press F1 minus Right
press --repeat 9 period
shoot fire

open
press p
press --repeat 10 Down
press Return
shoot puzzle

cargo build --locked --manifest-path "$docs/../Cargo.toml" --example cellar
kill "$game_id"
BEVY_ASSET_ROOT="$docs/.." "$(dirname "$game")/examples/cellar" &
sleep 8
shoot cellar
