"""Gets a map file out of the game, and reads from one how to make its world again."""

import game
from game import GameError, Settings, World

# The rules and prices that the planner knows are those of these settings.
BASE: Settings = {
    "construction.build_on_slopes": "true",
    "construction.extra_tree_placement": "2",
    "difficulty.competitor_speed": "4",
    "difficulty.construction_cost": "1",
    "difficulty.disasters": "false",
    "difficulty.industry_density": "4",
    "difficulty.max_loan": "50000000",
    "difficulty.number_towns": "2",
    "difficulty.quantity_sea_lakes": "0",
    "difficulty.terrain_type": "1",
    "difficulty.town_council_tolerance": "0",
    "difficulty.vehicle_breakdowns": "0",
    "economy.inflation": "false",
    "economy.town_growth_rate": "2",
    "game_creation.amount_of_rivers": "2",
    "game_creation.land_generator": "1",
    "game_creation.landscape": "temperate",
    "game_creation.map_x": "8",
    "game_creation.map_y": "8",
    "game_creation.starting_year": "1970",
    "game_creation.tgen_smoothness": "1",
    "game_creation.town_name": "english",
    "game_creation.tree_placer": "2",
    "game_creation.variety": "0",
    "game_creation.water_borders": "15",
    "pf.forbid_90_deg": "true",
    "script.script_max_opcode_till_suspend": "250000",
    "vehicle.train_acceleration_model": "1",
}
PRESETS: dict[str, Settings] = {
    "flat": {"difficulty.terrain_type": "0"},
    "hilly": {"difficulty.terrain_type": "2"},
    "mountainous": {"difficulty.terrain_type": "3", "game_creation.tgen_smoothness": "2"},
    "watery": {"difficulty.quantity_sea_lakes": "2", "game_creation.amount_of_rivers": "3"},
}

RECORD_ORDER = ["size", "town", "industry", "itile", "house", "bridge", "tunnel"]
SURVEY_TICKS = 5

# In an uncompressed saved game: the upper half of a tile's type byte, and the bits of a road's byte.
ROAD_TILE, HOUSE_TILE = 2, 3
ROAD_ALONG_X, ROAD_ALONG_Y = 0b1010, 0b0101


def tile_bytes(saved: bytes, chunk: bytes, tiles: int) -> bytes:
    """One byte for each tile, from the chunk of that name."""
    header = chunk + tiles.to_bytes(4, "big")
    start = saved.index(header) + len(header)
    return saved[start : start + tiles]


def corrected_kind(kind: str, type_byte: int, road_byte: int) -> str:
    if type_byte >> 4 == ROAD_TILE:
        along_x, along_y = bool(road_byte & ROAD_ALONG_X), bool(road_byte & ROAD_ALONG_Y)
        return "+" if along_x == along_y else "-" if along_x else "|"
    return "H" if type_byte >> 4 == HOUSE_TILE else kind


def corrected_rows(rows: list[str], saved: bytes) -> list[str]:
    """Scripts can't see stubs of road or empty houses, so those come from the saved game."""
    kinds, width = "".join(rows), len(rows[0])
    types, roads = (tile_bytes(saved, chunk, len(kinds)) for chunk in (b"MAPT", b"MAP5"))
    corrected = "".join(map(corrected_kind, kinds, types, roads))
    return [corrected[start : start + width] for start in range(0, len(corrected), width)]


def dump(preset: str, seed: int, extra: Settings | None = None) -> str:
    """The text of the map file of a new game."""
    settings = BASE | PRESETS[preset] | (extra or {})
    surveying = settings | {"difficulty.max_no_competitors": "0", "misc.savegame_format": "none"}
    files = game.script_files("surveyor", "game/tino") | {
        "openttd.cfg": game.configuration(surveying, {"game_scripts": "TinoSurveyor = "}),
        "scripts/game_start.scr": "save start\n",
    }
    session = game.run(seed, files, SURVEY_TICKS, "start.sav")

    def part(wanted: str) -> list[str]:
        return [text for tag, text in session.log if tag == wanted]

    lines = ["tinomap 1", "openttd 13.0", f"seed {seed}", "day 0"]
    lines += [f"set {key} {value}" for key, value in sorted(settings.items())]
    lines += sorted(part("RECORD"), key=lambda record: RECORD_ORDER.index(record.split()[0]))
    lines += ["heights", *part("HEIGHTS"), "kinds", *corrected_rows(part("KINDS"), session.saved), "end"]
    return "\n".join(lines) + "\n"


def world_of(map_text: str) -> World:
    rows = [line.split() for line in map_text.splitlines()]
    seeds = [row[1] for row in rows if len(row) == 2 and row[0] == "seed" and row[1].isdecimal()]
    if not seeds:
        raise GameError("the map has no 'seed' line, so the game can't make its world again")
    return World(int(seeds[0]), {row[1]: row[2] for row in rows if len(row) == 3 and row[0] == "set"})
