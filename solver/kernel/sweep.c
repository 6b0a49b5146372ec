/* The sweep, which scores a board of up to 64 cells.
 *
 * A depth-first search spends most of its time on mispredicted branches, and on waiting for one
 * node before it can ask for the next. This one keeps a stack of live paths, takes a block of them
 * off the top, and moves each on by one cell. No step depends on the one before, and none branches:
 * it always writes its results, and keeps them only by adding 1 rather than 0 to a count.
 */
#include <string.h>

#include "sweep.h"

enum { GROUP = 8, GROUPS = SYMBOLS / GROUP };

typedef struct {
    Cells used;
    Cells onward; /* Where it has yet to go: free neighbours that some word goes on with. */
    uint32_t symbols, first_child, code;
} Path;

typedef struct {
    Cells used;
    uint32_t cell, node, code;
} Step;

typedef struct {
    Cells neighbours[MAX_SET_CELLS];
    uint32_t earlier_symbols[MAX_SET_CELLS]; /* Those before the tile's first. */
    Cells long_tiles;
    Cells holding[GROUPS][1 << GROUP]; /* The cells whose tiles start with any of 8 symbols. */
} Layout;

INLINE void lay_out(Layout *layout, const Board *board) {
    Cells starting_with[SYMBOLS] = {0};
    Shape shape = shape_of(board->rows, board->cols, board->ways);
    layout->long_tiles = 0;
    for (int cell = 0; cell < board->rows * board->cols; cell++) {
        Cells self = (Cells)1 << cell;
        const char *tile = board->tiles[cell];
        if (!*tile) continue;
        layout->neighbours[cell] = beside(&shape, self);
        starting_with[*tile & SYMBOL_MASK] |= self;
        layout->earlier_symbols[cell] = bit_of(*tile) - 1;
        if (tile[1]) layout->long_tiles |= self;
    }
    for (int group = 0; group < GROUPS; group++) {
        Cells *table = layout->holding[group];
        table[0] = 0;
#pragma GCC unroll 8
        for (int bit = 0; bit < GROUP; bit++)
            for (int lower = 0; lower < 1 << bit; lower++)
                table[(1 << bit) + lower] = table[lower] | starting_with[group * GROUP + bit];
    }
}

INLINE Cells holding(const Layout *layout, uint32_t symbols) {
    return layout->holding[0][symbols & 0xFF] | layout->holding[1][symbols >> 8 & 0xFF] |
           layout->holding[2][symbols >> 16 & 0xFF] | layout->holding[3][symbols >> 24];
}

INLINE bool sweep_board(const Node *nodes, const Board *board, Tally *tally) {
    Layout layout;
    lay_out(&layout, board);
    Path paths[MAX_PATHS + BLOCK + 1];
    Step steps[BLOCK];
    size_t live = 0, found = 0, taken = 0;

    Node root = nodes[ROOT];
    for (Cells starts = holding(&layout, root.symbols); starts; starts &= starts - 1)
        paths[live++] = (Path){0, starts & (0 - starts), root.symbols, root.link >> 1, 0};

    while (live) {
        size_t count = live < BLOCK ? live : BLOCK;
        if (live > MAX_PATHS || (taken += count) > MAX_STEPS) return false;
        const Path *block = &paths[live -= count];

        /* Each path takes one of its ways on, and stays on the stack if it has others. */
        for (size_t i = 0; i < count; i++) {
            Path path = block[i];
            uint32_t cell = (uint32_t)lowest_bit(path.onward);
            Cells others = path.onward & (path.onward - 1);
            uint32_t child =
                path.first_child + count_bits(path.symbols & layout.earlier_symbols[cell]);
            steps[i] = (Step){path.used | (path.onward ^ others), cell, child, path.code};
            paths[live] = block[i];
            paths[live].onward = others;
            live += others != 0;
        }
        /* Each step reads its node, and becomes a path if it has anywhere to go. */
        for (size_t i = 0; i < count; i++) {
            Step step = steps[i];
            const Node *child = &nodes[step.node];
            uint32_t code = step.code + child->rank;
            if (rarely(layout.long_tiles >> step.cell & 1))
                child = follow(nodes, child, board->tiles[step.cell] + 1, &code);
            Node node = *child;
            tally->found[found] = code;
            found += ends_word(&node);

            Cells onward =
                layout.neighbours[step.cell] & ~step.used & holding(&layout, node.symbols);
            paths[live] = (Path){step.used, onward, node.symbols, node.link >> 1, code};
            live += onward != 0;
        }
        if (found > MAX_FOUND || !live) found = add_up(tally, found);
    }
    return true;
}

size_t add_up(Tally *tally, size_t count) {
    uint8_t *last_round = tally->marks->last_round, round = tally->marks->round;
    const uint8_t *points = tally->points;
    uint32_t total = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint32_t code = tally->found[i], if_new = -(uint32_t)(last_round[number_in(code)] < round);
        total += if_new & points[letters_in(code)];
        last_round[number_in(code)] = round;
    }
    tally->total += total;
    return 0;
}

static bool sweep_anywhere(const Node *nodes, const Board *board, Tally *tally) {
    return sweep_board(nodes, board, tally);
}

#ifdef HAS_X86_VECTORS
__attribute__((target("popcnt,bmi,bmi2,avx2"))) static bool
sweep_with_bmi(const Node *nodes, const Board *board, Tally *tally) {
    return sweep_board(nodes, board, tally);
}
#endif

static Sweep *for_small_boards = sweep_anywhere, *for_others = sweep_anywhere;

bool use_instructions(const char *name) {
    Sweep *wide = strcmp(name, "portable") ? NULL : sweep_anywhere, *narrow = sweep_anywhere;
#ifdef HAS_X86_VECTORS
    if (!wide && has_avx2()) {
        if (!strcmp(name, "AVX-512") && has_avx512()) wide = sweep_avx512;
        if (!strcmp(name, "AVX2")) wide = sweep_avx2;
        narrow = sweep_with_bmi;
        prepare_avx2();
    }
#elif defined(HAS_NEON)
    if (!strcmp(name, "NEON")) wide = sweep_neon;
    prepare_neon();
#endif
    if (!wide) return false;
    for_small_boards = wide;
    for_others = narrow;
    return true;
}

int64_t score(const Trie *trie, const Board *board, const uint8_t *points, Marks *marks) {
    if (!++marks->round) {
        memset(marks->last_round, 0, trie->word_count + 1);
        marks->round = 1;
    }
    Tally tally;
    tally.marks = marks;
    tally.points = points;
    tally.total = 0;
    Sweep *sweep = board->rows * board->cols <= MAX_WIDE_CELLS ? for_small_boards : for_others;
    return sweep(trie->nodes, board, &tally) ? tally.total : -1;
}
