/* The trie as a Python class. */
#include "binding.h"

enum { MAX_CELLS = 1 << 26 }; /* With its border, a board's places still fit an int. */

typedef struct {
    PyObject_HEAD
    Trie trie;
    PyObject *spellings;     /* A dict from tiles to their symbols, which only ever grows. */
    const char *letters[26]; /* The symbols of a to z. */
    Marks *marks;            /* For sweeps that keep the GIL. */
} TrieObject;

static Marks *new_marks(const Trie *trie) {
    return calloc(sizeof(Marks) + trie->word_count + 1, 1);
}

/* They last as long as the trie. A tile that no word could use has none, and is not remembered. */
static const char *symbols_of(TrieObject *self, PyObject *tile) {
    PyObject *symbols = PyDict_GetItemWithError(self->spellings, tile);
    if (symbols) return PyBytes_AsString(symbols);
    if (PyErr_Occurred() || !(symbols = PyObject_GetItem(self->spellings, tile))) return NULL;
    Py_ssize_t size = PyBytes_Size(symbols);
    PyObject *kept = size > 0 ? PyDict_SetDefault(self->spellings, tile, symbols) : NULL;
    Py_DECREF(symbols);
    return kept ? PyBytes_AsString(kept) : size ? NULL : "";
}

static bool spell_letters(TrieObject *self) {
    for (int letter = 0; letter < 26; letter++) {
        PyObject *tile = PyUnicode_FromOrdinal('a' + letter);
        self->letters[letter] = tile ? symbols_of(self, tile) : NULL;
        Py_XDECREF(tile);
        if (!self->letters[letter]) return false;
    }
    return true;
}

static PyObject *trie_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    const char *words;
    Py_ssize_t size;
    PyObject *spellings;
    if (!PyArg_ParseTuple(args, "y#O!", &words, &size, &PyDict_Type, &spellings)) return NULL;
    if (size && (words[0] == '\n' || words[size - 1] != '\n'))
        return fail(PyExc_ValueError, "each line must hold a word, and end with a newline");
    TrieObject *self = (TrieObject *)type->tp_alloc(type, 0);
    if (!self) return NULL;
    self->spellings = Py_NewRef(spellings);
    Status status;
    Py_BEGIN_ALLOW_THREADS
    status = pack_trie(&self->trie, words, (size_t)size);
    Py_END_ALLOW_THREADS
    if (status == TOO_LONG) fail(PyExc_ValueError, "a word is too long");
    else if (status == TOO_MANY_WORDS) fail(PyExc_ValueError, "there are over 33 million words");
    else if (status != DONE || !(self->marks = new_marks(&self->trie))) PyErr_NoMemory();
    else if (spell_letters(self)) return (PyObject *)self;
    Py_DECREF(self);
    return NULL;
}

static void trie_dealloc(TrieObject *self) {
    free(self->trie.nodes);
    free(self->marks);
    Py_XDECREF(self->spellings);
    Py_TYPE(self)->tp_free(self);
}

static bool spell_tiles(TrieObject *self, PyObject *tiles, Board *board) {
    for (Py_ssize_t cell = 0; cell < PyTuple_GET_SIZE(tiles); cell++) {
        PyObject *tile = PyTuple_GET_ITEM(tiles, cell);
        bool is_single = PyUnicode_Check(tile) && PyUnicode_GET_LENGTH(tile) == 1;
        Py_UCS4 letter = is_single ? PyUnicode_READ_CHAR(tile, 0) - 'a' : 26;
        if (!(board->tiles[cell] = letter < 26 ? self->letters[letter] : symbols_of(self, tile)))
            return false;
    }
    return true;
}

static bool set_shape(Board *board, PyObject *tiles, Py_ssize_t cols, long ways) {
    Py_ssize_t cells = PyTuple_GET_SIZE(tiles);
    if (cols < 1 || cols > cells || cells % cols || cells > MAX_CELLS)
        return fail(PyExc_ValueError, "the tiles do not make a rectangle of a usable size");
    *board = (Board){NULL, (int)(cells / cols), (int)cols, ways == 8 ? 8 : 4};
    return true;
}

