// Fewest presses. A row of [A | b] is one bitset, in which bit n is b, so ^ adds two rows.
#include <algorithm>
#include <bitset>
#include <iostream>
#include <vector>
using namespace std;
using Bits = bitset<15 * 15 + 1>;

int main() {
    int rows, columns;
    cin >> rows >> columns;
    int n = rows * columns;
    vector<Bits> system(n);
    for (int light = 0; light < n; light++) {
        char symbol;
        cin >> symbol;  // one character, skipping the ends of lines
        system[light][n] = symbol == '1';
        for (int button = 0; button < n; button++) {
            int down = light / columns - button / columns, right = light % columns - button % columns;
            system[light][button] = down * down + right * right <= 1;
        }
    }

    vector<int> pivots, free_buttons;
    for (int button = 0; button < n; button++) {
        int top = pivots.size(), found = top;
        while (found < n && !system[found][button]) found++;
        if (found == n) {
            free_buttons.push_back(button);
            continue;
        }
        swap(system[top], system[found]);
        for (int at = 0; at < n; at++)
            if (at != top && system[at][button]) system[at] ^= system[top];
        pivots.push_back(button);
    }
    for (int at = pivots.size(); at < n; at++)
        if (system[at][n]) {  // this row says 0 = 1
            cout << -1 << "\n";
            return 0;
        }

    auto presses = [&](int column) {  // the pivot buttons whose rows have a 1 in this column
        Bits x;
        for (size_t at = 0; at < pivots.size(); at++) x[pivots[at]] = system[at][column];
        return x;
    };
    vector<Bits> solutions = {presses(n)};
    for (int button : free_buttons) {
        Bits quiet = presses(button).set(button);
        for (int at = solutions.size() - 1; at >= 0; at--) solutions.push_back(solutions[at] ^ quiet);
    }
    size_t fewest = n;
    for (const Bits& solution : solutions) fewest = min(fewest, solution.count());
    cout << fewest << "\n";
}
