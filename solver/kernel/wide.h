/* The sweep of sweep.c, on a vector of paths, for boards of up to 32 cells. Read that first.
 *
 * A file for each kind of processor defines these, includes this one, and calls `sweep_wide`:
 *
 *   WIDE                       what to write before a function
 *   Lanes, LANES               a vector of uint32_t, and its length
 *   pick(table, index)         for each lane, one of 1 << GROUP entries, by its lowest bits
 *   pick_byte(table, index)    for each lane, one of 32 bytes
 *   left, right(bits, by)      shifts that give 0 for a distance of 32
 *   count_each(bits)           how many bits each lane has set
 *   cell_of(bit)               which one is set, or anything below 32 if none is
 *   lanes_set(bits)            a bit for each lane that is not 0
 *   Order, order_for(set)      what `pack` needs to know of such a set of lanes
 *   pack(lanes, order)         those lanes, moved to the front
 *   read_nodes(nodes, indexes, &symbols, &link, &rank)
 */
enum { GROUPS = (SYMBOLS + GROUP - 1) / GROUP, ROOM = MAX_PATHS + BLOCK + SPARE };
/* Most alphabets have no more symbols than this. Skipping the others saves 3% with AVX2. */
enum { USUAL_SYMBOLS = 27 };

typedef struct {
    Lanes used, onward, symbols, first_child, code;
} Paths;

typedef struct {
    uint32_t used[ROOM], onward[ROOM], symbols[ROOM], first_child[ROOM], code[ROOM];
} Stack;

typedef struct {
    uint32_t used[BLOCK], self[BLOCK], node[BLOCK], code[BLOCK];
    uint32_t near[BLOCK], symbols[BLOCK], link[BLOCK];
} Steps;

typedef struct {
    uint32_t holding[GROUPS]
                    [1 << GROUP]; /* The cells whose tiles start with any of a few symbols. */
    uint8_t later_symbols[MAX_WIDE_CELLS]; /* How many, counting the tile's first. */
    uint32_t long_tiles, not_first_col, not_last_col, diagonals, cols;
    bool has_unusual_symbols;
} Layout;

