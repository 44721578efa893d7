#include "image/list.h"

#include "base/memory.h"

enum { MAX_ITEMS = 1 << 25 };

bool list_grow(List *list, size_t item_size) {
    Error error;
    int capacity = list->capacity ? 2 * list->capacity : 16;
    void *items =
        list->failed || capacity > MAX_ITEMS ? NULL : memory_resize(list->items, capacity, item_size, &error);
    list->failed = !items;
    if (!items) return false;
    list->items = items;
    list->capacity = capacity;
    return true;
}

bool list_check(const List *list, Error *error) {
    if (!list->failed) return true;
    if (list->capacity == MAX_ITEMS) return error_set(error, "a shape may have at most %d pieces", MAX_ITEMS);
    error_set(error, "drawing needs more memory than --memory allows");
    error->kind = ERROR_MEMORY;
    return false;
}
