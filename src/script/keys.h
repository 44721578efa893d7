// The repeatable order of a table's keys.
#pragma once

#include <lua.h>

typedef enum { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_OTHER } Rank;

typedef struct {
    Rank rank;
    double number;
    lua_Integer whole; // tells apart what `number` cannot: large integers, booleans, ages
    const char *text;  // a string's bytes, or another object's address
    size_t length;
    lua_Integer position; // in the unsorted list
} Key;

// It is good for as long as the value lives.
Key key_at(lua_State *L, int index);
// Compares two Keys, as qsort wants.
int keys_compare(const void *first, const void *second);
// Pushes the keys of the table at index 1 as a sorted list.
void keys_push_sorted(lua_State *L);
