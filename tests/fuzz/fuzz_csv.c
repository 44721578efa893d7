// Fuzzes the reader of CSV grids.
#include "formats/csv.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_grid_reader(csv_read, data, size);
    return 0;
}
