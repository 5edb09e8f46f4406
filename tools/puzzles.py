#!/usr/bin/env python3
"""Lets search propose a room for a puzzle. It moves walls, things and monsters about, and asks `downhill solve` about each room.

It keeps the one that comes nearest to the par asked for, with few answers and none that hangs on dice, and writes that room and
its answer back to the file. Whether the answer surprises is for whoever reads it to judge.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Room = list[list[str]]
HOPELESS = 100.0


def text_of(header: str, room: Room) -> str:
    return header + "".join("".join(row) + "\n" for row in room)


def cast(room: Room) -> list[str]:
    """A goal names monsters by their reading order, so a proposal must keep it."""
    return [glyph for row in room for glyph in row if glyph.isascii() and glyph.isalpha()]


def varied(room: Room, movable: str, dice: random.Random) -> Room:
    """The room with one wall added or taken out, or one thing moved a little."""
    inside = [(x, y) for y in range(1, len(room) - 1) for x in range(1, len(room[y]) - 1)]
    things = [(x, y) for x, y in inside if room[y][x] in movable or room[y][x] in cast(room)]
    while True:
        other = [row[:] for row in room]
        if dice.random() < 0.35:
            x, y = dice.choice(inside)
            other[y][x] = {"#": ".", ".": "#"}.get(room[y][x], room[y][x])
        else:
            x, y = dice.choice(things)
            to_x, to_y = x + dice.randint(-2, 2), y + dice.randint(-2, 2)
            if (to_x, to_y) in inside and room[to_y][to_x] == ".":
                other[y][x], other[to_y][to_x] = ".", room[y][x]
        if other != room and cast(other) == cast(room):
            return other


def prove(downhill: str, text: str) -> dict[str, Any] | None:
    with tempfile.NamedTemporaryFile("w", suffix=".txt", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        result = subprocess.run([downhill, "solve", file.name, "--json"], capture_output=True, text=True)
    if result.returncode == 0:
        return dict(json.loads(result.stdout))
    if "has no answer" in result.stderr or "solves itself" in result.stderr:
        return None
    sys.exit(result.stderr)


def faults(proof: dict[str, Any] | None, wanted: argparse.Namespace) -> float:
    """It is 0 for a room that is all that was asked for."""
    if proof is None:
        return HOPELESS
    unlike = [answer for answer in proof["edits"] if not re.search(wanted.like, answer)]
    spare = max(0, proof["answers"] - wanted.answers)
    is_all_luck = proof["lucky"] == proof["answers"]
    return float(
        25 * abs(proof["par"] - wanted.par) + min(spare, 15) + min(proof["lucky"], 4) + 8 * is_all_luck + 12 * len(unlike) / len(proof["edits"])
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("downhill", help="the path of the binary")
    parser.add_argument("puzzle", type=Path)
    parser.add_argument("--par", type=int, required=True)
    parser.add_argument("--answers", type=int, default=1, help="the most that it should have")
    parser.add_argument("--like", default="", help="a regular expression that each answer should match")
    parser.add_argument("--movable", default="$%>○", help="the glyphs that may be moved, beside monsters")
    parser.add_argument("--tries", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    wanted = parser.parse_args()

    header, rows = wanted.puzzle.read_text(encoding="utf-8").rsplit("\n)\n", 1)
    header += "\n)\n"
    first = room = [list(row) for row in rows.splitlines()]
    proof, dice = prove(wanted.downhill, text_of(header, room)), random.Random(wanted.seed)
    for _ in range(wanted.tries):
        if faults(proof, wanted) == 0:
            break
        other = varied(room if proof else first, wanted.movable, dice)
        for _ in range(dice.randint(0, 1 if proof else 3)):
            other = varied(other, wanted.movable, dice)
        other_proof = prove(wanted.downhill, text_of(header, other))
        # A change that does nothing is kept only now and then, or the room would fill with rubble.
        gain = faults(proof, wanted) - faults(other_proof, wanted)
        if other_proof and (gain > 0 or (gain == 0 and dice.random() < 0.2)):
            room, proof = other, other_proof
    if proof is None:
        sys.exit("No room was found that has an answer, and needs one.")
    # Each wall that was added or taken out goes back as it was, unless the puzzle needs the change.
    for y, row in enumerate(first):
        for x, glyph in enumerate(row):
            if {glyph, room[y][x]} == {"#", "."}:
                other = [row[:] for row in room]
                other[y][x] = glyph
                other_proof = prove(wanted.downhill, text_of(header, other))
                if other_proof and faults(other_proof, wanted) <= faults(proof, wanted):
                    room, proof = other, other_proof
    header = re.sub(r"answer: \[.*\],", lambda _: f"answer: {proof['edits'][0]},", header)
    wanted.puzzle.write_text(text_of(header, room), encoding="utf-8")
    print(json.dumps(proof))
    return int(faults(proof, wanted) > 0)


if __name__ == "__main__":
    sys.exit(main())
