class TinoBuilderInfo extends AIInfo {
    function GetAuthor() { return "tino"; }
    function GetName() { return "TinoBuilder"; }
    function GetShortName() { return "TINA"; }
    function GetDescription() { return "Carries out a railway plan"; }
    function GetVersion() { return 1; }
    function GetDate() { return "2026-12-25"; }
    function CreateInstance() { return "TinoBuilder"; }
    function GetAPIVersion() { return "13"; }
}

RegisterAI(TinoBuilderInfo());
