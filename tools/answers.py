#!/usr/bin/env python3
"""Keeps tests/answers up to date: the solver's answers to each shipped encounter, as scenes.

Each calling gets one answer, and one more answer does without every family of trick that the first uses.
A scene that still passes is kept. Usage: tools/answers.py PATH_TO_DOWNHILL [ENCOUNTER ...]
"""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from os import cpu_count
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSETS, SCENES = ROOT / "assets", ROOT / "tests/answers/tests"
CALLINGS = sorted(path.stem for path in (ASSETS / "callings").glob("*.ron"))
# Most answers are cheap, so every search is tried with the smaller budget before any with the larger.
BUDGETS = (12_000, 200_000)
DOWNHILL = sys.argv[1]


def downhill(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([DOWNHILL, *map(str, arguments)], capture_output=True, text=True)


def encounters() -> list[str]:
    """Bosses are left out, because nobody meets one with a starting pack."""
    named = (ASSETS / "depths.ron").read_text()
    pieces = sorted((ASSETS / "pieces").glob("*.txt"))
    return [it.stem for it in pieces if "encounter:" in it.read_text() and f'"{it.stem}"' not in named]


def tricks_in(scene: Path) -> list[str]:
    listed = scene.read_text().split("Tricks: ")[1].split(".")[0]
    return [] if listed == "none" else listed.split(", ")


def solve(piece: str, calling: str, without: list[str], budget: int, scene: Path, level: Path | None = None) -> bool:
    bans = [word for trick in without for word in ("--without", trick)]
    level = level or ASSETS / "pieces" / f"{piece}.txt"
    found = downhill("solve", level, "--calling", calling, "--seeds", "1..3", "--budget", budget, *bans)
    if found.returncode != 0:
        if "no answer" not in found.stderr:
            sys.exit(found.stderr)
        return False
    summary, *lines = found.stdout.splitlines()
    actions = [line.strip().rstrip(",") for line in lines[1:-1]]
    rows = [", ".join(actions[start : start + 6]) for start in range(0, len(actions), 6)]
    scene.write_text(
        re.sub(r" Turns of search.*", "", summary)
        + f'\n(\n    piece: "{piece}", calling: "{calling}", seeds: (1, 3), turns: {len(actions)},\n'
        + f"    expect: [Until({len(actions) - 1}, Depth(1)), On({len(actions)}, Depth(2))],\n    actions: [\n"
        + "".join(f"        {row},\n" for row in rows)
        + "    ],\n)\n"
    )
    return True


def has_two_families(scenes: list[Path]) -> bool:
    answers = [set(tricks) for tricks in map(tricks_in, scenes) if tricks]
    return any(one.isdisjoint(other) for one in answers for other in answers)


def prove(piece: str) -> bool:
    faults = []
    for calling in CALLINGS:
        scene = SCENES / f"{piece}-{calling}.txt"
        if not scene.exists() and not solve(piece, calling, [], BUDGETS[-1], scene):
            faults.append(f"no answer for the {calling}")

    def scenes() -> list[Path]:
        return sorted(SCENES.glob(f"{piece}-*.txt"))

    shortest = sorted({tuple(tricks_in(scene)) for scene in scenes()} - {()}, key=lambda it: (len(it), it))[:2]
    for budget, without, calling in product(BUDGETS, shortest, CALLINGS):
        scene = SCENES / f"{piece}-{calling}-without-{'-'.join(without)}.txt"
        if not has_two_families(scenes()) and not scene.exists():
            solve(piece, calling, list(without), budget, scene)
    if not has_two_families(scenes()):
        faults.append("no two answers of different families")
    answers = "; ".join("+".join(tricks_in(scene)) or "none" for scene in scenes())
    print(f"{piece}: {answers}", *(f"\n  FAULT: {fault}" for fault in faults), flush=True)
    return not faults


def main() -> int:
    SCENES.mkdir(parents=True, exist_ok=True)
    for line in downhill("test", SCENES.parent, "--json").stdout.splitlines():
        verdict = json.loads(line)
        if not verdict["passed"]:
            (SCENES / f"{verdict['scene']}.txt").unlink()
    with ThreadPoolExecutor(cpu_count()) as pool:
        return int(not all(list(pool.map(prove, sys.argv[2:] or encounters()))))


if __name__ == "__main__":
    sys.exit(main())
