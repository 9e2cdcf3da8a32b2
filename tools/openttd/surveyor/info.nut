class TinoSurveyorInfo extends GSInfo {
    function GetAuthor() { return "tino"; }
    function GetName() { return "TinoSurveyor"; }
    function GetShortName() { return "TING"; }
    function GetDescription() { return "Logs the map"; }
    function GetVersion() { return 1; }
    function GetDate() { return "2026-12-25"; }
    function CreateInstance() { return "TinoSurveyor"; }
    function GetAPIVersion() { return "13"; }
}

RegisterGS(TinoSurveyorInfo());
