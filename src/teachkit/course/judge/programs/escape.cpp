// Escape: BFS over (row, column, mask).
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
using namespace std;

string maze[200];
bool visited[200][200][64];  // outside main, so that it is all false, and not on the stack
const int DOWN[] = {-1, 1, 0, 0}, RIGHT[] = {0, 0, -1, 1};

int main() {
    int n, m;
    cin >> n >> m;
    queue<tuple<int, int, int, int>> waiting;  // row, column, mask, steps
    for (int row = 0; row < n; row++) {
        cin >> maze[row];
        for (int column = 0; column < m; column++)
            if (maze[row][column] == 'S') {
                visited[row][column][0] = true;
                waiting.push({row, column, 0, 0});
            }
    }
    while (!waiting.empty()) {
        auto [row, column, mask, steps] = waiting.front();
        waiting.pop();
        if (maze[row][column] == 'T') {
            cout << steps << "\n";
            return 0;
        }
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = column + RIGHT[way], held = mask;
            if (r < 0 || r >= n || c < 0 || c >= m || maze[r][c] == '#') continue;
            char symbol = maze[r][c];
            if (symbol >= 'a' && symbol <= 'f') held |= 1 << (symbol - 'a');
            if (symbol >= 'A' && symbol <= 'F' && (mask & 1 << (symbol - 'A')) == 0) continue;
            if (!visited[r][c][held]) {
                visited[r][c][held] = true;
                waiting.push({r, c, held, steps + 1});
            }
        }
    }
    cout << -1 << "\n";
}
