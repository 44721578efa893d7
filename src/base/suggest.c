#include "base/suggest.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "base/limits.h"

enum { LONGEST_NAME = 48 };

static int least(int a, int b) { return a < b ? a : b; }

// Edit distance that ignores case and counts swapped neighbours as one edit.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] = least(cost[i - 1][j - 1] + differs, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

Suggestion suggestion_for(const char *typed) { return (Suggestion){typed, NULL, INT_MAX}; }

void suggestion_offer(Suggestion *suggestion, const char *name) {
    int typed_length = (int)ascii_length_up_to(suggestion->typed, LONGEST_NAME + 1);
    int name_length = (int)ascii_length_up_to(name, LONGEST_NAME + 1);
    if (typed_length > LONGEST_NAME || name_length > LONGEST_NAME) return;
    int distance = edit_distance(suggestion->typed, typed_length, name, name_length);
    int allowed = least((typed_length + 1) / 3, 3);
    int shorter = least(typed_length, name_length);
    if (shorter >= 4 && strncmp(suggestion->typed, name, shorter) == 0) distance = least(distance, allowed);
    if (distance > allowed || distance > suggestion->distance) return;
    if (suggestion->best && distance == suggestion->distance && strcmp(name, suggestion->best) > 0) return;
    suggestion->best = name;
    suggestion->distance = distance;
}

// What p5.js, the web's canvas and other noise libraries call our options, with a space on both sides of
// each.
static const struct {
    const char *ours, *theirs;
} SYNONYMS[] = {
    {"width", " strokeWeight stroke_weight strokeWidth stroke_width lineWidth line_width weight thickness "},
    {"fill", " fillStyle fillColor fill_color noStroke "},
    {"stroke", " strokeStyle strokeColor stroke_color outline noFill "},
    {"color", " background "},
    {"opacity", " alpha globalAlpha "},
    {"cap", " strokeCap lineCap "},
    {"join", " strokeJoin lineJoin "},
    {"blend", " blendMode "},
    {"size", " textSize fontSize font_size createCanvas width height "},
    {"align", " textAlign "},
    {"font", " textFont "},
    {"seed", " noiseSeed randomSeed "},
    {"octaves", " noiseDetail detail lod "},
    {"persistence", " falloff gain "},
    {"frequency", " noiseScale scale "},
    {"build", " setup "},
    {"input", " mousePressed mouseClicked mouseDragged keyPressed "},
    {"fps", " frameRate "},
};

static void offer_synonym(Suggestion *suggestion, const char *name) {
    char word[LONGEST_NAME];
    snprintf(word, sizeof word, " %s ", suggestion->typed);
    for (int i = 0; i < COUNT_OF(SYNONYMS) && suggestion->distance > 1; i++)
        if (strcmp(SYNONYMS[i].ours, name) == 0 && strstr(SYNONYMS[i].theirs, word))
            *suggestion = (Suggestion){suggestion->typed, name, 0};
}

const char *suggest_from(const char *typed, const char *const *names, char *text, size_t size) {
    Suggestion suggestion = suggestion_for(typed);
    for (int i = 0; names[i]; i++) suggestion_offer(&suggestion, names[i]);
    for (int i = 0; names[i]; i++) offer_synonym(&suggestion, names[i]);
    text[0] = '\0';
    if (suggestion.best) {
        snprintf(text, size, "; did you mean '%s'?", suggestion.best);
        return text;
    }
    for (int i = 0; names[i]; i++) {
        const char *lead = names[i + 1] ? ", " : " and ";
        if (i == 0) lead = names[1] ? "; the choices are " : "; the only choice is ";
        size_t length = strlen(text);
        snprintf(text + length, size - length, "%s%s", lead, names[i]);
    }
    return text;
}
