#!/usr/bin/env python3
"""Takes maps out of OpenTTD, and builds tino's railways in it."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import maps
import plans
from game import GameError, Settings

TINO = os.environ.get("TINO", str(Path(__file__).resolve().parents[2] / "build" / "tino"))
NEAREST, FURTHEST = 40, 120  # tiles between the ends of a route that we choose
ROUTES_TRIED = 5
LONGEST_TRAIN = 7  # tiles, as the game allows
LEAST_DAYS, DAYS_A_TILE = 365, 4


def tino_rail(map_path: Path, *words: str) -> Any:
    done = subprocess.run([TINO, "rail", str(map_path), "--json", *words], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise GameError(done.stderr.strip().rpartition("tino: ")[2])
    return json.loads(done.stdout)


def busiest_routes(map_path: Path) -> list[list[str]]:
    """The arguments for routes of a fair length, those with the most cargo first."""
    industries = tino_rail(map_path)["industries"]
    routes = [
        (-amount, source["id"], goal["id"], cargo)
        for source in industries
        for cargo, amount in dict(source["produces"]).items()
        for goal in industries
        if cargo in goal["accepts"]
        and NEAREST <= abs(source["x"] - goal["x"]) + abs(source["y"] - goal["y"]) <= FURTHEST
    ]
    return [
        ["--from", f"industry:{source}", "--to", f"industry:{goal}", "--cargo", cargo]
        for _, source, goal, cargo in sorted(routes)[:ROUTES_TRIED]
    ]


def plan_route(map_path: Path, words: list[str]) -> Any:
    if any(word.startswith(("--from", "--to")) for word in words):
        return tino_rail(map_path, *words)
    problem = GameError("the map has no two industries that trade; name the ends with --from and --to")
    for ends in busiest_routes(map_path):
        try:
            return tino_rail(map_path, *ends, *words)
        except GameError as error:
            problem = error
    raise problem


def play_and_report(map_text: str, commands: list[str], save: Path | None) -> int:
    outcome = plans.play(maps.world_of(map_text), commands, save=save is not None)
    print(f"the game charged {outcome.cost} for building, and ran for {outcome.days} days")
    for number, train in outcome.trains.items():
        print(f"train {number}: {len(train.trips())} trips, {sum(trip.load for trip in train.trips())} units delivered")
    for fault in outcome.faults:
        print(f"fault: {fault}")
    if save:
        save.write_bytes(outcome.saved)
        print(f"to watch the trains: openttd -g {save}")
    return 1 if outcome.faults else 0


def settings_of(args: argparse.Namespace) -> Settings:
    return dict(args.set)


def run_dump(args: argparse.Namespace) -> int:
    args.map.write_text(maps.dump(args.preset, args.seed, settings_of(args)), encoding="utf-8")
    return 0


def run_play(args: argparse.Namespace) -> int:
    map_text, plan_text = (path.read_text(encoding="utf-8-sig", errors="replace") for path in (args.map, args.plan))
    return play_and_report(map_text, plans.parse(plan_text, str(args.plan)), args.save)


def run_route(args: argparse.Namespace) -> int:
    map_text = maps.dump(args.preset, args.seed, settings_of(args))
    with tempfile.TemporaryDirectory() as folder:
        map_path, plan_path = Path(folder) / "world.map", args.plan or Path(folder) / "route.plan"
        map_path.write_text(map_text, encoding="utf-8")
        route = plan_route(map_path, [*args.rest, "--plan", str(plan_path)])
        commands = plans.parse(plan_path.read_text())
    print(f"{route['title']}: {route['length']} tiles, planned to cost {route['cost']}", flush=True)
    if "stations" in route:
        station = route["stations"][0]
        platform = station["width"] if station["facing"].endswith("x") else station["height"]
        wagons = max(1, 2 * min(platform, LONGEST_TRAIN) - 3)  # each is half a tile, and an engine may be two halves
        commands += [plans.train_command(route, wagons)] * min(args.trains, route["most_trains"])
        commands.append(f"run {max(LEAST_DAYS, DAYS_A_TILE * route['length'])}")
    return play_and_report(map_text, commands, args.save)


def setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or "." not in key or len(text.split()) != 1:
        raise argparse.ArgumentTypeError(f"expected SECTION.KEY=VALUE, got '{text}'")
    return key, value


def seed(text: str) -> int:
    # The game takes the highest 32-bit number to mean a seed of its own choosing.
    if not 0 <= int(text) < 2**32 - 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    route = commands.add_parser(
        "route",
        help="make a world, plan a railway, build it and run trains",
        epilog="Other options, such as --from, --to and --png, go to `tino rail`. With no ends, we take a busy route.",
        allow_abbrev=False,
    )
    dump = commands.add_parser("dump", help="write the map file of a new world")
    play = commands.add_parser("play", help="build a plan in a map's world")
    for command in (route, dump):
        command.add_argument("preset", choices=sorted(maps.PRESETS))
        command.add_argument("seed", type=seed)
        command.add_argument("--set", type=setting, action="append", default=[], metavar="SECTION.KEY=VALUE")
    for command in (dump, play):
        command.add_argument("map", type=Path)
    play.add_argument("plan", type=Path)
    route.add_argument("--plan", type=Path, help="keep the building commands in this file")
    route.add_argument("--trains", type=int, default=4, help="how many to run (4)")
    for command in (route, play):
        command.add_argument("--save", type=Path, help="write the game to this .sav file at the end")
    for command, job in ((route, run_route), (dump, run_dump), (play, run_play)):
        command.set_defaults(job=job)
    args, rest = parser.parse_known_args()
    args.rest = rest
    if args.rest and args.job is not run_route:
        parser.error(f"unrecognized arguments: {' '.join(args.rest)}")
    return args


def main() -> int:
    args = parse_arguments()
    try:
        return int(args.job(args))
    except (GameError, OSError) as error:
        print(f"openttd.py: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