static PyObject *word_on(PyObject *tiles, const uint32_t *cells, uint32_t count) {
    Py_UCS4 letters[MAX_LETTERS];
    Py_ssize_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        PyObject *tile = PyTuple_GET_ITEM(tiles, cells[i]);
        if (!PyUnicode_Check(tile) || PyUnicode_GET_LENGTH(tile) > MAX_LETTERS - length)
            return fail(PyExc_ValueError, "a tile does not match its spelling");
        for (Py_ssize_t at = 0; at < PyUnicode_GET_LENGTH(tile); at++)
            letters[length++] = PyUnicode_READ_CHAR(tile, at);
    }
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, letters, length);
}

static PyObject *path_on(PyObject *places, const uint32_t *cells, uint32_t count) {
    PyObject *path = PyTuple_New(count);
    if (!path) return NULL;
    for (uint32_t i = 0; i < count; i++)
        PyTuple_SET_ITEM(path, i, Py_NewRef(PyTuple_GET_ITEM(places, cells[i])));
    PyObject_GC_UnTrack(path); /* It holds only numbers, so it is in no cycle. */
    return path;
}

static PyObject *as_dict(const Finds *finds, PyObject *tiles, PyObject *places) {
    PyObject *paths = PyDict_New();
    for (size_t at = 0; paths && at < finds->size; at += 1 + finds->items[at]) {
        PyObject *word = word_on(tiles, &finds->items[at + 1], finds->items[at]);
        PyObject *path = word ? path_on(places, &finds->items[at + 1], finds->items[at]) : NULL;
        if (!path || PyDict_SetItem(paths, word, path) < 0) Py_CLEAR(paths);
        Py_XDECREF(word);
        Py_XDECREF(path);
    }
    return paths;
}

static PyObject *trie_search(TrieObject *self, PyObject *args) {
    PyObject *tiles, *places, *result = NULL;
    Py_ssize_t cols;
    long ways;
    long long in_all, at_once, per_cell;
    Board board;
    if (!PyArg_ParseTuple(args, "O!nlO!(LLL)", &PyTuple_Type, &tiles, &cols, &ways, &PyTuple_Type,
                          &places, &in_all, &at_once, &per_cell) ||
        !set_shape(&board, tiles, cols, ways))
        return NULL;
    if (PyTuple_GET_SIZE(places) != PyTuple_GET_SIZE(tiles))
        return fail(PyExc_ValueError, "there must be a place for each tile");
    if (!(board.tiles = PyMem_New(const char *, PyTuple_GET_SIZE(tiles)))) return PyErr_NoMemory();

    if (spell_tiles(self, tiles, &board)) {
        Finds finds = {0};
        Status status;
        Py_BEGIN_ALLOW_THREADS
        status = walk(&self->trie, &board, (Limits){in_all, at_once, per_cell}, &finds);
        Py_END_ALLOW_THREADS
        if (status == DONE)
            result = Py_BuildValue("NL", as_dict(&finds, tiles, places), (long long)finds.steps);
        else result = status == TOO_MANY_STEPS ? Py_NewRef(Py_None) : PyErr_NoMemory();
        free(finds.items);
    }
    PyMem_Free(board.tiles);
    return result;
}

static bool are_points(PyObject *points) {
    return PyBytes_Check(points) && PyBytes_GET_SIZE(points) > MAX_LETTERS;
}

static PyObject *score_or_none(int64_t total) {
    return total < 0 ? Py_NewRef(Py_None) : PyLong_FromLongLong(total);
}

/* The whole call takes microseconds, so it reads its arguments itself. */
static PyObject *trie_quick_tally(TrieObject *self, PyObject *const *args, Py_ssize_t given) {
    if (given != 4 || !PyTuple_Check(args[0]) || !PyLong_Check(args[1]) || !PyLong_Check(args[2]) ||
        !are_points(args[3]))
        return fail(PyExc_TypeError, "expected tiles, columns, ways, and points for every length");
    Board board;
    const char *tiles[MAX_SET_CELLS];
    if (!set_shape(&board, args[0], PyLong_AsSsize_t(args[1]), PyLong_AsLong(args[2]))) return NULL;
    if (board.rows * board.cols > MAX_SET_CELLS) Py_RETURN_NONE;
    board.tiles = tiles;
    if (!spell_tiles(self, args[0], &board)) return NULL;
    return score_or_none(
        score(&self->trie, &board, (uint8_t *)PyBytes_AS_STRING(args[3]), self->marks));
}

