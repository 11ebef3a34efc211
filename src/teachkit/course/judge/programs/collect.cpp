// Collect the keys: compress the maze, then Dijkstra over (positions, mask).
#include <cctype>
#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

struct Edge { int cell, length, doors; };
string maze;  // the rows joined, with walls all round, so that no step leaves it
int width;
int bit(int cell) { return 1 << (tolower(maze[cell]) - 'a'); }

// An edge to a key for each way that no earlier way beats.
vector<Edge> edges_from(int source) {
    vector<Edge> edges;
    vector<vector<int>> earlier(maze.size());  // the doors of each walk that has come to a cell
    earlier[source] = {0};
    queue<Edge> walks;
    for (walks.push({source, 0, 0}); !walks.empty(); walks.pop()) {
        Edge walk = walks.front();
        if (islower(maze[walk.cell])) edges.push_back(walk);
        for (int step : {-width, width, -1, 1}) {
            int cell = walk.cell + step;
            int doors = walk.doors | (isupper(maze[cell]) ? bit(cell) : 0);
            bool useless = maze[cell] == '#';
            for (int needed : earlier[cell]) useless |= (doors & needed) == needed;
            if (useless) continue;
            earlier[cell].push_back(doors);
            walks.push({cell, walk.length + 1, doors});
        }
    }
    return edges;
}

int main() {
    int n, m, all_keys = 0;
    cin >> n >> m;
    width = m + 1;
    maze = string(width, '#');
    for (string row; n-- > 0 && cin >> row;) maze += row + '#';
    maze += string(width, '#');
    vector<int> starts;
    map<int, vector<Edge>> graph;
    for (int cell = 0; cell < int(maze.size()); cell++) {
        if (maze[cell] == '@') starts.push_back(cell);
        if (islower(maze[cell])) all_keys |= bit(cell);
        if (maze[cell] == '@' || islower(maze[cell])) graph[cell] = edges_from(cell);
    }

    using Entry = tuple<int, vector<int>, int>;  // cost, positions, mask
    priority_queue<Entry, vector<Entry>, greater<Entry>> heap;  // greater: the smallest is on top
    set<pair<vector<int>, int>> settled;
    heap.push({0, starts, 0});
    while (!heap.empty()) {
        auto [cost, positions, mask] = heap.top();
        heap.pop();
        if (mask == all_keys) {
            cout << cost << "\n";
            return 0;
        }
        if (!settled.insert({positions, mask}).second) continue;  // it was settled before
        for (size_t robot = 0; robot < positions.size(); robot++)
            for (auto [cell, length, doors] : graph[positions[robot]])
                if ((mask & bit(cell)) == 0 && (mask & doors) == doors) {
                    vector<int> moved = positions;
                    moved[robot] = cell;
                    heap.push({cost + length, moved, mask | bit(cell)});
                }
    }
    cout << -1 << "\n";
}
