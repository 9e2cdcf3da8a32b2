// A company that carries out a plan and logs what happens.
// The driver writes plan.nut. Its Plan() returns a row for each command: [verb, arguments...]. It is a function because
// the game limits the work that a script may do while it loads.
require("plan.nut");

PIECES <- { X = 1, Y = 2, N = 4, S = 8, W = 16, E = 32 };
PLAIN_RAIL <- 0;
trains <- [];
first_day <- 0;

function Say(text) { AILog.Info("TINO " + text); }
function Tile(x, y) { return AIMap.GetTileIndex(x, y); }
function Day() { return AIDate.GetCurrentDate() - ::first_day; }

// Trains

function Best(list, valuator) {
    list.Valuate(valuator);
    list.Sort(AIList.SORT_BY_VALUE, AIList.SORT_DESCENDING);
    return list.Begin();
}

function FindCargo(label) {
    foreach (cargo, _ in AICargoList()) {
        if (AICargo.GetCargoLabel(cargo) == label) return cargo;
    }
    return -1;
}

// The strongest engine that needs no wires, with the roomiest wagons. Returns null if they can't be bought.
function BuyTrain(depot, cargo, wagon_count) {
    local engines = AIList(), wagons = AIList();
    foreach (engine, _ in AIEngineList(AIVehicle.VT_RAIL)) {
        if (!AIEngine.IsWagon(engine)) {
            if (AIEngine.HasPowerOnRail(engine, PLAIN_RAIL)) engines.AddItem(engine, 0);
        } else if (AIEngine.CanRunOnRail(engine, PLAIN_RAIL) && AIEngine.GetCargoType(engine) == cargo) {
            wagons.AddItem(engine, 0);
        }
    }
    local train = AIVehicle.BuildVehicle(depot, Best(engines, AIEngine.GetPower));
    if (!AIVehicle.IsValidVehicle(train)) return null;
    for (local i = 0; i < wagon_count; i++) {
        local wagon = AIVehicle.BuildVehicle(depot, Best(wagons, AIEngine.GetCapacity));
        if (!AIVehicle.IsValidVehicle(wagon) || !AIVehicle.MoveWagon(wagon, 0, train, 0)) return null;
    }
    return train;
}

function StartTrain(depot, label, wagon_count, source, goal, loading) {
    local cargo = FindCargo(label), id = BuyTrain(depot, cargo, wagon_count);
    if (id == null || !AIOrder.AppendOrder(id, source, loading)) return false;
    if (!AIOrder.AppendOrder(id, goal, AIOrder.OF_UNLOAD | AIOrder.OF_NO_LOAD)) return false;
    trains.append({ id = id, cargo = cargo, goal = AIStation.GetStationID(goal), stopped = false });
    Say("TRAIN " + id + " " + AIStation.GetStationID(source) + " " + AIStation.GetStationID(goal));
    return AIVehicle.StartStopVehicle(id);
}

function Watch(train) {
    local stopped = AIVehicle.GetState(train.id) == AIVehicle.VS_AT_STATION;
    if (stopped && !train.stopped) {
        local tile = AIVehicle.GetLocation(train.id);
        Say("ARRIVE " + train.id + " " + Day() + " " + AIStation.GetStationID(tile) + " " + AIMap.GetTileX(tile) + " "
            + AIMap.GetTileY(tile) + " " + AIVehicle.GetCargoLoad(train.id, train.cargo));
    }
    train.stopped = stopped;
}

function ReportEvents() {
    while (AIEventController.IsEventWaiting()) {
        local event = AIEventController.GetNextEvent();
        if (event.GetEventType() == AIEvent.ET_VEHICLE_CRASHED) Say("FAULT a train crashed on day " + Day());
        if (event.GetEventType() == AIEvent.ET_VEHICLE_LOST) {
            Say("FAULT train " + AIEventVehicleLost.Convert(event).GetVehicleID() + " was lost on day " + Day());
        }
    }
}

function Run(days) {
    for (local end = Day() + days; Day() < end; AIController.Sleep(1)) {
        foreach (train in trains) Watch(train);
        ReportEvents();
    }
    foreach (train in trains) {
        if (!AICargoList_StationAccepting(train.goal).HasItem(train.cargo)) {
            Say("FAULT the far station of train " + train.id + " does not accept its cargo");
        }
    }
    return true;
}

// Commands

function Obey(verb, words) {
    if (verb == "loan") return AICompany.SetLoanAmount(words[0]);
    if (verb == "run") return Run(words[0]);
    local tile = Tile(words[0], words[1]);
    switch (verb) {
    case "raise": return AITile.RaiseTile(tile, AITile.SLOPE_N);
    case "lower": return AITile.LowerTile(tile, AITile.SLOPE_N);
    case "clear": return AITile.DemolishTile(tile);
    case "rail": return AIRail.BuildRailTrack(tile, PIECES[words[2]]);
    case "station": return AIRail.BuildRailStation(tile, PIECES[words[2]], words[3], words[4], AIStation.STATION_NEW);
    case "depot": return AIRail.BuildRailDepot(tile, Tile(words[2], words[3]));
    case "bridge": return AIBridge.BuildBridge(AIVehicle.VT_RAIL, words[4], tile, Tile(words[2], words[3]));
    case "tunnel": return AITunnel.BuildTunnel(AIVehicle.VT_RAIL, tile);
    case "signal": return AIRail.BuildSignal(tile, Tile(words[2], words[3]), AIRail.SIGNALTYPE_PBS_ONEWAY);
    case "train":
    case "shuttle":
        local loading = verb == "train" ? AIOrder.OF_FULL_LOAD_ANY : AIOrder.OF_NONE;
        return StartTrain(tile, words[2], words[3], Tile(words[4], words[5]), Tile(words[6], words[7]), loading);
    }
    throw "unknown verb " + verb;
}

function ObeyAndReport(row) {
    local bill = AIAccounting();
    local done = Obey(row[0], row.slice(1));
    Say("DONE " + (done ? "ok" : AIError.GetLastErrorString()) + " " + bill.GetCosts());
}

class TinoBuilder extends AIController {
    function Save() { return {}; }

    function Start() {
        ::first_day = AIDate.GetCurrentDate();
        AIRail.SetCurrentRailType(PLAIN_RAIL);
        foreach (row in Plan()) ObeyAndReport(row);
        Say("END " + Day());
        while (true) Sleep(10000);
    }
}
