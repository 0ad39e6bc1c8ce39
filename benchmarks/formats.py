"""How the cost of reading a record grows with its size, and how soon too much is refused."""

import argparse
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from blokus.solver import formats
from blokus.solver.formats import limits

GAMES = Path(__file__).parent.parent / "tests" / "data" / "games"
BOOK_BYTES = 23_000
"""The size of Pentobi's largest classic opening book."""
ROOT = "(;GM[Blokus Two-Player]"


def openings(size: int) -> str:
    """Variations in the manner of a book, from the first moves of the reference games."""
    lines = []
    for path in sorted(GAMES.glob("classic_2-*")):
        moves = formats.load_game(path, move=16).moves
        nodes = [f"(\n ;{move.colour.number + 1}[{','.join(move.cells)}]TE[1]" for move in moves]
        lines.append("".join(nodes) + ")" * len(nodes))
    text = ""
    while len(text) < size:
        text += lines[text.count("))(") % len(lines)]
    return text


def deep(size: int) -> str:
    """Variations nested as far as this size allows."""
    node = f"(;C[{'x' * 90}]"
    return node * (size // len(node)) + ")" * (size // len(node))


def seconds(work: Callable[[], object], repeats: int) -> float:
    """The least CPU time of several calls."""
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def peak_bytes(work: Callable[[], object]) -> int:
    """The most memory that Python holds for one call."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def read_and_write(content: bytes) -> formats.Record:
    record = formats.parse_record(content)
    formats.to_blksgf(record)
    return record


def growth(name: str, make: Callable[[int], str], scales: list[int], repeats: int) -> None:
    """Print each size's cost, and its cost per byte against the first size's."""
    base = None
    for scale in scales:
        content = f"{ROOT}{make(scale)})".encode()
        work = partial(read_and_write, content)
        record = work()
        again = formats.parse_record(formats.to_blksgf(record))
        if not len(record.tree) == len(again.tree) == content.count(b";"):
            raise SystemExit(f"{name} x{scale}: nodes were lost")
        size, cpu, memory = len(content), seconds(work, repeats), peak_bytes(work)
        base = base or (cpu / size, memory / size)
        print(
            f"{name:<8}{scale:>5}{size / 1e3:>9.0f}{cpu * 1e3:>9.1f}{memory / 1e6:>8.2f}"
            f"{cpu / size / base[0]:>12.2f}{memory / size / base[1]:>14.2f}"
        )


def refuse(content: bytes) -> None:
    try:
        formats.parse_record(content)
    except formats.FormatError as error:
        if "the limit is" in str(error):
            return
    raise SystemExit(f"{content[:40]!r}... was not refused for its size")


def refusals(repeats: int) -> None:
    """Print the time to refuse the dearest input past each limit."""
    items = limits.MAX_SGF_ITEMS
    past = {
        "bytes": " " * (limits.MAX_BYTES + 1),
        "nodes": ROOT + ";" * items,
        "values": ROOT + ";C[\\]\\]\\]\\]\\]\\]]" * items,
        "nesting": ROOT + "(;" * 1_000_000,
        "moves": ROOT + ";1[]" * (items // 2 - 9) + ")",
        "JSON nesting": '{"position":' + "[" * 1_000_000,
        "grid": ".\n" * (limits.MAX_BYTES // 2),
    }
    print("\nrefused past the limit on   seconds (target: under 1)")
    for name, text in past.items():
        print(f"{name:<28}{seconds(partial(refuse, text.encode()), repeats):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--book", type=Path, help="a real opening book to repeat")
    parser.add_argument("--scales", type=int, nargs="+", default=[1, 10, 20])
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if options.book:
        text = formats.read_text(options.book)
        variations = text[text.index("(", text.index("GM[")) : text.rindex(")")]
    else:
        variations = openings(BOOK_BYTES)
    print("shape   scale       kB       ms      MB   time/byte   memory/byte (1.00 is linear)")
    growth("book", lambda scale: variations * scale, options.scales, options.repeats)
    growth("nested", lambda scale: deep(BOOK_BYTES * scale), options.scales, options.repeats)
    refusals(options.repeats)


if __name__ == "__main__":
    main()
