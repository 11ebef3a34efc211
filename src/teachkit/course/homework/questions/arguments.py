"""A short argument for each lesson, and its scheme: one mark for each point."""

ARGUMENTS = {
    "1": (
        "In BFS, why does the queue never hold cells from three different layers?",
        [
            "While a cell of layer d leaves, only cells of layer d + 1 join.",
            "They join at the back, so all of layer d leaves before any of layer d + 1.",
            "It holds at the start, with S alone, and each turn keeps it true.",
        ],
    ),
    "2": (
        "With k keys, why does a shortest route stand on no cell more than k + 1 times?",
        [
            "A shortest route repeats no state, or the part between could be cut out.",
            "So each visit to one cell has a different mask.",
            "Keys are never lost, so a route has at most k + 1 masks.",
        ],
    ),
    "2b": (
        "A calculator starts at 1. One button doubles, the other subtracts 1, and the goal is 15. "
        "To make the search small, a student leaves out every number above 15. What goes wrong, "
        "and why was that safe with buttons that add 2 and double?",
        [
            "The goal can be reached, through a number above it: 1, 2, 4, 8, 16, 15.",
            "15 is odd, so it can only come from 16. The student's search reports no way.",
            "In the lesson no button lowers the number, so no state above the goal leads to it.",
        ],
    ),
    "3": (
        "Give a small graph with one negative length on which Dijkstra's algorithm, stopping "
        "when the goal is popped, is wrong. Which step of the proof fails?",
        [
            "A graph that works, such as one-way edges A to C of 2, A to B of 3, and B to C of -2.",
            "The cost that is reported, and the true one.",
            "The step that fails: the rest of a path can now bring its cost down.",
        ],
    ),
    "3b": (
        "A heap holds n different numbers. Where can the second smallest be, and where the "
        "largest? Why?",
        [
            "The second smallest is a child of the root, since its parent must be smaller.",
            "The largest has no children, since a child would be larger.",
            "So it may be anywhere in the second half of the list: the rule says no more.",
        ],
    ),
    "4": (
        "Each of two rules gives a bound: a number that is never more than the steps that the "
        "robots still need. Is the larger of the two numbers always a bound too? Is their sum?",
        [
            "The larger is safe: each is at most the true cost, so the larger is too.",
            "The sum need not be: both may count the same steps.",
            "An example, such as one key 3 steps away and both bounds 3.",
        ],
    ),
    "4b": (
        "Two bounds are both consistent. Why is the larger of the two, taken at each state, "
        "consistent too? Is twice a consistent bound always consistent?",
        [
            "Before an edge, the larger is one of the two, so it is at most the length plus that "
            "same bound after the edge.",
            "That bound after the edge is at most the larger of the two there.",
            "Twice need not be: on an edge of length 1, a drop of 1 becomes a drop of 2.",
        ],
    ),
    "5": (
        "Why does a shortest solution of a board never press a button twice, even with other "
        "presses in between?",
        [
            "A light's end state depends only on whether it is changed an odd number of times.",
            "So order does not matter, and the two presses may be put side by side.",
            "They cancel, and leaving both out gives a shorter solution.",
        ],
    ),
    "6": (
        "A game has as many buttons as lights, and some of its buttons cancel. Why must some "
        "board be impossible?",
        [
            "Buttons that cancel give a free column, so the rank is below N.",
            "The solvable boards number 2 to the rank.",
            "That is fewer than the 2 to the N boards that there are.",
        ],
    ),
    "7": (
        "Two boards of one game are both impossible. Can their sum be solvable? Answer for 5×5, "
        "with reasons.",
        [
            "A board is solvable exactly when both counts of a basis of parity patterns are even.",
            "The counts of a sum are the sums of the counts, mod 2.",
            "So it is solvable exactly when the two boards fail the same tests: sometimes, not "
            "always.",
        ],
    ),
    "8": (
        "Why can the nullity of a rectangle under the plus rule never exceed its shorter side?",
        [
            "A quiet pattern is a solution of the dark board, so its first row forces all the "
            "rest.",
            "So there are at most 2 to the width quiet patterns, and the nullity is at most the "
            "width.",
            "Turning the board on its side gives the same for the height.",
        ],
    ),
    "9": (
        "With three states on 2×2 under the plus rule, why can all on never be cleared?",
        [
            "Each press adds 1 to exactly three lights.",
            "So the total of the lights, mod 3, never changes.",
            "It starts at 4, which is 1 mod 3, and the target's is 0.",
        ],
    ),
    "10": (
        "Why does a tour that presses k different buttons cost at least 2k - 1? When does it "
        "cost exactly that?",
        [
            "The presses cost k.",
            "There is at least one step between two different buttons, which makes k - 1.",
            "Exactly when it starts on a button, and each is next to the one before.",
        ],
    ),
    "11": (
        "A robot may not step the same way three times running. What state would you search, "
        "and why is the cell alone too small?",
        [
            "The cell, the last direction, and whether it has been used once or twice running.",
            "Two arrivals at one cell that have different moves open to them.",
            "A count: at most 8 states a cell, and one for the start.",
        ],
    ),
}
