#!/usr/bin/env python3
"""Builds tino's plans in the real game, and runs trains on them.

tests/openttd/check.py [--seed N] [CASE...]
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
TOOLS = HERE.parents[1] / "tools" / "openttd"
sys.dont_write_bytecode = True
sys.path.insert(0, str(TOOLS))

import maps  # noqa: E402
import plans  # noqa: E402
from openttd import TINO  # noqa: E402

# The preset of each case's map, and the days that its trains run for.
CASES = {
    "routes": ("mountainous", 450),
    "platforms-1": ("hilly", 365),
    "platforms-3": ("hilly", 550),
    "platforms-4": ("hilly", 640),
    "crowd": ("flat", 730),
    "rules": ("mountainous", 0),
}
COST_TOLERANCE = 0.02

Plan = dict[str, Any]


def make_plans(case: str, map_text: str) -> list[Plan]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "world.map"
        path.write_text(map_text, encoding="utf-8")
        return list(json.loads(subprocess.check_output([TINO, "run", HERE / "cases.lua", "--", case, path])))


def unused_platforms(plan: Plan, outcome: plans.Outcome) -> list[str]:
    station = plan["stations"][0]
    columns = range(station["x"], station["x"] + station["width"])
    rows = range(station["y"], station["y"] + station["height"])
    arrivals = [stop for train in outcome.trains.values() for stop in train.arrivals]
    stops = [stop for stop in arrivals if stop.x in columns and stop.y in rows]
    along_x = station["facing"].endswith("x")
    unused = set(rows if along_x else columns) - {stop.y if along_x else stop.x for stop in stops}
    return [f"no train used platform {platform} of {station}" for platform in sorted(unused)]


def check(case: str, seed: int) -> bool:
    preset, days = CASES[case]
    map_text = maps.dump(preset, seed)
    made = make_plans(case, map_text)
    commands = [command for plan in made for command in plans.parse(plan["commands"])]
    trains = [plans.train_command(plan, plan["wagons"], plan["verb"]) for plan in made for _ in range(plan["count"])]
    # On a line that is full, one train moves at a time, and each waits long for its turn.
    most_idle_days = days // 2 if case == "crowd" else plans.MOST_IDLE_DAYS
    outcome = plans.play(maps.world_of(map_text), [*commands, *trains, f"run {days}"], most_idle_days=most_idle_days)
    estimate = sum(plan["cost"] for plan in made)
    faults = outcome.faults
    faults += [fault for plan in made if plan.get("every_platform") for fault in unused_platforms(plan, outcome)]
    if abs(estimate - outcome.cost) > COST_TOLERANCE * outcome.cost:
        faults.append("the estimate is too far from the cost")
    figures = f"{len(commands)} commands, {len(trains)} trains, estimate {estimate}, cost {outcome.cost}"
    print(f"{'FAIL' if faults else 'ok  '} {case}: {figures}", *faults, sep="\n       ", flush=True)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=11)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    args = parser.parse_args()
    if not set(args.cases) <= set(CASES):
        parser.error(f"the cases are {', '.join(CASES)}")
    results = [check(case, args.seed) for case in args.cases or CASES]
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
