// Fuzzes the readers of headerless heights: RAW and SRTM.
#include "formats/levels.h"
#include "fuzz.h"

static Grid *read_square(Bytes bytes, Error *error) { return levels_read_raw(bytes, 0, 0, error); }

static Grid *read_sized(Bytes bytes, Error *error) {
    return levels_read_raw(bytes, (uint8_t)bytes.data[0], bytes.size > 1 ? (uint8_t)bytes.data[1] : 1, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_grid_reader(read_square, data, size);
    fuzz_grid_reader(read_sized, data, size);
    fuzz_grid_reader(levels_read_hgt, data, size);
    return 0;
}
