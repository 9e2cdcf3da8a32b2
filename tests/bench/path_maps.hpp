// The maps and queries of the path benchmark: read from a folder, or generated.
#pragma once

#include "tino/path.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <memory>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

struct Query {
    tino_cell start, goal;
};

struct Map {
    std::string name;
    std::shared_ptr<tino_grid> grid;
    std::vector<Query> queries;

    bool is_open(tino_cell cell) const {
        return tino_grid_get(grid.get(), cell.x, cell.y) != 0;
    }
};

constexpr size_t QUERIES_PER_MAP = 100;

inline Map parse_map(const std::string &name, const std::string &text) {
    tino_grid *grid;
    tino_error error;
    if (tino_grid_parse(text.data(), text.size(), nullptr, &grid, &error) != TINO_OK)
        throw std::runtime_error(name + ":" + std::to_string(error.line) + ": " + error.message);
    return { name, { grid, tino_grid_release }, {} };
}

// Files ---------------------------------------------------------------------------------------------------------------

// A scenario lists its queries from short to long, so an even sample keeps their mix.
inline void read_queries(Map &map, const std::filesystem::path &scenario) {
    std::ifstream file(scenario);
    std::vector<Query> all;
    for (std::string line, skipped; std::getline(file, line);) {
        Query query;
        std::istringstream words(line);
        words >> skipped >> skipped >> skipped >> skipped; // bucket, map, width, height
        words >> query.start.x >> query.start.y >> query.goal.x >> query.goal.y;
        if (words && map.is_open(query.start) && map.is_open(query.goal))
            all.push_back(query);
    }
    if (all.empty())
        throw std::runtime_error(scenario.string() + ": no queries");
    size_t count = std::min(all.size(), QUERIES_PER_MAP);
    for (size_t i = 0; i < count; i++)
        map.queries.push_back(all[i * all.size() / count]);
}

inline std::vector<Map> read_maps(const std::filesystem::path &folder) {
    std::vector<Map> maps;
    for (const auto &entry : std::filesystem::directory_iterator(folder)) {
        std::filesystem::path path = entry.path(), scenario = path.string() + ".scen";
        if (path.extension() != ".map")
            continue;
        std::ostringstream text;
        text << std::ifstream(path, std::ios::binary).rdbuf();
        maps.push_back(parse_map(path.stem(), text.str()));
        read_queries(maps.back(), std::filesystem::exists(scenario) ? scenario : path.replace_extension(".scen"));
    }
    if (maps.empty())
        throw std::runtime_error(folder.string() + ": no .map files");
    std::sort(maps.begin(), maps.end(), [](const Map &a, const Map &b) { return a.name < b.name; });
    return maps;
}

// Generated maps ------------------------------------------------------------------------------------------------------

class Generator {
  public:
    std::vector<Map> maps() {
        return { finish("generated-buildings", buildings()), finish("generated-maze", maze()),
                 finish("generated-rooms", rooms()), finish("generated-scattered", scattered()) };
    }

  private:
    using Rows = std::vector<std::string>;
    static constexpr int SIDE = 384;
    std::mt19937 random;

    int pick(int count) {
        return static_cast<int>(random() % count);
    }

    static void fill(Rows &rows, int left, int top, int width, int height, char symbol) {
        for (int y = top; y < std::min(SIDE, top + height); y++) {
            for (int x = left; x < std::min(SIDE, left + width); x++)
                rows[y][x] = symbol;
        }
    }

    Rows blocks(int count, int largest) {
        Rows rows(SIDE, std::string(SIDE, '.'));
        for (int i = 0; i < count; i++) {
            int x = pick(SIDE), y = pick(SIDE), width = 1 + pick(largest), height = 1 + pick(largest);
            fill(rows, x, y, width, height, '#');
        }
        return rows;
    }

    Rows buildings() {
        return blocks(160, 36);
    }

    Rows scattered() {
        return blocks(SIDE * SIDE / 10, 1);
    }

    // Square rooms, each with a gap in its top wall, its left wall or both.
    Rows walled(int room, int gap, bool both) {
        Rows rows(SIDE, std::string(SIDE, '#'));
        for (int y = 0; y < SIDE; y += room) {
            for (int x = 0; x < SIDE; x += room) {
                bool up = x == 0 || (y > 0 && pick(2));
                fill(rows, x + 1, y + 1, room - 1, room - 1, '.');
                if (both || up)
                    fill(rows, x + 1 + pick(room - gap), y, gap, 1, '.');
                if (both || !up)
                    fill(rows, x, y + 1 + pick(room - gap), 1, gap, '.');
            }
        }
        return rows;
    }

    Rows rooms() {
        return walled(24, 1, true);
    }

    Rows maze() {
        return walled(8, 7, false);
    }

    Map finish(const std::string &name, const Rows &rows) {
        std::string text;
        for (const std::string &row : rows)
            text += row + "\n";
        Map map = parse_map(name, text);
        while (map.queries.size() < QUERIES_PER_MAP) {
            tino_query query = {};
            query.start = { pick(SIDE), pick(SIDE) };
            query.goal = { pick(SIDE), pick(SIDE) };
            tino_path path;
            if (tino_grid_find(map.grid.get(), &query, &path, nullptr) == TINO_OK)
                map.queries.push_back({ query.start, query.goal });
        }
        return map;
    }
};
