"""Reading a dump: speed against mwparserfromhell over whole pages, and memory as the dump grows tenfold.

python -m benchmarks.dump DUMP.xml.bz2
"""

import bz2
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import iterparse

import mwparserfromhell

from ls_mbcoref.formats.wiki import dump_reader
from ls_mbcoref.read_options import ReadOptions

ROUNDS = 3
# VmHWM, unlike ru_maxrss, does not start from the parent's size.
_READ_AND_PRINT_PEAK = """
import re, sys, pathlib
from ls_mbcoref.formats.wiki import dump_reader
from ls_mbcoref.read_options import ReadOptions
count = sum(1 for _ in dump_reader.read(pathlib.Path(sys.argv[1]), ReadOptions(lambda problem: None)))
print(count, re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def read_summaries(path: Path) -> None:
    for _ in dump_reader.read(path, ReadOptions(lambda problem: None)):
        pass


def parse_whole_pages(path: Path) -> None:
    with bz2.open(path) if path.suffix == ".bz2" else path.open("rb") as file:
        for _, element in iterparse(file):
            if element.tag.endswith("}text"):
                mwparserfromhell.parse(element.text or "")
            element.clear()


def cpu_seconds(work: Callable[[Path], None], path: Path) -> float:
    start = time.process_time()
    work(path)
    return time.process_time() - start


def write_copies(xml: str, copies: int, path: Path) -> None:
    """Every copy has titles of its own, so that the redirects grow with the dump."""
    start, end = xml.index("<page>"), xml.rindex("</mediawiki>")
    with path.open("w", encoding="utf-8") as file:
        file.write(xml[:start])
        for copy in range(copies):
            file.write(re.sub("</title>", f" {copy}</title>", xml[start:end]))
        file.write(xml[end:])


def main(compressed: Path) -> None:
    xml = bz2.decompress(compressed.read_bytes()).decode()
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder) / "dump.xml"
        write_copies(xml, 1, plain)
        for path in (compressed, plain):
            rounds = [(cpu_seconds(read_summaries, path), cpu_seconds(parse_whole_pages, path)) for _ in range(ROUNDS)]
            ours, baseline = map(min, zip(*rounds, strict=True))
            print(
                f"{path.suffix}: {ours:.2f} s against {baseline:.2f} s, {baseline / ours:.1f} times as fast (target 3)"
            )
        peaks = []
        for copies in (1, 10, 100):
            write_copies(xml, copies, plain)
            count, peak = map(int, subprocess.check_output([sys.executable, "-c", _READ_AND_PRINT_PEAK, plain]).split())
            peaks.append(peak)
            size = plain.stat().st_size / 1e6
            print(
                f"{size:.0f} MB, {count:,} documents: peak {peak / 1024:.1f} MiB, {peak / peaks[0]:.2f} times the first"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
