"""Builds a plan in the game, runs trains on it, and says what went wrong."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import game
from game import GameError, World

NUMBER, TILE = r" \d{1,9}", r" \d{1,4} \d{1,4}"
BUILDING = (
    rf"(raise|lower|clear|tunnel){TILE}|rail{TILE} [XYNSWE]|station{TILE} [XY]{NUMBER}{NUMBER}"
    rf"|depot{TILE}{TILE}|bridge{TILE}{TILE}{NUMBER}|signal{TILE}{TILE} oneway"
)
RUNNING = rf"(loan|run){NUMBER}|(train|shuttle){TILE} [A-Z_]{{4}}{NUMBER}{TILE}{TILE}"

LOAN = "loan 20000000"
TICKS_A_DAY = 74
TICKS_A_COMMAND = 2
TICKS_A_TRAIN = 100  # for buying its wagons and giving its orders
SPARE_TICKS = 1000
LEAST_TRIPS = 2
MOST_IDLE_DAYS = 200


class Arrival(NamedTuple):
    day: int
    station: int
    x: int
    y: int
    load: int


@dataclass
class Train:
    source: int  # the stations' ids
    goal: int
    arrivals: list[Arrival] = field(default_factory=list)

    def trips(self) -> list[Arrival]:
        """Its arrivals at the far station that followed one at the source."""
        pairs = zip(self.arrivals, self.arrivals[1:])
        return [now for before, now in pairs if (before.station, now.station) == (self.source, self.goal)]


@dataclass
class Outcome:
    cost: int = 0  # of the building commands
    days: int = 0
    trains: dict[int, Train] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    saved: bytes = b""


def parse(text: str, name: str = "the plan") -> list[str]:
    """The commands of a plan, without comments and blank lines."""
    commands = []
    for number, line in enumerate(text.splitlines(), 1):
        command = " ".join(line.partition("#")[0].split())
        if command and not re.fullmatch(f"{BUILDING}|{RUNNING}", command, re.ASCII):
            raise GameError(f"{name}:{number}: '{command}' is not a command")
        commands += [command] if command else []
    return commands


def train_command(route: dict[str, Any], wagons: int, verb: str = "shuttle") -> str:
    """The command that starts a train on a route, as `tino rail --json` describes one."""
    depot, source, goal = (f"{place['x']} {place['y']}" for place in (route["depot"], *route["stations"]))
    return f"{verb} {depot} {route['cargo']} {wagons} {source} {goal}"


def as_script(commands: list[str]) -> str:
    rows = [json.dumps([int(word) if word.isdecimal() else word for word in line.split()]) for line in commands]
    return "function Plan() { return [\n" + ",\n".join(rows) + "\n]; }\n"


def ticks_for(command: str) -> int:
    verb, first = command.split()[:2]
    if verb == "run":
        return int(first) * TICKS_A_DAY
    return TICKS_A_TRAIN if verb in ("train", "shuttle") else TICKS_A_COMMAND


def read_log(commands: list[str], log: list[list[str]]) -> Outcome:
    outcome, remaining = Outcome(), iter(commands)
    for tag, text in log:
        words = text.split()
        if tag == "DONE":
            command = next(remaining)
            outcome.cost += int(words[1]) if re.fullmatch(BUILDING, command) else 0
            outcome.faults += [f"'{command}' was refused: {words[0]}"] if words[0] != "ok" else []
        elif tag == "TRAIN":
            outcome.trains[int(words[0])] = Train(int(words[1]), int(words[2]))
        elif tag == "ARRIVE":
            outcome.trains[int(words[0])].arrivals.append(Arrival(*map(int, words[1:])))
        elif tag == "FAULT":
            outcome.faults.append(text)
        elif tag == "END":
            outcome.days = int(text)
    return outcome


def train_faults(outcome: Outcome, most_idle_days: int) -> list[str]:
    """A clean build proves little: every train must keep running, and cargo must reach every far station."""
    faults = []
    for number, train in outcome.trains.items():
        if len(train.trips()) < LEAST_TRIPS:
            faults.append(f"train {number} made only {len(train.trips())} trips")
        elif train.arrivals[-1].day < outcome.days - most_idle_days:
            faults.append(f"train {number} reached no station after day {train.arrivals[-1].day}")
    # The first of several shuttles may take all that a small mine makes, so loads are counted by station.
    served = {train.goal for train in outcome.trains.values() if any(trip.load for trip in train.trips())}
    unserved = {train.goal for train in outcome.trains.values()} - served
    return faults + [f"no cargo reached station {station}" for station in sorted(unserved)]


def play(world: World, commands: list[str], save: bool = False, most_idle_days: int = MOST_IDLE_DAYS) -> Outcome:
    """Makes the world again and does the commands, with all the money that they could need."""
    commands = [LOAN, *commands]
    settings = world.settings | {"difficulty.max_no_competitors": "1", "gui.autosave_on_exit": str(save).lower()}
    files = game.script_files("builder", "ai/tino") | {
        "openttd.cfg": game.configuration(settings, {"ai_players": "TinoBuilder = start_date=0"}),
        "ai/tino/plan.nut": as_script(commands),
    }
    session = game.run(world.seed, files, SPARE_TICKS + sum(map(ticks_for, commands)), "exit.sav" if save else None)
    outcome = read_log(commands, session.log)
    outcome.faults += train_faults(outcome, most_idle_days)
    outcome.saved = session.saved
    return outcome
