#!/usr/bin/env python3
"""Keeps tests/tempered_answers up to date. Run answers.py first.

No temperament may leave an encounter without an answer. Most leave one of its stored answers working, and for the
rest this asks the solver for another. Usage: tools/tempered_answers.py PATH_TO_DOWNHILL
"""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory

from answers import ASSETS, BUDGETS, CALLINGS, ROOT, SCENES, downhill, encounters, solve

TEMPERED = ROOT / "tests/tempered_answers/tests"
NAMES = [re.findall(r"name: (\w+)", it.read_text())[0] for it in sorted((ASSETS / "temperaments").glob("*.ron"))]
# An encounter, one of its kinds, and a temperament.
Case = tuple[str, str, str]


def header(case: Case) -> str:
    return f'temperaments: {{"{case[1]}": {case[2]}}}, '


def name(case: Case) -> str:
    return "-".join(case).lower().replace(" ", "_")


@cache
def suits(kind: str, temperament: str, scratch: Path) -> bool:
    (scratch / "suits.txt").write_text(f"({header(('', kind, temperament))})\n@.")
    return downhill("sim", scratch / "suits.txt", "--turns", 0).returncode == 0


def cases(scratch: Path) -> list[Case]:
    found = []
    for piece in encounters():
        start = json.loads(downhill("sim", ASSETS / f"pieces/{piece}.txt", "--turns", 0, "--json").stdout)
        for kind in sorted({monster["kind"] for monster in start["monsters"]}):
            found += [(piece, kind, it) for it in NAMES if suits(kind, it, scratch)]
    return found


def passing(folder: Path) -> set[str]:
    verdicts = map(json.loads, downhill("test", folder, "--json").stdout.splitlines())
    return {it["scene"] for it in verdicts if it["passed"]}


def unanswered(left: list[Case], scratch: Path) -> list[Case]:
    """Tries each case's first stored answer, then the second of those that are left, and so on."""
    for place in range(len(CALLINGS) + 2):
        folder = scratch / f"round-{place}/tests"
        folder.mkdir(parents=True)
        for case in left:
            for scene in sorted(SCENES.glob(f"{case[0]}-*.txt"))[place : place + 1]:
                text = scene.read_text().replace("piece: ", header(case) + "piece: ")
                (folder / f"{name(case)}.txt").write_text(text)
        answered = passing(folder.parent)
        left = [case for case in left if name(case) not in answered]
    return left


def prove(case: Case, scratch: Path) -> bool:
    level, scene = scratch / f"{name(case)}.txt", TEMPERED / f"{name(case)}.txt"
    level.write_text(f'({header(case)}piece: "{case[0]}")')
    tries = ((calling, budget) for budget in BUDGETS for calling in CALLINGS)
    if not any(solve(case[0], calling, [], budget, scene, level) for calling, budget in tries):
        print(f"FAULT: no answer to {name(case)}", flush=True)
        return False
    scene.write_text(scene.read_text().replace("piece: ", header(case) + "piece: "))
    return True


def main() -> int:
    TEMPERED.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder, ThreadPoolExecutor(cpu_count()) as pool:
        scratch = Path(folder)
        every = cases(scratch)
        needed = unanswered(every, scratch)
        kept = passing(TEMPERED.parent) & set(map(name, needed))
        for scene in TEMPERED.glob("*.txt"):
            if scene.stem not in kept:
                scene.unlink()
        print(f"{len(needed)} of {len(every)} need an answer of their own", flush=True)
        return int(not all(list(pool.map(lambda it: name(it) in kept or prove(it, scratch), needed))))


if __name__ == "__main__":
    sys.exit(main())
