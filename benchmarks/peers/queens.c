/* Count the ways to place n queens: backtracking by rows, with the attacked cells as bit masks. */

static unsigned full;
static long long nodes;

static long long place(unsigned columns, unsigned rising, unsigned falling)
{
    if (columns == full)
        return 1;
    long long ways = 0;
    for (unsigned open = full & ~(columns | rising | falling); open; open &= open - 1) {
        unsigned cell = open & -open;
        nodes++;
        ways += place(columns | cell, (rising | cell) << 1, (falling | cell) >> 1);
    }
    return ways;
}

long long queens(int n)
{
    full = (1u << n) - 1;
    return place(0, 0, 0);
}

long long generated(void)
{
    return nodes;
}
