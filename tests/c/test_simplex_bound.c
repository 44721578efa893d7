// Simplex noise's range rests on its gain, which this checks against the most that its corners can give.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "noise/kinds.h"

// With every gradient aimed at the sample, each corner within reach adds (1/2 - d^2)^4 d.
static double most_simplex(int dimensions, const double fractions[3]) {
    double sum = 0;
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        double along = 0, squares = 0, unskew = simplex_unskew(dimensions);
        for (int k = 0; k < dimensions; k++) along += fractions[k] - (corner >> k & 1);
        for (int k = 0; k < dimensions; k++)
            squares += pow(fractions[k] - (corner >> k & 1) - along * unskew, 2);
        if (squares < 0.5) sum += pow(0.5 - squares, 4) * sqrt(squares);
    }
    return sum * simplex_gain(dimensions);
}

static void simplex_gains_are_just_short_of_the_bound(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        int steps = dimensions == 2 ? 600 : 96;
        double most = 0;
        for (int i = 0; i <= steps; i++)
            for (int j = 0; j <= i; j++)
                for (int k = 0; k <= (dimensions == 3 ? j : 0); k++)
                    most = fmax(most, most_simplex(dimensions, (double[]){1.0 * i / steps, 1.0 * j / steps,
                                                                          1.0 * k / steps}));
        assert_true(most > 0.999 && most < 0.99999);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(simplex_gains_are_just_short_of_the_bound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
