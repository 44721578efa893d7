// The ends are sorted along a Z-shaped curve, so that any run of them is fairly compact. The middle of each
// run is the root of a tree of its two halves, and holds the run's bounds and how many of it are left.
#include "image/line_art/ends.h"

#include <stdlib.h>

#include "base/memory.h"

typedef struct {
    uint64_t key;
    Spot at, low, high;
    int end, left;
    bool is_taken;
} Node;

struct Ends {
    int count;
    int *places; // of each end among the nodes
    Node nodes[];
};

static uint64_t interleave(Spot at) {
    uint64_t key = 0;
    for (int bit = 0; bit < 24; bit++)
        key |= (uint64_t)((at.x >> bit & 1) | (at.y >> bit & 1) << 1) << 2 * bit;
    return key;
}

static int compare_nodes(const void *first, const void *second) {
    const Node *a = first, *b = second;
    return a->key < b->key ? -1 : a->key > b->key ? 1 : a->end - b->end;
}

static int32_t lesser(int32_t a, int32_t b) { return a < b ? a : b; }
static int32_t greater(int32_t a, int32_t b) { return a > b ? a : b; }

static const Node *build(Node *nodes, int count) {
    if (count == 0) return NULL;
    Node *root = nodes + count / 2;
    const Node *halves[] = {build(nodes, count / 2), build(root + 1, (count - 1) / 2)};
    root->low = root->high = root->at, root->left = count;
    for (int i = 0; i < 2 && halves[i]; i++) {
        root->low = (Spot){lesser(root->low.x, halves[i]->low.x), lesser(root->low.y, halves[i]->low.y)};
        root->high =
            (Spot){greater(root->high.x, halves[i]->high.x), greater(root->high.y, halves[i]->high.y)};
    }
    return root;
}

Ends *ends_new(const Route *route, Error *error) {
    int count = 2 * route->strokes.count;
    Ends *ends = memory_alloc(count + 1, sizeof(Node) + sizeof(int), error);
    if (!ends) return NULL;
    ends->count = count, ends->places = (int *)(ends->nodes + count);
    for (int end = 0; end < count; end++)
        ends->nodes[end] = (Node){interleave(route_end(route, end)), route_end(route, end), .end = end};
    qsort(ends->nodes, count, sizeof(Node), compare_nodes);
    for (int place = 0; place < count; place++) ends->places[ends->nodes[place].end] = place;
    build(ends->nodes, count);
    return ends;
}

bool ends_take_stroke(Ends *ends, int stroke) {
    if (ends->nodes[ends->places[2 * stroke]].is_taken) return false;
    for (int end = 2 * stroke; end < 2 * stroke + 2; end++) {
        int place = ends->places[end];
        ends->nodes[place].is_taken = true;
        for (int first = 0, count = ends->count, root = -1; root != place;) {
            root = first + count / 2;
            ends->nodes[root].left--;
            first = place > root ? root + 1 : first;
            count = (count - (place > root)) / 2;
        }
    }
    return true;
}

typedef struct {
    Spot from;
    double squared; // the distance to beat
    int end;
} Search;

static double squared_distance_to_run(const Node *nodes, int count, Spot from) {
    if (count == 0 || nodes[count / 2].left == 0) return 1e300;
    const Node *root = nodes + count / 2;
    return spots_squared_distance(from, (Spot){lesser(greater(from.x, root->low.x), root->high.x),
                                               lesser(greater(from.y, root->low.y), root->high.y)});
}

static void search_run(const Node *nodes, int count, Search *search) {
    const Node *root = nodes + count / 2, *halves[] = {nodes, root + 1};
    double own = spots_squared_distance(search->from, root->at), distances[2];
    if (!root->is_taken && own < search->squared) search->squared = own, search->end = root->end;
    for (int i = 0; i < 2; i++)
        distances[i] = squared_distance_to_run(halves[i], (count - i) / 2, search->from);
    for (int turn = 0, i = distances[1] < distances[0]; turn < 2; turn++, i = !i)
        if (distances[i] < search->squared) search_run(halves[i], (count - i) / 2, search);
}

int ends_take_nearest(Ends *ends, Spot from, double within) {
    Search search = {from, within < 1e100 ? within * within + 0.5 : 1e200, -1};
    search_run(ends->nodes, ends->count, &search);
    if (search.end >= 0) ends_take_stroke(ends, search.end / 2);
    return search.end;
}
