// OpenEXR's tables for its lossy compressions are a quarter of the download, so install/web/exr_tables.mjs
// moves them to a file that is fetched on first use. The linker sends each call of exr_read here first.
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include "formats/picture/exr.h"

// Its compressed bytes follow it in the file.
typedef struct {
    Bytef *address;
    uLongf size, packed_size;
} Table;

static bool restore(Table table, FILE *file) {
    Bytef *packed = malloc(table.packed_size);
    bool is_restored = packed && fread(packed, table.packed_size, 1, file) == 1 &&
                       uncompress(table.address, &table.size, packed, table.packed_size) == Z_OK;
    free(packed);
    return is_restored;
}

static bool restore_all(void) {
    FILE *file = fopen(NOISEBOX_SOURCE_FOLDER "/exr-tables.bin", "rb");
    if (!file) return false;
    Table table;
    bool is_sound = true;
    while (is_sound && fread(&table, sizeof table, 1, file) == 1) is_sound = restore(table, file);
    is_sound = is_sound && !ferror(file);
    fclose(file);
    return is_sound;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
Grid *__real_exr_read(Bytes bytes, int channel, Error *error);

Grid *__wrap_exr_read(Bytes bytes, int channel, Error *error) {
    static bool is_ready;
    is_ready = is_ready || restore_all();
    if (is_ready) return __real_exr_read(bytes, channel, error);
    error_set(error, "the part of noisebox that reads OpenEXR could not be downloaded");
    return NULL;
}
// NOLINTEND(bugprone-reserved-identifier)
