// Grid searches beside Boost.Graph's A*, on the same queries, by CPU time. Every answer must agree with Boost's.
#include "path_maps.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>

#include <array>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>

namespace {

constexpr int ROUNDS = 3; // each contender's best counts
constexpr double LEAST_FIND_RATIO = 25, LEAST_ASTAR_RATIO = 3, MOST_PLANNER_RATIO = 1.5;
const double SQRT2 = std::sqrt(2.0);

// Boost as its manual uses it, with the graph and all of its maps made once. Blocked cells are not even vertices.
class BoostSearch {
  public:
    explicit BoostSearch(const Map &map) : width(tino_grid_describe(map.grid.get()).width) {
        int height = tino_grid_describe(map.grid.get()).height;
        vertices.resize(static_cast<size_t>(width) * height);
        for (int i = 0; i < width * height; i++) {
            tino_cell cell = { i % width, i / width };
            if (map.is_open(cell)) {
                vertices[i] = boost::add_vertex(graph);
                cells.push_back(cell);
            }
        }
        for (tino_cell cell : cells)
            add_edges(map, cell);
        parents.resize(cells.size());
        costs.resize(cells.size());
        ranks.resize(cells.size());
        colours.resize(cells.size());
    }

    double find(Query query) {
        Vertex start = vertex_at(query.start), goal = vertex_at(query.goal);
        auto octile = [&](Vertex vertex) {
            int dx = std::abs(cells[vertex].x - query.goal.x), dy = std::abs(cells[vertex].y - query.goal.y);
            return std::max(dx, dy) + (SQRT2 - 1) * std::min(dx, dy);
        };
        try {
            boost::astar_search(graph, start, octile,
                                boost::visitor(StopAt{ {}, goal })
                                    .predecessor_map(parents.data())
                                    .distance_map(costs.data())
                                    .rank_map(ranks.data())
                                    .color_map(colours.data()));
        } catch (const Arrived &) {
            path.clear();
            for (Vertex at = goal; at != start; at = parents[at])
                path.push_back(cells[at]);
            return costs[goal];
        }
        return -1;
    }

  private:
    using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                                        boost::property<boost::edge_weight_t, double>>;
    using Vertex = Graph::vertex_descriptor;
    struct Arrived {};
    struct StopAt : boost::default_astar_visitor {
        Vertex goal;
        void examine_vertex(Vertex vertex, const Graph &) const {
            if (vertex == goal)
                throw Arrived();
        }
    };

    int width;
    Graph graph;
    std::vector<Vertex> vertices, parents;
    std::vector<tino_cell> cells, path;
    std::vector<double> costs, ranks;
    std::vector<boost::default_color_type> colours;

    Vertex vertex_at(tino_cell cell) const {
        return vertices[cell.y * width + cell.x];
    }

    void add_edges(const Map &map, tino_cell from) {
        for (int y = from.y - 1; y <= from.y + 1; y++) {
            for (int x = from.x - 1; x <= from.x + 1; x++) {
                int sides = (x != from.x) + (y != from.y);
                if (sides > 0 && map.is_open({ x, y }) && map.is_open({ x, from.y }) && map.is_open({ from.x, y }))
                    boost::add_edge(vertex_at(from), vertex_at({ x, y }), sides == 2 ? SQRT2 : 1, graph);
            }
        }
    }
};

// Each contender gives a query's cost, or -1 if there is no path.
using Contender = std::function<double(Query)>;

double find(tino_grid *grid, Query asked, bool astar) {
    tino_query query = {};
    query.start = asked.start;
    query.goal = asked.goal;
    query.astar = astar;
    tino_path path;
    return tino_grid_find(grid, &query, &path, nullptr) == TINO_OK ? path.cost : -1;
}

// Making and freeing the planner are timed too.
double plan(tino_grid *grid, Query query) {
    tino_planner *planner;
    tino_path path;
    bool found = tino_planner_create(grid, query.start, query.goal, {}, &planner, nullptr) == TINO_OK &&
                 tino_planner_find(planner, 0, &path, nullptr) == TINO_OK;
    tino_planner_destroy(planner);
    return found ? path.cost : -1;
}

double microseconds_per_query(const Map &map, const Contender &contender, const std::vector<double> &answers) {
    std::clock_t started = std::clock();
    for (size_t i = 0; i < answers.size(); i++) {
        if (std::abs(contender(map.queries[i]) - answers[i]) > 1e-6 * std::abs(answers[i]))
            throw std::runtime_error(map.name + ": query " + std::to_string(i + 1) + " disagrees with Boost");
    }
    return 1e6 * static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC / static_cast<double>(answers.size());
}

enum {
    BOOST,
    FIND,
    ASTAR,
    PLANNER,
    CONTENDERS
};
using Times = std::array<double, CONTENDERS>;

Times measure(const Map &map) {
    BoostSearch peer(map);
    tino_grid *grid = map.grid.get();
    const Contender contenders[CONTENDERS] = {
        [&](Query query) { return peer.find(query); },
        [&](Query query) { return find(grid, query, false); },
        [&](Query query) { return find(grid, query, true); },
        [&](Query query) { return plan(grid, query); },
    };
    std::vector<double> answers;
    for (Query query : map.queries)
        answers.push_back(peer.find(query));
    Times best;
    best.fill(INFINITY);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < CONTENDERS; i++)
            best[i] = std::min(best[i], microseconds_per_query(map, contenders[i], answers));
    }
    return best;
}

void print_row(const std::string &name, const Times &times) {
    std::printf("%-20s %9.1f %9.1f %9.1f %9.1f %11.1f %11.1f %11.2f\n", name.c_str(), times[BOOST], times[FIND],
                times[ASTAR], times[PLANNER], times[BOOST] / times[FIND], times[BOOST] / times[ASTAR],
                times[PLANNER] / times[ASTAR]);
    std::fflush(stdout);
}

void report(const std::vector<Map> &maps) {
    std::printf("%-20s %9s %9s %9s %9s %11s %11s %11s\n", "microseconds a query", "Boost", "find", "A*", "LPA*",
                "Boost/find", "Boost/A*", "LPA*/A*");
    Times mean;
    mean.fill(1);
    for (const Map &map : maps) {
        Times times = measure(map);
        print_row(map.name, times);
        for (int i = 0; i < CONTENDERS; i++)
            mean[i] *= std::pow(times[i], 1.0 / static_cast<double>(maps.size()));
    }
    print_row("geometric mean", mean);
    std::printf("%-60s %11.1f %11.1f %11.2f\n", "targets on the Moving AI maps: at least, at least, at most",
                LEAST_FIND_RATIO, LEAST_ASTAR_RATIO, MOST_PLANNER_RATIO);
}

} // namespace

int main(int count, char **words) {
    try {
        report(count > 1 ? read_maps(words[1]) : Generator().maps());
    } catch (const std::exception &problem) {
        std::fprintf(stderr, "%s\n", problem.what());
        return 1;
    }
}
