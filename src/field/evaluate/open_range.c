#include "field/evaluate/open_range.h"

#include "base/memory.h"
#include "field/evaluate/range.h"
#include "field/program/compile.h"

// Leaves `highest` alone if the setting is a plain number. A setting holds no noise, so this goes no deeper.
static bool find_highest(Operand setting, double *highest, Error *error) {
    if (!setting.field) return true;
    Interval range;
    bool found = field_open_range(setting.field, false, &range, error);
    if (found) *highest = range.high;
    return found;
}

// A noise's range grows with its persistence and its jitter, and depends on no other input.
static Noise *widest_noise(const Field *noise, Error *error) {
    NoiseSettings settings = ((const Noise *)noise->data)->settings;
    bool found = find_highest(noise->inputs[TUNED_PERSISTENCE], &settings.persistence, error) &&
                 find_highest(noise->inputs[TUNED_JITTER], &settings.jitter, error);
    return found ? noise_new(&settings, error) : NULL;
}

bool field_open_range(const Field *field, bool rounding, Interval *range, Error *error) {
    Program *program = program_compile_open(&(ProgramOutput){field}, 1, error);
    if (!program) return false;
    int done = 0;
    for (Step *step = program->steps; done < program->count; done++, step++)
        if (step->tuned && !(step->data = widest_noise(step->tuned, error))) break;
    bool found = done == program->count && program_range(program, rounding, range, error);
    for (int i = 0; i < done; i++)
        if (program->steps[i].tuned) memory_free((void *)program->steps[i].data);
    memory_free(program);
    return found;
}
