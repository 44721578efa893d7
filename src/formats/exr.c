#include "formats/exr.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tinyexr.h>

#include "base/limits.h"
#include "base/memory.h"
#include "files/write.h"

static const char NOTE_NAME[] = "noisebox";
enum { MOST_CHANNELS = 64, BEST_COMPRESSION = 4096 };

// tinyexr allocates for itself, so its needs are put on the budget by hand.
static bool charge(size_t bytes, Error *error) {
    if (memory_charge(bytes)) return true;
    *error = (Error){ERROR_MEMORY, "out of memory"};
    return false;
}

static int height_channel(const EXRHeader *header) {
    int chosen = 0;
    for (int channel = header->num_channels - 1; channel >= 0; channel--) {
        const char *name = header->channels[channel].name, *dot = strrchr(name, '.');
        if (dot) name = dot + 1;
        if (strcmp(name, "R") == 0 || strcmp(name, "Y") == 0) return channel;
        if (strcmp(name, "A") != 0) chosen = channel;
    }
    return chosen;
}

static void copy_note(const EXRHeader *header, char *note) {
    for (int i = 0; i < header->num_custom_attributes; i++) {
        const EXRAttribute *attribute = &header->custom_attributes[i];
        if (strcmp(attribute->name, NOTE_NAME) == 0 && attribute->size > 0)
            snprintf(note, EXR_NOTE_SIZE, "%.*s", attribute->size, (const char *)attribute->value);
    }
}

static void copy_block(Grid *grid, const void *block, int type, long left, long top, int width, int height) {
    for (int y = 0; y < height && top + y < grid->height; y++)
        for (int x = 0; x < width && left + x < grid->width; x++) {
            size_t at = (size_t)y * width + x;
            grid_row(grid, (int)top + y)[left + x] = type == TINYEXR_PIXELTYPE_UINT
                                                         ? (float)((const unsigned *)block)[at]
                                                         : ((const float *)block)[at];
        }
}

static bool decode(Bytes bytes, EXRHeader *header, Grid *grid, Error *error) {
    for (int channel = 0; channel < header->num_channels; channel++)
        if (header->pixel_types[channel] == TINYEXR_PIXELTYPE_HALF)
            header->requested_pixel_types[channel] = TINYEXR_PIXELTYPE_FLOAT;
    EXRImage image;
    InitEXRImage(&image);
    image.num_channels = header->num_channels; // or tinyexr leaks the channels of a damaged file
    if (LoadEXRImageFromMemory(&image, header, (const unsigned char *)bytes.data, bytes.size, NULL) != 0)
        return error_set(error, "it is damaged or cut short");
    int channel = height_channel(header), type = header->pixel_types[channel];
    for (size_t at = 0; at < grid_count(grid); at++) grid->values[at] = NAN;
    if (image.images) copy_block(grid, image.images[channel], type, 0, 0, image.width, image.height);
    for (const EXRTile *tile = image.tiles; tile && tile < image.tiles + image.num_tiles; tile++)
        if (tile->offset_x >= 0 && tile->offset_y >= 0)
            copy_block(grid, tile->images[channel], type, (long)tile->offset_x * header->tile_size_x,
                       (long)tile->offset_y * header->tile_size_y, header->tile_size_x, header->tile_size_y);
    FreeEXRImage(&image);
    return true;
}

static bool check_header(const EXRHeader *header, double width, double height, size_t bytes, Error *error) {
    if (width < 1 || height < 1 || width > LIMIT_SIDE || height > LIMIT_SIDE)
        return error_set(error, "it is %.0f x %.0f, and a grid's sides must be 1 to %d", width, height,
                         LIMIT_SIDE);
    if (header->num_channels < 1 || header->num_channels > MOST_CHANNELS)
        return error_set(error, "it has %d channels, and 1 to %d can be read", header->num_channels,
                         MOST_CHANNELS);
    bool odd_tiles = header->tiled && (header->tile_size_x < 1 || header->tile_size_x > LIMIT_SIDE ||
                                       header->tile_size_y < 1 || header->tile_size_y > LIMIT_SIDE);
    if (odd_tiles || width * height * header->num_channels / BEST_COMPRESSION > (double)bytes)
        return error_set(error, "it is damaged or cut short");
    return true;
}

static Grid *read_image(Bytes bytes, EXRHeader *header, Error *error) {
    EXRBox2i box = header->data_window;
    double width = (double)box.max_x - box.min_x + 1, height = (double)box.max_y - box.min_y + 1;
    if (!check_header(header, width, height, bytes.size, error)) return NULL;
    Grid *grid = grid_new((int)width, (int)height, error);
    if (!grid) return NULL;
    size_t needed = grid_count(grid) * header->num_channels * sizeof(float);
    if (!charge(needed, error)) return grid_keep_if(false, grid);
    bool decoded = decode(bytes, header, grid, error);
    memory_refund(needed);
    return grid_keep_if(decoded, grid);
}

Grid *exr_read(Bytes bytes, char note[EXR_NOTE_SIZE], Error *error) {
    const unsigned char *data = (const unsigned char *)bytes.data;
    EXRVersion version;
    EXRHeader header;
    InitEXRHeader(&header);
    Grid *grid = NULL;
    note[0] = '\0';
    if (ParseEXRVersionFromMemory(&version, data, bytes.size) != 0)
        error_set(error, "it is not an EXR file");
    else if (version.multipart || version.non_image)
        error_set(error, "it is a deep or multi-part EXR; save one plain image");
    else if (ParseEXRHeaderFromMemory(&header, &version, data, bytes.size, NULL) != 0)
        error_set(error, "it is damaged, or its compression is not ZIP, PIZ or RLE");
    else if ((grid = read_image(bytes, &header, error)))
        copy_note(&header, note);
    FreeEXRHeader(&header);
    return grid;
}

bool exr_save(const Grid *grid, const char *note, const char *path, Error *error) {
    EXRChannelInfo channels[] = {{.name = "B"}, {.name = "G"}, {.name = "R"}};
    int types[] = {TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
    unsigned char *plane = (unsigned char *)grid->values, *planes[] = {plane, plane, plane};
    EXRAttribute attribute = {.type = "string", .value = (unsigned char *)note, .size = (int)strlen(note)};
    memcpy(attribute.name, NOTE_NAME, sizeof NOTE_NAME);
    EXRHeader header = {.num_channels = 3,
                        .channels = channels,
                        .pixel_types = types,
                        .requested_pixel_types = types,
                        .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP,
                        .num_custom_attributes = attribute.size > 0,
                        .custom_attributes = &attribute};
    EXRImage image = {.images = planes, .width = grid->width, .height = grid->height, .num_channels = 3};

    size_t needed = 2 * grid_count(grid) * sizeof(float[3]);
    if (!charge(needed, error)) return false;
    unsigned char *encoded = NULL;
    size_t size = SaveEXRImageToMemory(&image, &header, &encoded, NULL);
    bool saved = size > 0 ? files_write(path, encoded, size, error) : error_set(error, "cannot make the EXR");
    free(encoded);
    memory_refund(needed);
    return saved;
}
