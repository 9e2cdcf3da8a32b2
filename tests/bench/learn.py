"""Trains tino's trees and scikit-learn's entropy tree on the same generated tables, and prints the ratios.

Times are CPU seconds, with loading left out on both sides. Exits with 1 if a method misses the target.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.tree import DecisionTreeClassifier

COLUMNS = 20
VALUES = 4  # of a categorical column
LABELS = 3
NOISE = 0.05  # the share of labels that are drawn at random
TEST_ROWS = 20_000
TARGET_RATIO = 10
METHODS = ("id3", "tree")


@dataclass
class Table:
    cells: np.ndarray
    labels: np.ndarray
    numeric: bool


def generate(rows: int, numeric: bool, seed: int) -> Table:
    """Six columns decide the label, and the other fourteen are noise."""
    random = np.random.default_rng(seed)
    numbers = random.integers(0, 1_000_000, (rows, COLUMNS)) / 1_000_000
    a, b, c, d, e, f = (numbers[:, :6] * VALUES).astype(int).T
    labels = np.where(a == 0, b % LABELS, np.where(c < 2, (d > 0) + (e > 2) * 1, (a + (f > 1)) % LABELS))
    labels = np.where(random.random(rows) < NOISE, random.integers(0, LABELS, rows), labels)
    return Table(numbers if numeric else (numbers * VALUES).astype(int), labels, numeric)


def write(table: Table, path: Path) -> Path:
    header = ",".join([f"c{i}" for i in range(COLUMNS)] + ["label"])
    formats = ["%.6f" if table.numeric else "v%d"] * COLUMNS + ["l%d"]
    np.savetxt(path, np.column_stack([table.cells, table.labels]), formats, ",", header=header, comments="")
    return path


def run_peer(table: Table, unseen: Table) -> tuple[float, float]:
    """Its input is the form that it reads fastest: 32-bit floats by column, with a category as its number."""
    cells = np.asfortranarray(table.cells, dtype=np.float32)
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    start = time.process_time()
    tree.fit(cells, table.labels)
    return time.process_time() - start, tree.score(unseen.cells, unseen.labels)


def figures(*command: object) -> dict[str, list[float]]:
    """Runs a program that prints a method's name and its figures on each line."""
    output = subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout
    return {line.split()[0]: [float(word) for word in line.split()[1:]] for line in output.splitlines()}


def compare(build: Path, folder: Path, rows: int, numeric: bool) -> bool:
    table, unseen = generate(rows, numeric, seed=1), generate(TEST_ROWS, numeric, seed=2)
    path = write(table, folder / "table.csv")
    script = Path(__file__).with_suffix(".lua")
    full = figures(build / "bench_learn", path)
    from_lua = figures(build / "tino", "run", script, "--", path, write(unseen, folder / "unseen.csv"))
    tenth = figures(build / "bench_learn", write(generate(rows // 10, numeric, seed=1), path))
    peer_seconds, peer_accuracy = run_peer(table, unseen)

    print(f"\n{rows:,} rows, {COLUMNS} {'numeric' if numeric else 'categorical'} columns")
    print("                 time   faster    from Lua's tables  accuracy   memory    nodes   cost of 10x the rows")
    print(f"scikit-learn {peer_seconds:6.2f} s {peer_accuracy:39.1%}")
    for method in METHODS:
        (seconds, peak, nodes), (lua_seconds, accuracy) = full[method], from_lua[method]
        print(
            f"{method:12} {seconds:6.2f} s {peer_seconds / seconds:7.1f}x "
            f"{lua_seconds:10.2f} s {peer_seconds / lua_seconds:6.1f}x {accuracy:9.1%} {peak / 1e6:5.0f} MB {nodes:8.0f}   "
            f"{seconds / tenth[method][0]:.1f}x time, {peak / tenth[method][1]:.1f}x memory",
            flush=True,
        )
    return all(peer_seconds / full[method][0] >= TARGET_RATIO for method in METHODS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds tino and bench_learn")
    parser.add_argument("--rows", type=int, default=1_000_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        met = [compare(args.build, Path(folder), args.rows, numeric) for numeric in (False, True)]
    print(f"\nTarget, {TARGET_RATIO} times as fast as scikit-learn: {'met' if all(met) else 'MISSED'}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
