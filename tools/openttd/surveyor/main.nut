// Logs the map as the lines of a map file. It runs while the world is being made, before the first tick.

function Say(text) { GSLog.Info("TINO " + text); }
function Record(text) { Say("RECORD " + text); }
function Place(tile) { return GSMap.GetTileX(tile) + " " + GSMap.GetTileY(tile); }

function Join(items) {
    local text = "";
    foreach (item in items) text += (text == "" ? "" : ",") + item;
    return text == "" ? "-" : text;
}

function Sorted(list) {
    local ids = [];
    foreach (id, _ in list) ids.append(id);
    ids.sort();
    return ids;
}

// Tiles

function Takes(tile) {
    local items = [];
    foreach (cargo in ::cargoes) {
        local eighths = GSTile.GetCargoAcceptance(tile, cargo, 1, 1, 0);
        if (eighths > 0) items.append(GSCargo.GetCargoLabel(cargo) + ":" + eighths);
    }
    return Join(items);
}

// Records a bridge or tunnel once, from its lower-numbered end.
function RecordSpan(name, tile, other_end) {
    if (other_end > tile) Record(name + " " + Place(tile) + " " + Place(other_end));
}

function BuildingKind(tile) {
    if (GSBridge.IsBridgeTile(tile)) {
        RecordSpan("bridge", tile, GSBridge.GetOtherBridgeEnd(tile));
        return "B";
    }
    if (GSTunnel.IsTunnelTile(tile)) {
        RecordSpan("tunnel", tile, GSTunnel.GetOtherTunnelEnd(tile));
        return "U";
    }
    local industry = GSIndustry.GetIndustryID(tile), takes = Takes(tile);
    if (GSIndustry.IsValidIndustry(industry)) {
        Record("itile " + Place(tile) + " " + industry + " " + takes);
        return "I";
    }
    local passengers = 0;
    if (takes == "-" && GSTile.GetCargoProduction(tile, passengers, 1, 1, 0) == 0) return "o";
    Record("house " + Place(tile) + " " + takes);
    return "H";
}

// The driver corrects roads and empty houses, which a script can't tell apart well enough.
function Kind(tile) {
    if (!GSMap.IsValidTile(tile)) return "#";
    if (GSTile.IsCoastTile(tile)) return GSTile.HasTreeOnTile(tile) ? "C" : "c";
    if (GSTile.HasTreeOnTile(tile)) return "t";
    if (GSTile.IsRiverTile(tile)) return "r";
    if (GSTile.IsWaterTile(tile)) return "~";
    if (GSRoad.IsRoadTile(tile)) return "+";
    if (!GSTile.IsBuildable(tile)) return BuildingKind(tile);
    return GSTile.IsFarmTile(tile) ? "f" : GSTile.IsRockTile(tile) ? "k" : GSTile.IsRoughTile(tile) ? "," : ".";
}

// The border's tiles are void, so their corners are read through the nearest real tile.
function CornerHeight(x, y) {
    local tile_x = max(1, min(x, GSMap.GetMapSizeX() - 2)), tile_y = max(1, min(y, GSMap.GetMapSizeY() - 2));
    local corner = y > tile_y ? GSTile.CORNER_E : GSTile.CORNER_N;
    if (x > tile_x) corner = y > tile_y ? GSTile.CORNER_S : GSTile.CORNER_W;
    return GSTile.GetCornerHeight(GSMap.GetTileIndex(tile_x, tile_y), corner);
}

function LogRow(y) {
    local digits = "0123456789abcdefghijklmnopqrstuvwxyz", heights = "", kinds = "";
    for (local x = 0; x < GSMap.GetMapSizeX(); x++) {
        heights += digits[CornerHeight(x, y)].tochar();
        kinds += Kind(GSMap.GetTileIndex(x, y));
    }
    Say("HEIGHTS " + heights);
    Say("KINDS " + kinds);
}

// Places

function RecordTown(town) {
    Record("town " + town + " " + Place(GSTown.GetLocation(town)) + " " + GSTown.GetPopulation(town) + " "
        + GSTown.GetName(town));
}

function RecordIndustry(industry) {
    local produces = [], accepts = [];
    foreach (cargo in Sorted(GSCargoList_IndustryProducing(industry))) {
        produces.append(GSCargo.GetCargoLabel(cargo) + ":" + GSIndustry.GetLastMonthProduction(industry, cargo));
    }
    foreach (cargo in Sorted(GSCargoList_IndustryAccepting(industry))) accepts.append(GSCargo.GetCargoLabel(cargo));
    Record("industry " + industry + " " + Place(GSIndustry.GetLocation(industry)) + " " + Join(produces) + " "
        + Join(accepts) + " " + GSIndustryType.GetName(GSIndustry.GetIndustryType(industry)));
}

class TinoSurveyor extends GSController {
    function Save() { return {}; }

    function Start() {
        ::cargoes <- Sorted(GSCargoList());
        GSRoad.SetCurrentRoadType(GSRoad.ROADTYPE_ROAD);
        Record("size " + GSMap.GetMapSizeX() + " " + GSMap.GetMapSizeY());
        foreach (town in Sorted(GSTownList())) RecordTown(town);
        foreach (industry in Sorted(GSIndustryList())) RecordIndustry(industry);
        for (local y = 0; y < GSMap.GetMapSizeY(); y++) LogRow(y);
        Say("END 0");
        while (true) Sleep(10000);
    }
}
