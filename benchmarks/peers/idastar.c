/* IDA* on the 15-puzzle, with tile 0 the blank and tile t at home in cell t. The board changes in
   place, the Manhattan distance is updated from a table, and the move back is never made. */

#include <limits.h>
#include <stdlib.h>

static int board[16], distance[16][16], neighbours[16][5], bound, least_cut;
static long long nodes;

static int search(int blank, int previous, int spent, int rest)
{
    if (rest == 0)
        return 1;
    for (const int *next = neighbours[blank]; *next >= 0; next++) {
        int cell = *next;
        if (cell == previous)
            continue;
        nodes++;
        int tile = board[cell];
        int left = rest - distance[tile][cell] + distance[tile][blank];
        int outlook = spent + 1 + left;
        if (outlook > bound) {
            if (outlook < least_cut)
                least_cut = outlook;
            continue;
        }
        board[blank] = tile;
        if (search(cell, blank, spent + 1, left))
            return 1;
        board[cell] = tile;
    }
    return 0;
}

long long idastar(const unsigned char *tiles)
{
    int blank = 0, rest = 0;
    for (int cell = 0; cell < 16; cell++) {
        int *next = neighbours[cell];
        if (cell >= 4) *next++ = cell - 4;
        if (cell % 4 > 0) *next++ = cell - 1;
        if (cell % 4 < 3) *next++ = cell + 1;
        if (cell < 12) *next++ = cell + 4;
        *next = -1;
        for (int tile = 1; tile < 16; tile++)
            distance[tile][cell] = abs(tile / 4 - cell / 4) + abs(tile % 4 - cell % 4);
        board[cell] = tiles[cell];
        rest += distance[tiles[cell]][cell];
        if (tiles[cell] == 0)
            blank = cell;
    }
    for (bound = rest;; bound = least_cut) {
        least_cut = INT_MAX;
        if (search(blank, -1, 0, rest))
            return bound;
    }
}

long long generated(void)
{
    return nodes;
}
