"""What `searchkit demo` shows: a heading and a command line for each founding puzzle."""

FOUNDING = {
    "A maze, by backtracking": "solve maze --strategy backtracking",
    "Every magic square of order 3": "solve magic-square --all",
    "Gomoku: Black to play and win": 'solve gomoku "h8 g8 i8 i9 j8 h7 k9 i7 k10 j6 k8 l8"',
    "The hardest 8-puzzle, by A*": "solve sliding-puzzle --strategy astar",
}
