#!/usr/bin/env python3
"""Builds assets/window/font.ttf from the drawings in assets/window/font.txt.

An em is 8 font pixels, so the font is sharp at sizes that are multiples of 8.
The same drawings give the same bytes. Usage: pip install fonttools && tools/font.py
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._g_l_y_f import Glyph

WINDOW = Path(__file__).resolve().parent.parent / "assets/window"
PIXEL = 128
EM, ASCENT, DESCENT = 8 * PIXEL, 8 * PIXEL, 2 * PIXEL
TIMESTAMP = 3_850_070_400  # 2026-01-01, in seconds since 1904.

Point = tuple[int, int]
Drawing = tuple[int, list[str]]  # The height of the top row, and the rows.
MISSING: Drawing = (7, ["####", "#..#", "#..#", "#..#", "#..#", "#..#", "####"])


def code(word: str) -> int:
    return int(word[2:], 16) if word.startswith("U+") else ord(word)


def read(text: str) -> dict[int, Drawing]:
    drawings: dict[int, Drawing] = {}
    for block in text.split("\n\n"):
        lines = [line.split() for line in block.splitlines() if line.strip() and not line.startswith("//")]
        if not lines:
            continue
        (top, *characters), *rows = lines
        if top == "same":
            for character, _, original in rows:
                drawings[code(character)] = drawings[code(original)]
            continue
        for character, *column in zip(characters, *rows, strict=True):
            if len({len(row) for row in column}) != 1 or set("".join(column)) - set("#."):
                raise SystemExit(f"font.txt: {character} is not a rectangle of # and .")
            drawings[code(character)] = (int(top), column)
    return drawings


def edges(drawing: Drawing) -> set[tuple[Point, Point]]:
    """Clockwise edges of the ink. Those between two pixels cancel, so that no seams show."""
    top, rows = drawing
    found: set[tuple[Point, Point]] = set()
    for down, row in enumerate(rows):
        y = top - down
        for x, mark in enumerate(row):
            if mark == "#":
                corners = [(x, y), (x + 1, y), (x + 1, y - 1), (x, y - 1), (x, y)]
                found.update(zip(corners, corners[1:]))
    return {(start, end) for start, end in found if (end, start) not in found}


def outline(drawing: Drawing) -> Glyph:
    pen = TTGlyphPen(None)
    remaining = sorted(edges(drawing))
    while remaining:
        first, point = remaining.pop(0)
        pen.moveTo((first[0] * PIXEL, first[1] * PIXEL))
        while point != first:
            pen.lineTo((point[0] * PIXEL, point[1] * PIXEL))
            edge = next(edge for edge in remaining if edge[0] == point)
            remaining.remove(edge)
            point = edge[1]
        pen.closePath()
    return pen.glyph()


def main() -> None:
    drawings = read((WINDOW / "font.txt").read_text(encoding="utf-8"))
    names = {point: f"uni{point:04X}" for point in sorted(drawings)}
    named = {".notdef": MISSING} | {name: drawings[point] for point, name in names.items()}
    glyphs, metrics = {}, {}
    for name, drawing in named.items():
        rows = drawing[1]
        bearing = min((row.index("#") for row in rows if "#" in row), default=0)
        glyphs[name] = outline(drawing)
        metrics[name] = ((len(rows[0]) + 1) * PIXEL, bearing * PIXEL)

    font = FontBuilder(EM, isTTF=True)
    font.updateHead(created=TIMESTAMP, modified=TIMESTAMP)
    font.setupGlyphOrder(list(named))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT, lineGap=0)
    font.setupNameTable(
        {"familyName": "Downhill", "styleName": "Regular", "fullName": "Downhill", "psName": "Downhill-Regular"}
    )
    font.setupOS2(
        sTypoAscender=ASCENT,
        sTypoDescender=-DESCENT,
        sTypoLineGap=0,
        usWinAscent=ASCENT,
        usWinDescent=DESCENT,
        sCapHeight=7 * PIXEL,
        sxHeight=5 * PIXEL,
        fsSelection=0x40,  # Regular.
        fsType=0,  # Free to embed.
    )
    font.setupPost()
    font.save(WINDOW / "font.ttf")


if __name__ == "__main__":
    main()
