"""Runs OpenTTD 13 with no display and no network, in a home folder that is thrown away."""

import shutil
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
TIMEOUT_SECONDS = 900
LOG_MARK = "] TINO "
LINES_SHOWN = 20

Settings = dict[str, str]


class GameError(Exception):
    """Something that the user can put right, in words for the user."""


@dataclass(frozen=True)
class World:
    """What the game needs to make the same world again."""

    seed: int
    settings: Settings  # by "section.key"


@dataclass(frozen=True)
class Session:
    log: list[list[str]]  # what our script said, as a tag and the rest of the line
    saved: bytes  # the saved game; empty if none was asked for


def find_program() -> str:
    program = shutil.which("openttd") or shutil.which("openttd", path="/usr/games")
    if not program:
        raise GameError("openttd is not installed: apt-get install openttd openttd-opengfx")
    return program


def configuration(settings: Settings, slots: dict[str, str]) -> str:
    sections = {"version": ["ini_version = 2"], **{name: [line] for name, line in slots.items()}}
    for key, value in {"gui.autosave": "off", **settings}.items():
        section, _, name = key.partition(".")
        sections.setdefault(section, []).append(f"{name} = {value}")
    return "".join(f"[{name}]\n" + "\n".join(lines) + "\n" for name, lines in sections.items())


def script_files(source: str, target: str) -> dict[str, str]:
    return {f"{target}/{path.name}": path.read_text() for path in (HERE / source).glob("*.nut")}


def read_output(home: Path, seed: int, ticks: int, stop_at_end: bool) -> list[str]:
    command = [find_program(), "-v", f"null:ticks={ticks}", "-s", "null", "-m", "null", "-b", "null"]
    command += ["-d", "script=4", "-x", "-c", str(home / "openttd.cfg"), "-G", str(seed), "-g"]
    environment = {"HOME": str(home)} | {f"XDG_{kind}_HOME": str(home / "xdg") for kind in ("DATA", "CONFIG", "CACHE")}
    lines = []
    with subprocess.Popen(
        command, cwd=home, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as child:
        watchdog = threading.Timer(TIMEOUT_SECONDS, child.kill)
        watchdog.start()
        try:
            for line in child.stdout or []:
                lines.append(line.rstrip("\n"))
                if "script made an error" in line or (stop_at_end and LOG_MARK + "END " in line):
                    break
        finally:
            watchdog.cancel()
            child.kill()
    return lines


def run(seed: int, files: dict[str, str], ticks: int, save_name: str | None) -> Session:
    """Plays until our script ends; or, if a saved game of that name is wanted, for all the ticks."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        for name, text in files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_text(text)
        lines = read_output(home, seed, ticks, stop_at_end=save_name is None)
        log = [line.split(LOG_MARK, 1)[1].split(" ", 1) for line in lines if LOG_MARK in line]
        saves = list(home.rglob(save_name)) if save_name else []
        if not log or log[-1][0] != "END" or (save_name and not saves):
            others = [line for line in lines if LOG_MARK not in line]
            raise GameError("\n".join(["the game did not finish:", *others[-LINES_SHOWN:]]))
        return Session(log, saves[0].read_bytes() if saves else b"")