static const uint32_t COUNTING[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

WIDE Lanes load(const uint32_t *from) { return *(const Lanes *)from; }

WIDE void store(uint32_t *to, Lanes lanes) { *(Lanes *)to = lanes; }

WIDE Lanes each(uint32_t value) { return (Lanes){0} + value; }

WIDE void lay_out(Layout *layout, const Board *board) {
    uint32_t starting_with[GROUP * GROUPS] = {0}, long_tiles = 0;
    for (int cell = 0; cell < board->rows * board->cols; cell++) {
        const char *tile = board->tiles[cell];
        if (!*tile) continue;
        starting_with[*tile & SYMBOL_MASK] |= 1u << cell;
        layout->later_symbols[cell] = SYMBOLS - (*tile & SYMBOL_MASK);
        long_tiles |= (uint32_t)(tile[1] != 0) << cell;
    }
    for (int symbol = USUAL_SYMBOLS; symbol < SYMBOLS; symbol++)
        layout->has_unusual_symbols |= starting_with[symbol] != 0;
    Shape shape = shape_of(board->rows, board->cols, board->ways);
    layout->long_tiles = long_tiles;
    layout->not_first_col = (uint32_t)shape.not_first_col;
    layout->not_last_col = (uint32_t)shape.not_last_col;
    layout->diagonals = (uint32_t)shape.diagonals;
    layout->cols = (uint32_t)board->cols;

    for (int group = 0; group < GROUPS; group++) {
        for (int set = 0; set < 1 << GROUP; set += LANES) {
            Lanes cells = {0};
            for (int bit = 0; bit < GROUP; bit++)
                cells |= -(load(COUNTING + set) >> bit & 1) & starting_with[group * GROUP + bit];
            store(layout->holding[group] + set, cells);
        }
    }
}

WIDE Lanes holding(const Layout *layout, Lanes symbols) {
    Lanes cells = {0};
#pragma GCC unroll 11
    for (int group = 0; group < GROUPS; group++)
        if (GROUP * group < USUAL_SYMBOLS || rarely(layout->has_unusual_symbols))
            cells |= pick(layout->holding[group], symbols >> GROUP * group);
    return cells;
}

WIDE Lanes neighbours(const Layout *layout, Lanes self) {
    Lanes across = (self & layout->not_first_col) >> 1 | (self & layout->not_last_col) << 1;
    Lanes span = self | (across & layout->diagonals);
    return across | left(span, each(layout->cols)) | right(span, each(layout->cols));
}

WIDE Paths paths_at(const Stack *stack, size_t at) {
    return (Paths){load(stack->used + at), load(stack->onward + at), load(stack->symbols + at),
                   load(stack->first_child + at), load(stack->code + at)};
}

/* Push those that have somewhere to go. Returns the stack's new height. */
WIDE size_t push(Stack *stack, size_t at, Paths paths) {
    unsigned live = lanes_set(paths.onward);
    Order order = order_for(live);
    store(stack->used + at, pack(paths.used, order));
    store(stack->onward + at, pack(paths.onward, order));
    store(stack->symbols + at, pack(paths.symbols, order));
    store(stack->first_child + at, pack(paths.first_child, order));
    store(stack->code + at, pack(paths.code, order));
    return at + (size_t)__builtin_popcount(live);
}

/* Few steps land on a tile such as Qu, so those go the rest of the way one at a time. */
WIDE void finish_tiles(const Node *nodes, const Board *board, uint32_t long_tiles, Steps *steps,
                       size_t count) {
    for (size_t at = 0; at < count; at += LANES) {
        unsigned lanes = lanes_set(load(steps->self + at) & long_tiles);
        for (; rarely(lanes); lanes &= lanes - 1) {
            size_t step = at + (size_t)lowest_bit(lanes);
            const char *tile = board->tiles[lowest_bit(steps->self[step])];
            const Node *first = &nodes[steps->node[step]];
            uint32_t code = steps->code[step] + first->rank;
            const Node *last = follow(nodes, first, tile + 1, &code);
            steps->node[step] = (uint32_t)(last - nodes);
            steps->code[step] = code - last->rank;
        }
    }
}

WIDE bool sweep_wide(const Node *nodes, const Board *board, Tally *tally) {
    Layout layout = {0};
    lay_out(&layout, board);
    Stack stack;
    _Alignas(64) Steps steps;
    size_t live = 0, found = 0, taken = 0;

    Paths start = {.symbols = each(nodes[ROOT].symbols),
                   .first_child = each(nodes[ROOT].link >> 1)};
    for (int cell = 0; cell < board->rows * board->cols; cell += LANES) {
        start.onward =
            holding(&layout, start.symbols) & left(each(1), load(COUNTING) + (uint32_t)cell);
        live = push(&stack, live, start);
    }

    /* In three short loops, and not one long one, the processor overlaps many more vectors. */
    while (live) {
        size_t count = live < BLOCK ? live : BLOCK, block = live - count;
        if (live > MAX_PATHS || (taken += count) > MAX_STEPS) return false;
        /* Lanes past the end of the block go to DEAD_END. */
        store(stack.onward + live, each(0));
        store(stack.symbols + live, each(0));
        store(stack.first_child + live, each(DEAD_END));
        live = block;

        for (size_t at = 0; at < count; at += LANES) {
            Paths paths = paths_at(&stack, block + at);
            Lanes self = paths.onward & -paths.onward;
            paths.onward ^= self;
            live = push(&stack, live, paths);

            Lanes earlier = left(paths.symbols, pick_byte(layout.later_symbols, cell_of(self)));
            store(steps.node + at, paths.first_child + count_each(earlier));
            store(steps.code + at, paths.code);
            store(steps.used + at, paths.used | self);
            store(steps.self + at, self);
        }
        if (layout.long_tiles) finish_tiles(nodes, board, layout.long_tiles, &steps, count);
        /* This loop waits for memory, so finding the neighbours here is nearly free. */
        for (size_t at = 0; at < count; at += LANES) {
            Lanes symbols, link, rank, near = neighbours(&layout, load(steps.self + at));
            read_nodes(nodes, steps.node + at, &symbols, &link, &rank);
            store(steps.near + at, near & ~load(steps.used + at));
            store(steps.symbols + at, symbols);
            store(steps.link + at, link);
            store(steps.code + at, load(steps.code + at) + rank);
        }
        for (size_t at = 0; at < count; at += LANES) {
            Lanes symbols = load(steps.symbols + at), link = load(steps.link + at);
            Lanes code = load(steps.code + at);
            unsigned words = lanes_set(link & 1);
            store(tally->found + found, pack(code, order_for(words)));
            found += (size_t)__builtin_popcount(words);

            Lanes onward = load(steps.near + at) & holding(&layout, symbols);
            live = push(&stack, live,
                        (Paths){load(steps.used + at), onward, symbols, link >> 1, code});
        }
        if (found > MAX_FOUND || !live) found = add_up(tally, found);
    }
    return true;
}
