// Laps as JSON. Each guide point's x and y are written too, and tell whether the lap is of this track.
#include "tino/race_formats.h"

#include "base/error.h"
#include "formats/json.h"
#include "race/lap.h"

static const char FORMAT[] = "tino.lap";
static const double SAME_PLACE = 0.01; // of the track's width

enum {
    VERSION = 1
};

// Each of these builders gives NULL if there is no memory, and jansson passes that on.
static json_t *sectors_json(const tino_race_lap *lap) {
    json_t *sectors = json_array();
    for (int32_t i = 0; i < tino_sector_count(lap->record.track); i++) {
        tino_race_split split = lap->splits[i];
        vec point = tino_lap_guide_point(lap, i);
        if (json_array_append_new(sectors, json_pack("{sfsfsfsfsf}", "across", split.across, "x", point.x, "y", point.y,
                                                     "time", split.time, "off_track", split.off_track)) != 0) {
            json_decref(sectors);
            return NULL;
        }
    }
    return sectors;
}

static json_t *corner_speeds_json(const tino_race_lap *lap) {
    json_t *speeds = json_array();
    for (uint32_t i = 0; i < lap->record.track->layout.corner_count; i++) {
        if (json_array_append_new(speeds, json_real(lap->corner_speeds[i])) != 0) {
            json_decref(speeds);
            return NULL;
        }
    }
    return speeds;
}

tino_status tino_race_lap_save(const tino_race_lap *lap, tino_text *json, tino_error *error) {
    json_t *root =
        json_pack("{sssisfsfsoso}", "format", FORMAT, "version", VERSION, "time", lap->record.time, "off_track",
                  lap->record.off_track, "corner_speeds", corner_speeds_json(lap), "sectors", sectors_json(lap));
    tino_json_write(root, JSON_INDENT(1), json);
    json_decref(root);
    tino_text_add(json, "\n", 1);
    return json->failed ? tino_no_memory(error) : TINO_OK;
}

static tino_status read_sectors(json_t *sectors, tino_race_lap *draft, tino_error *error) {
    const tino_race_track *track = draft->record.track;
    for (int32_t i = 0; i < tino_sector_count(track); i++) {
        tino_race_split *split = &draft->splits[i];
        vec point;
        json_error_t problem;
        if (json_unpack_ex(json_array_get(sectors, (size_t)i), &problem, 0, "{sFsFsFsFsF}", "across", &split->across,
                           "x", &point.x, "y", &point.y, "time", &split->time, "off_track", &split->off_track) != 0)
            return tino_fail(error, TINO_BAD_DATA, "sector %d: %s", (int)i + 1, problem.text);
        const tino_race_interface *end = &track->layout.interfaces[i + 1];
        if (!(vec_distance(point, nearest_on_segment(point, end->right, end->left)) <= SAME_PLACE * track->mean_width))
            return tino_fail(error, TINO_BAD_DATA, "the lap is of another track: sector %d does not end at (%g, %g)",
                             (int)i + 1, point.x, point.y);
    }
    return TINO_OK;
}

static tino_status read_lap(json_t *root, tino_race_lap *draft, tino_error *error) {
    const tino_race_layout *layout = &draft->record.track->layout;
    json_t *sectors = json_object_get(root, "sectors"), *speeds = json_object_get(root, "corner_speeds");
    if (!tino_json_is_text(json_object_get(root, "format"), FORMAT))
        return tino_fail(error, TINO_BAD_DATA, "this is not a saved lap");
    TINO_TRY(tino_json_check_version(root, VERSION, error));
    if (!json_is_array(sectors) || !json_is_array(speeds))
        return tino_fail(error, TINO_BAD_DATA, "sectors and corner_speeds must be lists");
    if (json_array_size(sectors) != layout->sector_count || json_array_size(speeds) != layout->corner_count)
        return tino_fail(error, TINO_BAD_DATA,
                         "the lap is of another track: it has %lu sectors and %lu corners, and this track %u and %u",
                         (unsigned long)json_array_size(sectors), (unsigned long)json_array_size(speeds),
                         (unsigned)layout->sector_count, (unsigned)layout->corner_count);
    for (uint32_t i = 0; i < layout->corner_count; i++) {
        if (!json_is_number(json_array_get(speeds, i)))
            return tino_fail(error, TINO_BAD_DATA, "corner %u: its speed must be a number", (unsigned)i + 1);
        draft->corner_speeds[i] = json_number_value(json_array_get(speeds, i));
    }
    return read_sectors(sectors, draft, error);
}

tino_status tino_race_lap_restore(const tino_race_track *track, const char *bytes, size_t length, tino_race_lap **lap,
                                  tino_error *error) {
    json_t *root;
    *lap = NULL;
    TINO_TRY(tino_json_parse(bytes, length, &root, error));
    tino_race_lap *draft = tino_lap_create(track);
    tino_status status = draft ? read_lap(root, draft, error) : tino_no_memory(error);
    if (status == TINO_OK)
        status = tino_race_lap_create(track, draft->splits, draft->corner_speeds, lap, error);
    tino_race_lap_destroy(draft);
    json_decref(root);
    return status;
}
