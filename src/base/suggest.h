// Finds the name that the user probably meant.
#pragma once

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *best; // NULL while nothing offered is close enough
    int distance;
} Suggestion;

Suggestion suggestion_for(const char *typed);
// `name` must outlive the suggestion. The order of offers does not matter.
void suggestion_offer(Suggestion *suggestion, const char *name);

// Writes "; did you mean 'x'?" or, with nothing close, "; the choices are a, b and c". `names` ends with
// NULL.
const char *suggest_from(const char *typed, const char *const *names, char *text, size_t size);
