// One pass counts what the file holds, so that the second can fill arrays that never grow.
#include "formats/obj_read.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/cancel.h"
#include "base/memory.h"
#include "formats/mtl.h"
#include "formats/obj_faces.h"
#include "image/color.h"

static const double FARTHEST = 1e15;

typedef struct {
    Words words;
    ObjFaces faces;
    MtlFinder *find;
    void *context;
    Bytes library;
} Reader;

static bool is_end(Word word) { return word.length == 0 || word.start[0] == '#'; }

static bool count_lines(Words words, ObjCounts *counts, Error *error) {
    do {
        Word key = words_next(&words);
        counts->positions += word_is(key, "v");
        counts->texcoords += word_is(key, "vt");
        counts->normals += word_is(key, "vn");
        while (word_is(key, "f") && !is_end(words_next(&words))) counts->corners++;
        if (!cancel_poll(error)) return false;
    } while (words_next_line(&words));
    return counts->corners > 0 || error_set(error, "it has no faces");
}

// Gives how many it read, or -1.
static int read_numbers(Words *words, int fewest, int most, float *numbers, Error *error) {
    for (int count = 0; count < most; count++) {
        Word word = words_next(words);
        double number;
        if (is_end(word) && count >= fewest) return count;
        if (!word_number(word, &number) || !(fabs(number) <= FARTHEST)) {
            words_refuse(words, word, "a number within 1e15 of zero", error);
            return -1;
        }
        numbers[count] = (float)number;
    }
    return most;
}

static bool read_position(Reader *reader, Error *error) {
    float n[6];
    int count = read_numbers(&reader->words, 3, 6, n, error);
    if (count < 0) return false;
    ObjPosition *position = &reader->faces.positions[reader->faces.counts.positions++];
    *position = (ObjPosition){{n[0], n[1], n[2]}, .color = {1, 1, 1}};
    if (count < 6) return true;
    float top = n[3] > 1 || n[4] > 1 || n[5] > 1 ? 255 : 1; // scanners write levels
    position->color =
        (Vec3){linear_from_srgb(n[3] / top), linear_from_srgb(n[4] / top), linear_from_srgb(n[5] / top)};
    reader->faces.extras |= MESH_COLORS;
    return true;
}

static bool read_texcoord(Reader *reader, Error *error) {
    float n[2] = {0};
    if (read_numbers(&reader->words, 1, 2, n, error) < 0) return false;
    reader->faces.texcoords[reader->faces.counts.texcoords++] = (TexCoord){n[0], 1 - n[1]};
    return true;
}

static bool read_normal(Reader *reader, Error *error) {
    float n[3];
    if (read_numbers(&reader->words, 3, 3, n, error) < 0) return false;
    reader->faces.normals[reader->faces.counts.normals++] = vec3_unit((Vec3){n[0], n[1], n[2]});
    return true;
}

// "v", "v/t", "v//n" or "v/t/n". Negative numbers count back from the last one so far.
static bool read_corner(const Reader *reader, Word word, ObjCorner *corner, Error *error) {
    static const char *const NOUNS[] = {"vertex", "texture coordinate", "normal"};
    const ObjCounts *counts = &reader->faces.counts;
    const long known[] = {(long)counts->positions, (long)counts->texcoords, (long)counts->normals};
    int indices[] = {-1, -1, -1};
    const char *at = word.start, *end = word.start + word.length;
    for (int part = 0; part < 3 && at < end; part++) {
        if (part > 0 && *at++ != '/')
            return words_refuse(&reader->words, word, "a corner such as 1/2/3", error);
        if (part > 0 && (at == end || *at == '/')) continue;
        char *after;
        long number = strtol(at, &after, 10);
        if (after == at || after > end)
            return words_refuse(&reader->words, word, "a corner such as 1/2/3", error);
        if (number == 0 || number > known[part] || number < -known[part])
            return error_set(error, "line %d: there is no %s %ld; %ld come before this line",
                             reader->words.line, NOUNS[part], number, known[part]);
        indices[part] = (int)(number > 0 ? number - 1 : known[part] + number);
        at = after;
    }
    *corner = (ObjCorner){indices[0], indices[1], indices[2]};
    return at == end || words_refuse(&reader->words, word, "a corner such as 1/2/3", error);
}

static bool read_face(Reader *reader, Error *error) {
    ObjCorner corners[POLYGON_MOST_CORNERS];
    int count = 0;
    for (Word word; !is_end(word = words_next(&reader->words)); count++) {
        if (count == POLYGON_MOST_CORNERS)
            return error_set(error, "line %d: a face may have at most %d corners", reader->words.line, count);
        if (!read_corner(reader, word, &corners[count], error)) return false;
    }
    if (count < 3)
        return error_set(error, "line %d: a face needs three corners, not %d", reader->words.line, count);
    obj_faces_add(&reader->faces, corners, count);
    return true;
}

static bool read_library(Reader *reader, Error *error) {
    char name[PATH_MAX];
    Word word = word_trimmed(words_rest(&reader->words));
    if (reader->library.data || word.length == 0 || word.length >= sizeof name) return true;
    snprintf(name, sizeof name, "%.*s", (int)word.length, word.start);
    for (char *slash = name; (slash = strchr(slash, '\\'));) *slash = '/';
    return reader->find(reader->context, name, &reader->library, error);
}

static bool read_line(Reader *reader, Error *error) {
    ObjFaces *faces = &reader->faces;
    Word key = words_next(&reader->words);
    if (word_is(key, "v")) return read_position(reader, error);
    if (word_is(key, "vt")) return read_texcoord(reader, error);
    if (word_is(key, "vn")) return read_normal(reader, error);
    if (word_is(key, "f")) return read_face(reader, error);
    if (word_is(key, "mtllib")) return read_library(reader, error);
    if (word_is(key, "s")) {
        Word group = word_trimmed(words_rest(&reader->words));
        faces->smooth = !word_is(group, "off") && !word_is(group, "0");
    } else if (word_is(key, "usemtl")) {
        faces->color = (Vec3){1, 1, 1};
        if (mtl_color(reader->library, word_trimmed(words_rest(&reader->words)), &faces->color))
            faces->extras |= MESH_COLORS;
    }
    return true;
}

Mesh *obj_read(Bytes bytes, MtlFinder *find, void *context, Error *error) {
    Reader reader = {.find = find, .context = context};
    ObjCounts counts = {0};
    bool going = words_begin(&reader.words, bytes, error) && count_lines(reader.words, &counts, error) &&
                 obj_faces_begin(&reader.faces, counts, error);
    while (going && (going = cancel_poll(error) && read_line(&reader, error)) &&
           words_next_line(&reader.words))
        continue;
    Mesh *mesh = going ? obj_faces_mesh(&reader.faces, error) : NULL;
    obj_faces_release(&reader.faces);
    memory_free(reader.library.data);
    return mesh;
}