static int64_t score_text(const TrieObject *self, PyObject *text, int ways, const uint8_t *points,
                          Marks *marks) {
    Typed typed;
    if (!read_text(&typed, text)) return -1;
    const char *tiles[MAX_SET_CELLS];
    char pairs[MAX_SET_CELLS][2 * SYMBOLS_IN_A_LETTER + 1];
    for (int cell = 0; cell < typed.rows * typed.cols; cell++) {
        const char *first = tiles[cell] = self->letters[typed.tiles[cell][0] - 'a'];
        if (!typed.tiles[cell][1]) continue;
        const char *second = self->letters[typed.tiles[cell][1] - 'a'];
        bool is_spelled = *first && *second && strlen(first) + strlen(second) < sizeof *pairs;
        tiles[cell] = is_spelled ? strcat(strcpy(pairs[cell], first), second) : "";
    }
    return score(&self->trie, &(Board){tiles, typed.rows, typed.cols, ways}, points, marks);
}

static PyObject *trie_quick_tally_of_text(TrieObject *self, PyObject *const *args,
                                          Py_ssize_t given) {
    if (given != 2 || !are_points(args[1]))
        return fail(PyExc_TypeError, "expected a text, and points for every length");
    return score_or_none(
        score_text(self, args[0], 8, (uint8_t *)PyBytes_AS_STRING(args[1]), self->marks));
}

static PyObject *trie_quick_tallies(TrieObject *self, PyObject *args) {
    PyObject *texts, *points;
    int ways;
    if (!PyArg_ParseTuple(args, "O!iO", &PyTuple_Type, &texts, &ways, &points)) return NULL;
    if (!are_points(points)) return fail(PyExc_TypeError, "expected points for every length");
    Py_ssize_t count = PyTuple_GET_SIZE(texts);
    int64_t *totals = PyMem_New(int64_t, count);
    Marks *marks = new_marks(&self->trie);
    PyObject *scores = totals && marks ? PyList_New(count) : PyErr_NoMemory();
    if (scores) {
        Py_BEGIN_ALLOW_THREADS
        for (Py_ssize_t i = 0; i < count; i++)
            totals[i] = score_text(self, PyTuple_GET_ITEM(texts, i), ways,
                                   (uint8_t *)PyBytes_AS_STRING(points), marks);
        Py_END_ALLOW_THREADS
    }
    for (Py_ssize_t i = 0; scores && i < count; i++) {
        PyObject *total = score_or_none(totals[i]);
        PyList_SET_ITEM(scores, i, total);
        if (!total) Py_CLEAR(scores);
    }
    PyMem_Free(totals);
    free(marks);
    return scores;
}

static PyObject *trie_look_up(TrieObject *self, PyObject *spelled) {
    const char *symbols = PyBytes_AsString(spelled);
    if (!symbols) return NULL;
    uint32_t code = 0;
    const Node *nodes = self->trie.nodes, *node = follow(nodes, &nodes[ROOT], symbols, &code);
    if (!node->symbols && !ends_word(node)) Py_RETURN_NONE;
    return PyBool_FromLong(ends_word(node));
}

static PyObject *trie_sizeof(TrieObject *self, PyObject *Py_UNUSED(nothing)) {
    return PyLong_FromSize_t(sizeof *self + self->trie.node_count * sizeof(Node) +
                             self->trie.word_count);
}

static PyMethodDef trie_methods[] = {
    {"search", (PyCFunction)trie_search, METH_VARARGS, NULL},
    {"quick_tally", (PyCFunction)(void (*)(void))trie_quick_tally, METH_FASTCALL, NULL},
    {"quick_tally_of_text", (PyCFunction)(void (*)(void))trie_quick_tally_of_text, METH_FASTCALL,
     NULL},
    {"quick_tallies", (PyCFunction)trie_quick_tallies, METH_VARARGS, NULL},
    {"look_up", (PyCFunction)trie_look_up, METH_O, NULL},
    {"__sizeof__", (PyCFunction)trie_sizeof, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

PyTypeObject TrieType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "solver.kernel._kernel.Trie",
    .tp_basicsize = sizeof(TrieObject),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = trie_new,
    .tp_dealloc = (destructor)trie_dealloc,
    .tp_methods = trie_methods,
};
