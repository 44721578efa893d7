// A growing array whose appends need no checks: after one fails the rest do nothing, and list_check says so.
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct {
    void *items; // the owner passes it to memory_free
    int count, capacity;
    bool failed;
} List;

bool list_grow(List *list, size_t item_size);
bool list_check(const List *list, Error *error);

static inline void list_reset(List *list) {
    list->count = 0;
    list->failed = false;
}

#define LIST_APPEND(list, Type, ...)                                                                         \
    do {                                                                                                     \
        if ((list)->count < (list)->capacity || list_grow(list, sizeof(Type)))                               \
            ((Type *)(list)->items)[(list)->count++] = __VA_ARGS__;                                          \
    } while (0)
